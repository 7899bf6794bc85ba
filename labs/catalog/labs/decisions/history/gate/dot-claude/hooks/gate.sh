#!/bin/sh
# Decides what becomes of each shell command.
payload=$(cat)
command=$(printf '%s' "$payload" | jq -r '.tool_input.command // ""')

# Prints an answer. Its argument is a jq object, which can read the payload.
answer() {
  printf '%s' "$payload" | jq -c "$1"
}

case $command in
  *bin/purge*)
    answer '{permissionDecision: "deny", permissionDecisionReason: "Only the secretary changes the list."}'
    ;;
  *bin/publish*)
    echo "gate: this one needs a person"
    answer '{permissionDecision: "ask", permissionDecisionReason: "This puts the issue on the website."}'
    ;;
  *bin/send*)
    answer '{updatedInput: {command: (.tool_input.command | gsub("bin/send"; "bin/send --dry-run"))}}'
    ;;
  *)
    # Previews and the like. Nobody wants to be asked about those.
    answer '{permissionDecision: "allow"}'
    ;;
esac
