// At Stop: ask git whether anything protected has changed, by whatever route.
// Send the agent back once. The second time, let it go and leave a record.
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { PROTECTED, object, project, readEvent } from "./lib/protected.mjs";

const event = readEvent();
const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", ...PROTECTED];
const status = execFileSync("git", args, { cwd: project, encoding: "utf8" });
const files = status.split("\0").filter(Boolean).map((entry) => entry.slice(3)).join(", ");

if (files && !event.stop_hook_active) {
  object(`Git shows a protected change: ${files}. Undo it, or tell the user why it must stay.`);
} else if (files) {
  const line = `${new Date().toISOString()} ${event.session_id} ${files}\n`;
  appendFileSync(join(project, ".factory/protected-changes.log"), line);
}
