"""One policy for four agents, each answered in its own JSON."""
import json
import os
import re
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))


def objection(tool, args):
    if "--no-verify" in args.get("command", "").split():
        return "The commit checks must run."
    paths = re.findall(r"^\*\*\* (?:\w+ File|Move to): (.+)$", args.get("input", ""), re.M)
    if tool in ("Edit", "Write", "Create"):
        paths.append(args["file_path"])
    with open(os.path.join(ROOT, "protected.txt")) as listing:
        folders = listing.read().split()
    for path in paths:
        top = os.path.relpath(os.path.realpath(os.path.join(ROOT, path)), ROOT).split(os.sep)[0]
        if top in folders:
            return top + " is built, not written."
    return None


call = json.load(sys.stdin)
why = objection(call["tool_name"], call["tool_input"])
if why and call["hook_event_name"] == "preToolUse":
    print(json.dumps({"permission": "deny", "user_message": why, "agent_message": why}))
elif why:
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": why}}))
