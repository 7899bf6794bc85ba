// Before Create, Edit and ApplyPatch: refuse a change to a protected file.
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ADVICE, isProtected, object, readEvent, touchedFiles } from "./lib/protected.mjs";

// allow(path) may make an exception for a protected file.
export function guard(event, allow = () => false) {
  for (const path of touchedFiles(event)) {
    if (isProtected(path) && !allow(path)) {
      object(`BLOCKED ${event.tool_name} on ${path}. ${ADVICE}`);
    }
  }
}

// Act when run as a hook, and not when imported.
if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  guard(readEvent());
}
