import { transferFee } from "./fee.mjs";

export function newTransfer(from, to, amountCents) {
  if (!Number.isInteger(amountCents) || amountCents <= 0) {
    throw new RangeError("an amount is a positive number of whole cents");
  }
  return { from, to, amountCents, feeCents: transferFee(amountCents) };
}
