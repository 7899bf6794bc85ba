"""Denies any tool call on a file named .env."""
import json
import os
import sys

path = json.load(sys.stdin)["tool_input"].get("file_path", "")
if os.path.basename(path) == ".env":
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "That file is private. The settings are listed in .env.example.",
    }}))
