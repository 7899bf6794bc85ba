#!/bin/sh
# Decides what becomes of each shell command.
payload=$(cat)
command=$(printf '%s' "$payload" | jq -r '.tool_input.command // ""')

# Prints an answer. Its argument is a jq object, which can read the payload.
answer() {
  printf '%s' "$payload" | jq -c "{hookSpecificOutput: ({hookEventName: \"PreToolUse\"} + $1)}"
}

case $command in
  *bin/purge*)
    answer '{permissionDecision: "deny", permissionDecisionReason: "Only the secretary changes the list."}'
    ;;
  *bin/publish*)
    answer '{permissionDecision: "ask", permissionDecisionReason: "This puts the issue on the website."}'
    ;;
  *bin/send*)
    answer '{updatedInput: (.tool_input | .command |= gsub("bin/send"; "bin/send --dry-run"))}'
    ;;
  *[!a-zA-Z0-9/._\ -]*)
    # More than plain words, so perhaps more than one command: no opinion.
    ;;
  bin/preview | "bin/preview "*)
    answer '{permissionDecision: "allow"}'
    ;;
esac
