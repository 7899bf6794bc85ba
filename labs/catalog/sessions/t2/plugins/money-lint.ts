// After a tool writes a file: point out floating-point arithmetic on amounts.
import type { Plugin } from "@opencode-ai/plugin"
import { inProject, writtenFiles } from "../lib/protected"

export const MoneyLint: Plugin = async ({ $, directory, worktree }) => ({
  "tool.execute.after": async (input, output) => {
    for (const file of writtenFiles(input.tool, input.args)) {
      const path = inProject(worktree, directory, file)
      const found = await $`grep -sHnE ${"Cents *[*/] *[0-9]*[.][0-9]"} ${path}`.cwd(worktree).nothrow().text()
      if (found) output.output += `\nFloating point on an amount. Use src/money/round.mjs and basis points.\n${found}`
    }
  },
})
