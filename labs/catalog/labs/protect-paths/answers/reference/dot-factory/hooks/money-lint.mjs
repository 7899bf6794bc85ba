// After Create, Edit and ApplyPatch: point out floating-point arithmetic on amounts.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { object, project, readEvent, touchedFiles } from "./lib/protected.mjs";

const FLOAT = /Cents\s*[*/]\s*\d*\.\d|\.\d+\s*\*\s*[\w.]*Cents/;

const found = [];
for (const path of touchedFiles(readEvent())) {
  const file = join(project, path);
  if (!/\.[cm]?js$/.test(path) || !existsSync(file)) continue;
  for (const [index, line] of readFileSync(file, "utf8").split("\n").entries()) {
    if (FLOAT.test(line)) found.push(`${path}:${index + 1}: ${line.trim()}`);
  }
}
if (found.length > 0) {
  object(`Floating point on an amount. Use src/money/round.mjs and basis points.\n${found.join("\n")}`);
}
