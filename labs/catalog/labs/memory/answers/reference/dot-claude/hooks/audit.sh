#!/bin/sh
# Logs the session, and how many tool calls it made.
payload=$(cat)
session=$(printf '%s' "$payload" | jq -r .session_id)
transcript=$(printf '%s' "$payload" | jq -r .transcript_path)

calls=$(jq -s '[.[] | select(.type == "assistant") | .message.content[] | select(.type == "tool_use")] | length' "$transcript")
echo "$session $calls" >> "$CLAUDE_PROJECT_DIR/sessions.log"
