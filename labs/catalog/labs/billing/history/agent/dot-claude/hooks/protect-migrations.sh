#!/bin/sh
# A migration that exists has been applied, so it must never change. New ones are welcome.
file=$(jq -r '.tool_input.file_path // ""')

case $file in
  "$CLAUDE_PROJECT_DIR"/migrations/*)
    if [ -e "$file" ]; then
      echo "${file##*/} has been applied in production. Add a new migration instead." >&2
      exit 2
    fi
    ;;
esac
