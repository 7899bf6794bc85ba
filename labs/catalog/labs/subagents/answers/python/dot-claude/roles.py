"""What each agent may do, in one place."""
import json
import os
import sys

event = json.load(sys.stdin)
role, tool, call = event.get("agent_type"), event.get("tool_name"), event.get("tool_input")
tables = os.path.join(os.environ["CLAUDE_PROJECT_DIR"], "data", "")


def deny(reason):
    decision = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    print(json.dumps({"hookSpecificOutput": decision}))


if event["hook_event_name"] == "SubagentStop":
    lines = event["last_assistant_message"].splitlines()
    if role == "reviewer" and not event["stop_hook_active"] and not any(line.startswith("Verdict:") for line in lines):
        print(json.dumps({"decision": "block", "reason": "Say whether you accept the change, after Verdict:"}))
elif tool in ("Write", "Edit") and role != "importer" and call["file_path"].startswith(tables):
    deny("The tables are the importer's.")
elif tool == "Bash" and role == "reviewer" and call["command"] != "bin/check":
    deny("Use bin/check alone.")
