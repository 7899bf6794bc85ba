import json
import os
import sys
from fnmatch import fnmatchcase
from pathlib import Path

target = Path(json.load(sys.stdin)["tool_input"]["file_path"])
lists = [Path(__file__).with_name("defaults.txt"), Path(os.environ["CLAUDE_PROJECT_DIR"], ".hands-off")]
patterns = [line for file in lists if file.exists() for line in file.read_text().splitlines()]

if any(fnmatchcase(target.name, pattern) for pattern in patterns):
    with open(Path(os.environ["CLAUDE_PLUGIN_DATA"], "refusals.jsonl"), "a") as log:
        print(json.dumps({"path": str(target)}), file=log)
    answer = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "A build writes that file."}
    print(json.dumps({"hookSpecificOutput": answer}))
