"""The newsletter's rules for shell commands."""
import json
import re
import sys


def answer(**fields):
    json.dump({"hookSpecificOutput": {"hookEventName": "PreToolUse", **fields}}, sys.stdout, indent=2)


call = json.load(sys.stdin)["tool_input"]
command = call["command"]

if "bin/purge" in command:
    print("Leave the subscribers alone.", file=sys.stderr)
    sys.exit(2)
elif "bin/publish" in command:
    answer(permissionDecision="ask")
elif "bin/send" in command:
    answer(updatedInput={**call, "command": re.sub(r"(bin/send[\w -]*)", r"\1 --dry-run ", command)})
elif re.fullmatch(r"bin/preview( [\w-]+)?", command):
    answer(permissionDecision="allow")
