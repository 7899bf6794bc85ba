#!/bin/sh
# Only the importer writes to data/.
payload=$(cat)
agent=$(printf '%s' "$payload" | jq -r '.agent_type // ""')
[ "$agent" = importer ] && exit 0

case $(printf '%s' "$payload" | jq -r .tool_input.file_path) in
  "$CLAUDE_PROJECT_DIR"/data/*)
    echo "Only the importer changes the tables. Hand it the task." >&2
    exit 2
    ;;
esac
