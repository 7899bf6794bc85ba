import { shareDown } from "./money/round.mjs";

const MONTHLY_BASIS_POINTS = 15;

export function monthlyInterest(balanceCents) {
  return shareDown(balanceCents, MONTHLY_BASIS_POINTS);
}
