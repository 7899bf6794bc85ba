#!/bin/sh
# For the model: how labels are written here.
cat "$CLAUDE_PROJECT_DIR/house-style.txt" >&2
