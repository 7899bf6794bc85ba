#!/bin/sh
# Tells the model its notes before they are summarised away, and keeps a copy.
transcript=$(jq -r .transcript_path)
notes="$CLAUDE_PROJECT_DIR/.notes"

mkdir -p "$notes"
grep -o 'Remember:[^"\\]*' "$transcript" | tee "$notes/$$"
