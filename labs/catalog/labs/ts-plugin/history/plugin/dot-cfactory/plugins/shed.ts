type Call = { tool: string }
type Shell = { args: { command: string } }

export const Shed = async () => ({
  "tool.execute.before": async (input: Call, output: Shell) => {
    if (input.tool !== "bash") return
    const command = output.args.command

    if (command.includes("bin/wipe")) {
      return { permission: "deny", agent_message: "Only the keyholder wipes the books. Ask them." }
    }
    if (command.includes("bin/remind")) {
      output.args = { ...output.args, command: command.replaceAll("bin/remind", "bin/remind --dry-run") }
    }
  },

  "shell.environment": async (_input: unknown, output: { env: Record<string, string> }) => {
    output.env.LOAN_BOOK = "practice"
  },
})
