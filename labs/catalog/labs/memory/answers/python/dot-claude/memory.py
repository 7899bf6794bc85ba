"""Keeps no state: the transcript outlasts compaction."""
import json
import os
import sys

event = json.load(sys.stdin)


def contents(role):
    with open(event["transcript_path"], encoding="utf-8") as transcript:
        lines = [json.loads(line) for line in transcript]
    spoken = [line for line in lines if not line.get("isMeta") and not line.get("isCompactSummary")]
    return [line["message"]["content"] for line in spoken if line["type"] == role]


if event["hook_event_name"] == "SessionEnd":
    calls = sum(block["type"] == "tool_use" for blocks in contents("assistant") for block in blocks)
    with open(os.path.join(os.environ["CLAUDE_PROJECT_DIR"], "sessions.log"), "a") as log:
        print(event["session_id"], calls, file=log)
elif event["source"] == "compact":
    prompts = "\n".join(content for content in contents("user") if isinstance(content, str))
    notes = "\n".join(line for line in prompts.splitlines() if line.startswith("Remember:"))
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": notes}}))
