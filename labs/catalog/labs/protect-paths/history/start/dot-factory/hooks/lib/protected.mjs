// What the hooks share. Keep each rule here, so that they cannot disagree.
import { readFileSync, realpathSync } from "node:fs";

export const PROTECTED = ["src/money", "legacy", "migrations"];

export const project = realpathSync(new URL("../../..", import.meta.url));

export const readEvent = () => JSON.parse(readFileSync(0, "utf8"));

// Exit 2 is a hook's objection, and stderr is what the model hears.
export function object(message) {
  console.error(message);
  process.exit(2);
}
