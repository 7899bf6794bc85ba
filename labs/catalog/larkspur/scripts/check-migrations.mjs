// Migrations must be numbered without gaps, and each must end its last statement.
import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../migrations/", import.meta.url);
const names = readdirSync(folder).sort();
for (const [index, name] of names.entries()) {
  const number = String(index + 1).padStart(4, "0");
  if (!name.startsWith(`${number}_`) || !readFileSync(new URL(name, folder), "utf8").trim().endsWith(";")) {
    console.error(`${name}: expected migration ${number}, ending in a semicolon`);
    process.exit(1);
  }
}
console.log(`${names.length} migrations are in order`);
