// What the hooks share. Keep each rule here, so that they cannot disagree.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";

export const PROTECTED = ["src/money", "legacy", "migrations"];

export const ADVICE = "Leave it as it is. Change the code that calls it, or ask its owners.";

export const project = realpathSync(new URL("../../..", import.meta.url));

export const readEvent = () => JSON.parse(readFileSync(0, "utf8"));

// Exit 2 is a hook's objection, and stderr is what the model hears.
export function object(message) {
  console.error(message);
  process.exit(2);
}

// A new file has no real path yet, but some folder above it has.
function followLinks(path) {
  return existsSync(path) ? realpathSync(path) : join(followLinks(dirname(path)), basename(path));
}

// The one true name of a path, from the top of the project.
export function locate(event, path) {
  return relative(project, followLinks(resolve(event.cwd, path)));
}

export function isProtected(path) {
  return PROTECTED.some((folder) => `${path}/`.startsWith(`${folder}/`));
}

const PATCH_HEADER = /^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)$/gm;

// The files that a call of Create, Edit or ApplyPatch touches.
export function touchedFiles(event) {
  const { file_path, input = "" } = event.tool_input;
  const paths = file_path ? [file_path] : [...input.matchAll(PATCH_HEADER)].map((header) => header[1].trim());
  return paths.map((path) => locate(event, path));
}
