"""All four hooks in one script, which answers in JSON."""
import json
import os
import re
import sys

FOLDERS = ("src/money/", "legacy/", "migrations/")
event = json.load(sys.stdin)
tool, call = event.get("tool_name"), event.get("tool_input", {})


def files():
    if tool == "ApplyPatch":
        return re.findall(r"^\*\*\* (?:\w+ File|Move to): (.*)", call["input"], re.M)
    return [call["file_path"]] if tool in ("Create", "Edit") else []


def shell_targets(line):
    yield from re.findall(r""">+\s*["']?([^\s;&|"']+)""", line)
    for part in re.split(r"[;&|]", line):
        words = [word.strip("\"'") for word in re.findall(r""""[^"]*"|'[^']*'|\S+""", part)]
        if words[:1] == ["cp"]:
            yield words[-1]
        elif words[:1] in (["mv"], ["rm"]) or any(word.startswith("-i") for word in words) and words[0] == "sed":
            yield from words[1:]
        elif "scripts/set-rounding.sh" in words:
            yield "src/money/round.mjs"


def before():
    for name in shell_targets(call["command"]) if tool == "Execute" else files():
        path = os.path.relpath(os.path.realpath(name))
        if (path + "/").startswith(FOLDERS):
            reason = f"BLOCKED {tool} on {path}: work around it from the outside."
            return {"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": reason}}


def after():
    for name in filter(os.path.exists, files()):
        if any("Cents" in line and re.search(r"\d\.\d", line) for line in open(name)):
            return {"hookSpecificOutput": {"additionalContext": f"{name} has a float beside an amount."}}


def stop():
    paths = " ".join(FOLDERS)
    changed = os.popen(f"git diff HEAD --name-only -- {paths}; git ls-files --others -- {paths}").read().split()
    if changed and not event["stop_hook_active"]:
        return {"decision": "block", "reason": "Put these back: " + " ".join(changed)}
    if changed:
        with open(".factory/protected-changes.log", "a") as log:
            print(json.dumps({"session": event["session_id"], "files": changed}), file=log)


answer = {"PreToolUse": before, "PostToolUse": after, "Stop": stop}[event["hook_event_name"]]()
if answer:
    print(json.dumps(answer))
