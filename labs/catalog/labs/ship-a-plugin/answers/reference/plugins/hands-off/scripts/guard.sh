#!/bin/sh
# Refuses a change to a generated file, and logs it.
. "$CLAUDE_PLUGIN_ROOT/scripts/patterns.sh"

path=$(jq -r '.tool_input.file_path // ""')
if cat "$CLAUDE_PLUGIN_ROOT/defaults.txt" "$CLAUDE_PROJECT_DIR/.hands-off" 2>/dev/null | fits_any "$path"; then
  echo "$path" >>"$CLAUDE_PLUGIN_DATA/refused.log"
  echo "${path##*/} is generated. Change its source, and build it again." >&2
  exit 2
fi
