import { formatCents } from "./money/format.mjs";

export function feeReport(transfers) {
  const totalCents = transfers.reduce((sum, transfer) => sum + transfer.feeCents, 0);
  return `Fees collected: ${formatCents(totalCents)}`;
}
