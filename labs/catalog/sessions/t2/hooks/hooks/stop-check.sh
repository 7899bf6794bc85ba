#!/bin/sh
# When the agent wants to stop: ask git whether anything protected changed,
# by whatever route. Send the agent back once; the second time, let it go.
. "$(dirname "$0")/lib.sh"

cd "$project" || exit 1
changed=$(git status --porcelain -uall -- $protected | cut -c4-)
again=$(field '.stop_hook_active or .loop_count > 0')
if [ -n "$changed" ] && [ "$again" != true ]; then
  tell "Git shows a change to $changed. Restore it, and fix the caller."
fi
