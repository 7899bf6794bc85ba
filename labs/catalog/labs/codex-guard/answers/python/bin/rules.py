"""The agent's two rules. Run from the top of the project."""
import json
import re
import sys
from pathlib import Path


def objection(call):
    text = call["tool_input"].get("command", "")
    if call["tool_name"] == "Bash" and "bin/submit" in text:
        return "Leave submitting to a teacher."
    for name in re.findall(r"^\*\*\* (?:\w+ File|Move to): (.+)$", text, re.M):
        if Path("readings").resolve() in Path(call["cwd"], name).resolve().parents:
            return name + " is a measurement. Write a note about it."
    return None


why = objection(json.load(sys.stdin))
if why:
    print(json.dumps({"decision": "block", "reason": why}))
