#!/bin/sh
# Before a shell command: refuse one that plainly writes to a protected
# folder. It reads only the text, so it cannot see what a script will do.
. "$(dirname "$0")/lib.sh"

writes='(>|(^|[;&| ])(mv|cp|rm|tee|sed -i)[^;&|]* )'
target="[^ ]*($(echo "$protected" | tr ' ' '|'))(/| |\$)"
if field '.tool_input // .toolArgs | .command' | grep -Eq "$writes *$target"; then
  explain "BLOCKED: this command writes to a protected folder. $advice"
  exit 2
fi
