#!/bin/sh
# Gives the model the house rules when a session starts.
cat "$CLAUDE_PROJECT_DIR/house-rules.md"
