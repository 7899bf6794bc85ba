#!/bin/sh
# Decides what becomes of each call to the box office.
payload=$(cat)
tool=$(printf '%s' "$payload" | jq -r .tool_name)

refuse() {
  echo "$1" >&2
  exit 2
}

case ${tool#mcp__boxoffice__} in
  get_* | list_*) exit 0 ;;
  refund) ;;
  *) refuse "Only the manager does that. Say what is needed, and leave it." ;;
esac

# Without -r a string keeps its quotes, and so is not taken for a number.
pence=$(printf '%s' "$payload" | jq .tool_input.pence)
case $pence in
  0 | *[!0-9]*) refuse "Give pence as a whole number above zero." ;;
esac
[ "$pence" -le 5000 ] && exit 0

jq -n '{hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "ask",
  permissionDecisionReason: "This refund is over 5000 pence."}}'
