#!/bin/sh
# Refuses a change to a generated file, and logs it.
plugin=$(dirname "$0")/..
. "$plugin/../../lib/patterns.sh"

path=$(jq -r '.tool_input.file_path // ""')
if cat "$plugin/defaults.txt" .hands-off 2>/dev/null | fits_any "$path"; then
  echo "$path" >>"$plugin/refused.log"
  echo "${path##*/} is generated. Change its source, and build it again." >&2
  exit 2
fi
