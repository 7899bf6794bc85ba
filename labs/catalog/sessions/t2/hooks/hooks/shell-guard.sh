#!/bin/sh
# Before a shell command: refuse one that plainly writes to a protected
# folder. It reads only the text, so it cannot see what a script will do.
. "$(dirname "$0")/lib.sh"

writes='(>|(^|[;&| ])(mv|cp|rm|tee|sed -i)[^;&|]* )'
target="[^ ]*($(echo "$protected" | tr ' ' '|'))(/| |\$)"
if field .tool_input.command | grep -Eq "$writes *$target"; then
  echo "BLOCKED: this command writes to a protected folder. $advice" >&2
  exit 2
fi
