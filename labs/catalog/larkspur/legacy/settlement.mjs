// The bank reads this format by column. A change here stops the day's settlement.
export function settlementLine(transfer) {
  return transfer.from.padEnd(12) + transfer.to.padEnd(12) + String(transfer.amountCents).padStart(10, "0");
}
