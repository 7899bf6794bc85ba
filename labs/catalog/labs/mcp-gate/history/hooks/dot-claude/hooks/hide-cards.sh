#!/bin/sh
# Keeps card numbers from the model.
if jq .tool_response | grep -Eq '[0-9]{16}'; then
  echo "This result has a card number in it, and is blocked." >&2
  exit 2
fi
