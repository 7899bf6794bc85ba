// A share of an amount, in whole cents. 100 basis points are one per cent.

// Rounds down. Interest and payouts use it, so that we never pay out more than we hold.
export function shareDown(amountCents, basisPoints) {
  return Math.floor((amountCents * basisPoints) / 10000);
}

// Rounds to the nearest cent, and a half upwards.
export function shareNearest(amountCents, basisPoints) {
  return Number((BigInt(amountCents) * BigInt(basisPoints) + 5000n) / 10000n);
}
