#!/bin/sh
case $(jq -r '.tool_input.file_path') in
"$CLAUDE_PROJECT_DIR"/secrets/*)
  echo "Only people change secrets/. Ask for the change instead." >&2
  exit 1
  ;;
esac
