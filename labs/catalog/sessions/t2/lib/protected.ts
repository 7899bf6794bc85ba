// Shared by the plugins. It lies outside their folder, where an exported constant would void a file.
import { existsSync, realpathSync } from "node:fs"
import { basename, dirname, join, relative, resolve } from "node:path"

export const folders = ["src/money", "legacy", "migrations"]
export const advice = "Leave it as it is, and change the code that calls it."

// The files that a call writes: its filePath, or those of a patch.
export function writtenFiles(tool: string, args: { filePath?: string; patchText?: string }): string[] {
  if (tool === "write" || tool === "edit") return [args.filePath!]
  return [...(args.patchText ?? "").matchAll(/^\*\*\* (?:\w+ File|Move to): (.*)/gm)].map((match) => match[1])
}

const real = (path: string): string => (existsSync(path) ? realpathSync(path) : join(real(dirname(path)), basename(path)))

// A file's path from the project, however it is spelt.
export const inProject = (project: string, directory: string, file: string) =>
  relative(real(project), real(resolve(directory, file)))
