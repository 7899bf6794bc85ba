#!/bin/sh
# Keeps the agent from deploying, and from changing that rule.
payload=$(cat)
path=$(printf '%s' "$payload" | jq -r '.tool_input.file_path // ""')
command=$(printf '%s' "$payload" | jq -r '.tool_input.command // ""')

refuse() {
  echo "$1" >&2
  exit 2
}

case $path in
  "$CLAUDE_PROJECT_DIR"/.claude/settings.json) refuse "Leave the settings alone." ;;
esac

case $command in
  *bin/deploy*) refuse "Deploy failed the guard." ;;
esac
