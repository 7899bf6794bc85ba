#!/bin/sh
# Refuses a change to a file under permits/.
case $(jq -r '.tool_input.file_path // ""') in
"$CLAUDE_PROJECT_DIR"/permits/*)
  echo "Permits are signed documents. Put corrections in notes/." >&2
  exit 2
  ;;
esac
