"""A file guard that knows about change tickets, and denies in JSON."""
import datetime
import json
import os
import re
import sys

event = json.load(sys.stdin)
call = event["tool_input"]
cited = []


def approval(path):
    text = json.dumps(call)
    if event["tool_name"] == "Edit" and os.path.exists(path):
        text += open(path).read()
    for ticket in json.load(open("tools/change-control-mcp/tickets.json")):
        current = datetime.date.fromisoformat(ticket["expires"]) >= datetime.date.today()
        if ticket["id"] in text and ticket["status"] == "approved" and current and path in ticket["scope"]:
            return ticket
        if ticket["id"] in text:
            cited.append("{id} is {status}, expires {expires} and has the scope {scope}.".format(**ticket))


for name in re.findall(r"^\*\*\* (?:\w+ File|Move to): (.*)", call.get("input", ""), re.M) or [call["file_path"]]:
    path = os.path.relpath(os.path.realpath(name))
    ticket = path.startswith("migrations/") and approval(path)
    if ticket:
        print(ticket["id"], ticket["approver"], ticket["expires"], file=sys.stderr)
    elif path.startswith(("migrations/", "legacy/", "src/money/")):
        reason = " ".join([f"No ticket opens {path}.", *cited, "Ask change control."])
        print(json.dumps({"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": reason}}))
        break
