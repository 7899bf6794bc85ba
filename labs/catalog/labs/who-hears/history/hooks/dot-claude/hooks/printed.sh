#!/bin/sh
# For the model: what is on the wall stays as it is.
file=$(jq -r '.tool_input.file_path // ""')

case $file in
  "$CLAUDE_PROJECT_DIR"/printed/*)
    echo "${file##*/} is on the wall. Draft a correction in labels/ instead." >&2
    ;;
esac
