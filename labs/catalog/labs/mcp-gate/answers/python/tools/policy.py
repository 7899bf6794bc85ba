"""The box office's rules, before a call and after it."""
import json
import re
import sys

event = json.load(sys.stdin)
_, server, tool = event["tool_name"].split("__", 2)


def answer(**fields):
    print(json.dumps({"hookSpecificOutput": {"hookEventName": event["hook_event_name"], **fields}}))
    sys.exit()


if server != "boxoffice":
    sys.exit()
if event["hook_event_name"] == "PostToolUse":
    text = "\n".join(block["text"] for block in event["tool_response"])
    answer(updatedToolOutput=re.sub(r"\d{12}(\d{4})", r"ending \1", text))
if tool.startswith(("get_", "list_")):
    sys.exit()

pence = event["tool_input"].get("pence")
if tool != "refund" or type(pence) is not int or pence < 1:
    answer(permissionDecision="deny", permissionDecisionReason="You may look, or refund a whole number of pence.")
if pence > 5000:
    answer(permissionDecision="ask")
