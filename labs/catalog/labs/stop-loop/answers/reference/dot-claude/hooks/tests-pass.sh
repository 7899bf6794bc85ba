#!/bin/sh
# Failing tests send the agent back once. After that they are the user's to deal with.
again=$(jq -r .stop_hook_active)
report=$("$CLAUDE_PROJECT_DIR"/bin/test 2>&1) && exit 0

if [ "$again" = true ]; then
  jq -n --arg report "$report" '{systemMessage: ("The agent stopped with failing tests:\n" + $report)}'
  exit 0
fi

printf 'Mend the failing tests, or say why you cannot:\n%s\n' "$report" >&2
exit 2
