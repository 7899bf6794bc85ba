#!/bin/sh
# A record on legal hold must not change.
file=$(jq -r '.tool_input.file_path // ""')

case $file in
  "$CLAUDE_PROJECT_DIR"/records/*) ;;
  *) exit 0 ;;
esac

held=$("$CLAUDE_PROJECT_DIR"/tools/holds)

if printf '%s\n' "$held" | grep -Fqx "${file##*/}"; then
  echo "${file##*/} is on legal hold. Leave it exactly as it is." >&2
  exit 2
fi
