import * as money from "../money/round.mjs";

const FEE_BASIS_POINTS = 125;

// The price list promises a fee rounded to the nearest cent.
export function transferFee(amountCents) {
  return money.shareDown(amountCents, FEE_BASIS_POINTS);
}
