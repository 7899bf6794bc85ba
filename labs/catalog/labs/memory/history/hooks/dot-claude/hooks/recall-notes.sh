#!/bin/sh
# Hands back the notes that save-notes.sh kept.
notes="$CLAUDE_PROJECT_DIR/.notes"

cat "$notes/$$" 2> /dev/null || true
