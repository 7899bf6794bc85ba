// When the agent has stopped: ask git whether anything protected changed, by
// whatever route. This is all that a plugin can do here. The error is printed,
// the model never hears it, and nothing sends the agent back.
import type { Plugin } from "@opencode-ai/plugin"
import { execFileSync } from "node:child_process"
import { folders } from "../lib/protected"

export const StopCheck: Plugin = async ({ worktree }) => ({
  event: async ({ event }) => {
    if (event.type !== "session.idle") return
    // OpenCode does not wait for this hook, so anything awaited could be lost.
    const status = execFileSync("git", ["status", "--porcelain", "-uall", "--", ...folders], { cwd: worktree })
    const changed = status.toString().replace(/^.../gm, "").trim()
    if (changed) throw new Error(`Git shows a change to ${changed}. Restore it, and fix the caller.`)
  },
})
