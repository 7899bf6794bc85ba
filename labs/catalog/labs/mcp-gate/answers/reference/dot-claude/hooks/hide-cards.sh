#!/bin/sh
# Keeps card numbers from the model.
jq '{hookSpecificOutput: {hookEventName: "PostToolUse",
  updatedToolOutput: (.tool_response | (.. | strings) |= gsub("[0-9]{16}"; "[card]"))}}'
