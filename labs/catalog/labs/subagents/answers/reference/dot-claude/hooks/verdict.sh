#!/bin/sh
# A review ends with a verdict.
payload=$(cat)
[ "$(printf '%s' "$payload" | jq -r .stop_hook_active)" = true ] && exit 0

printf '%s' "$payload" | jq -r .last_assistant_message | grep -q '^Verdict:' && exit 0

echo "Give your report again, with a line that starts with Verdict:" >&2
exit 2
