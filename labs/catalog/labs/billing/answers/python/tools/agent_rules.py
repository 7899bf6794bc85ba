"""All three of the team's rules, answering in JSON."""
import json
import os
import shlex
import sys


def pushes(command):
    lexer = shlex.shlex(command.replace("\n", ";"), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = list(lexer)
    for start in (i for i, word in enumerate(words) if os.path.basename(word) == "git"):
        rest = words[start + 1:]
        while rest and rest[0].startswith("-"):
            rest = rest[2:] if rest[0] in ("-C", "-c") else rest[1:]
        if rest[:1] == ["push"]:
            return True
    return False


def deny(reason):
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}}))


event = json.load(sys.stdin)
path = event["tool_input"].get("file_path", "")
migrations = os.path.join(os.environ["CLAUDE_PROJECT_DIR"], "migrations", "")

if event["hook_event_name"] == "PostToolUse":
    if path.endswith(".py"):
        with open(path) as file:
            lines = file.readlines()
        with open(path, "w") as file:
            for line in lines:
                code = line.lstrip("\t")
                file.write("    " * (len(line) - len(code)) + code)
elif pushes(event["tool_input"].get("command", "")):
    deny("Pushing is for people. Leave the commit for review.")
elif event["tool_name"] in ("Edit", "Write") and path.startswith(migrations) and os.path.exists(path):
    deny("That migration is already applied. Write a new one.")
