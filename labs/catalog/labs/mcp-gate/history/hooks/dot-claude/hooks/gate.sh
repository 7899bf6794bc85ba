#!/bin/sh
# Decides what becomes of each call to the box office.
pence=$(jq -r .tool_input.pence)
[ "$pence" -le 5000 ] 2> /dev/null && exit 0

echo "That needs the manager." >&2
exit 2
