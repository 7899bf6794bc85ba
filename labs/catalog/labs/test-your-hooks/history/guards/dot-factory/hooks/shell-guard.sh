#!/bin/sh
# Refuses a command that plainly writes in a protected folder.
if jq -e '.tool_input.command // ""
  | test("(>|\\b(rm|mv|tee|sed -i)\\b[^;&|]*)\\s*\\S*\\b(src/money|legacy|migrations)(/|\\s|$)")' >/dev/null; then
  echo "BLOCKED: this command writes in a protected folder. Ask change control for a ticket." >&2
  exit 2
fi
