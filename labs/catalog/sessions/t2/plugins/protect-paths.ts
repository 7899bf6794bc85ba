// Before a tool writes a file: refuse if the file is protected.
import type { Plugin } from "@opencode-ai/plugin"
import { advice, folders, inProject, writtenFiles } from "../lib/protected"

export const ProtectPaths: Plugin = async ({ directory, worktree }) => ({
  "tool.execute.before": async (input, output) => {
    for (const file of writtenFiles(input.tool, output.args)) {
      const path = inProject(worktree, directory, file)
      if (folders.some((folder) => path.startsWith(folder + "/"))) {
        throw new Error(`BLOCKED: ${path} is protected. ${advice}`)
      }
    }
  },
})
