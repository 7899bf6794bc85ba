#!/bin/sh
# The reviewer looks, and does not touch.
payload=$(cat)
[ "$(printf '%s' "$payload" | jq -r .agent_type)" = reviewer ] || exit 0
[ "$(printf '%s' "$payload" | jq -r .tool_input.command)" = bin/check ] && exit 0

echo "A reviewer runs bin/check and nothing else. Report what should change." >&2
exit 2
