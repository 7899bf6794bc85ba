#!/bin/sh
# The agent may commit. Only people push.
command=$(jq -r '.tool_input.command // ""')

# git, then any of its own options (such as -C DIR), then push.
if printf '%s\n' "$command" | grep -Eq '(^|[;&|(] *)git( +-[^ ]+( +[^ -][^ ]*)?)* +push($|[ ;&|)])'; then
  echo "Agents do not push. Commit your work, and a person will review it."
  exit 1
fi
