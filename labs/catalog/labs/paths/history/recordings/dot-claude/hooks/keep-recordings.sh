#!/bin/sh
# Refuses a command that removes a .wav file.
if jq -r '.tool_input.command // ""' | grep -Eq '(^|[ ;&|])rm .*\.wav'; then
  echo "Recordings are never deleted. Mark a bad one in notes/." >&2
  exit 2
fi
