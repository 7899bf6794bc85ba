import assert from "node:assert/strict";
import test from "node:test";
import { monthlyInterest } from "../src/interest.mjs";
import { newTransfer } from "../src/transfers/transfer.mjs";

test("a transfer carries its fee", () => {
  assert.equal(newTransfer("a", "b", 8000).feeCents, 100);
});

test("interest is never rounded up", () => {
  assert.equal(monthlyInterest(1300), 1);
});
