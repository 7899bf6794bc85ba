#!/bin/sh
# Lists the files that the agent changed, for a volunteer to look over.
mkdir -p "$CLAUDE_PROJECT_DIR/logs"
jq -r '.tool_input.file_path' >>"$CLAUDE_PROJECT_DIR/logs/changes.log"
