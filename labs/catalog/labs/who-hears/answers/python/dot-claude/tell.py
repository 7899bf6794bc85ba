"""Every message for the model or the curator, in JSON."""
import json
import os
import sys

event = json.load(sys.stdin)
name = event["hook_event_name"]
os.chdir(os.environ["CLAUDE_PROJECT_DIR"])
path = os.path.relpath(event.get("tool_input", {}).get("file_path", "."))
answer, specific = {}, {"hookEventName": name}

if name == "SessionStart":
    specific["additionalContext"] = open("house-style.txt").read()
elif name == "UserPromptSubmit":
    answer["systemMessage"] = open(os.path.expanduser("~/desk-note.txt")).read()
    specific["additionalContext"] = open("rooms.txt").read()
elif name == "PreToolUse" and path.startswith("printed/"):
    specific.update(permissionDecision="deny", permissionDecisionReason="That label is printed. Write a new draft.")
elif name == "PostToolUse" and path.startswith("labels/"):
    words = len(open(path).read().split())
    if words > 40:
        specific["additionalContext"] = f"Too long: {words} words."

print(json.dumps({**answer, "hookSpecificOutput": specific}))
