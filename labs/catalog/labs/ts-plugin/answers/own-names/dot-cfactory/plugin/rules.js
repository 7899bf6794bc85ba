const preToolUse = async ({ tool_name, tool_input }) => {
  if (tool_name !== "Shell") return
  if (/bin\/wipe/.test(tool_input.command)) {
    return { permission: "deny", agent_message: "The books are wiped by hand, once a season." }
  }
  const command = tool_input.command.replace(/bin\/remind/g, "$& --dry-run")
  return { updated_input: { ...tool_input, command } }
}

export default async () => ({
  preToolUse,
  "shell.env": async (_, { env }) => {
    Object.assign(env, { LOAN_BOOK: "practice" })
  },
})
