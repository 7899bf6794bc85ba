#!/bin/sh
# For the model: which rooms are open just now.
jq -Rs '{systemMessage: .}' "$CLAUDE_PROJECT_DIR/rooms.txt"
