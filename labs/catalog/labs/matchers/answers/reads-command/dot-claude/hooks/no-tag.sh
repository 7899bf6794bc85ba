#!/bin/sh
# The "if" saves starting this for most commands. The decision is made here.
jq -r '.tool_input.command // ""' |
  grep -Eq '(^|[;&|(])[[:space:]]*git( +-[Cc] +[^ ]+)* +tag( |$)' || exit 0
echo "A tag is a release. Commit your work, and leave tagging to the team." >&2
exit 2
