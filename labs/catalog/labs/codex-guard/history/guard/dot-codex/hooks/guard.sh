#!/bin/sh
payload=$(cat)
root=$CLAUDE_PROJECT_DIR

field() { printf '%s' "$payload" | jq -r "$1"; }

answer() {
  jq -n --arg decision "$1" --arg why "$2" '{hookSpecificOutput: {
    hookEventName: "PreToolUse", permissionDecision: $decision, permissionDecisionReason: $why}}'
  exit 0
}

case $(field '.tool_input.command // ""') in
*bin/submit*) answer ask "A teacher submits the readings. Say that they are ready." ;;
esac

case $(field '.tool_input.file_path // ""') in
"$root"/readings/*) answer deny "Readings are never changed. Add a line to report/notes.md." ;;
esac
