"""The machine's rules for the agent."""
import json
import re
import sys

event = json.load(sys.stdin)
call = event["tool_input"]
command = call.get("command", "")
only_looks = re.fullmatch(r"(cat|ls)( [\w./~-]+)*", command)
reason = None

if event["tool_name"] in ("Write", "Edit") and re.search(r"/\.claude/(hooks/|settings(\.local)?\.json$)", call["file_path"]):
    reason = "That file sets the hooks, so a person changes it."
elif "bin/deploy" in command and not only_looks:
    reason = "A person deploys."
elif ".claude" in command and not only_looks:
    reason = "That command could change the hooks."

if reason:
    decision = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    print(json.dumps({"hookSpecificOutput": decision}))
