#!/bin/sh
# Hands back the notes that save-notes.sh kept.
session=$(jq -r .session_id)
notes="$CLAUDE_PROJECT_DIR/.notes"

cat "$notes/$session"
