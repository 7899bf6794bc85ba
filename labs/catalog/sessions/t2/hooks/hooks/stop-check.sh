#!/bin/sh
# When the agent wants to stop: ask git whether anything protected has changed,
# by whatever route. Send the agent back once; the second time, let it go.
. "$(dirname "$0")/lib.sh"

changed=$(git -C "$project" status --porcelain --untracked-files=all -- $protected | cut -c4-)
if [ -n "$changed" ] && [ "$(field '.stop_hook_active or .loop_count > 0')" != true ]; then
  tell "Git shows a protected change: $changed. Restore it, and make the change in the code that calls it."
fi
