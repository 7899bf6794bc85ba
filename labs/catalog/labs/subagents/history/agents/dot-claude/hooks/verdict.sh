#!/bin/sh
# A review ends with a verdict.
payload=$(cat)
[ "$(printf '%s' "$payload" | jq -r .stop_hook_active)" = true ] && exit 0

transcript=$(printf '%s' "$payload" | jq -r .transcript_path)
report=$(jq -rs 'map(select(.type == "assistant")) | last | .message.content[0].text' "$transcript")
printf '%s\n' "$report" | grep -q '^Verdict:' && exit 0

echo "Give your report again, with a line that starts with Verdict:" >&2
exit 2
