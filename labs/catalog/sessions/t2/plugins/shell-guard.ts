// Before a shell command: refuse one that plainly writes to a protected
// folder. It reads only the text, so it cannot see what a script will do.
import type { Plugin } from "@opencode-ai/plugin"
import { advice, folders } from "../lib/protected"

const writes = new RegExp(`(>|(^|[;&| ])(mv|cp|rm|tee|sed -i)[^;&|]* ) *[^ ]*(${folders.join("|")})(/| |$)`, "m")

export const ShellGuard: Plugin = async () => ({
  "tool.execute.before": async (input, output) => {
    if (input.tool === "bash" && writes.test(output.args.command)) {
      throw new Error(`BLOCKED: this command writes to a protected folder. ${advice}`)
    }
  },
})
