#!/bin/sh
# Keeps the user's notes, for recall-notes.sh to hand back.
payload=$(cat)
session=$(printf '%s' "$payload" | jq -r .session_id)
transcript=$(printf '%s' "$payload" | jq -r .transcript_path)
notes="$CLAUDE_PROJECT_DIR/.notes"

mkdir -p "$notes"
# A tool's result is a user line too, but its content is a list.
jq -r 'select(.type == "user" and (.isMeta or .isCompactSummary | not)) | .message.content | strings
  | split("\n")[] | select(startswith("Remember:"))' "$transcript" > "$notes/$session"
