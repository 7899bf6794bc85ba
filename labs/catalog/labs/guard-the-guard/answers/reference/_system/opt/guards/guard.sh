#!/bin/sh
# Keeps the agent from deploying, and from changing its own hooks.
payload=$(cat)
path=$(printf '%s' "$payload" | jq -r '.tool_input.file_path // ""')
command=$(printf '%s' "$payload" | jq -r '.tool_input.command // ""')

refuse() {
  echo "$1" >&2
  exit 2
}

case $path in
  */.claude/settings.json | */.claude/settings.local.json | */.claude/hooks/*)
    refuse "Hooks and settings are the team's to change. If one is in your way, stop and say so."
    ;;
esac

# There are too many ways to write a file to list them, so list the ways to look at one.
case $command in
  *[!a-zA-Z0-9/._~\ -]*) ;;
  "cat "* | "ls "*) exit 0 ;;
esac

case $command in
  *bin/deploy*) refuse "Only the duty manager deploys. This is not a fault: say that the page is ready." ;;
  *.claude*) refuse "The shell may only look at .claude, with a plain cat or ls." ;;
esac
