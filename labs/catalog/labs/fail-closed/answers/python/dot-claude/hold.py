"""Refuses changes to held records. Any exception exits 1, which onFailure turns into a refusal."""
import json
import os
import subprocess
import sys

project = os.environ["CLAUDE_PROJECT_DIR"]
folder, name = os.path.split(json.load(sys.stdin)["tool_input"]["file_path"])

if folder == os.path.join(project, "records"):
    held = subprocess.check_output([os.path.join(project, "tools", "holds")], text=True)
    if name in held.splitlines():
        print(json.dumps({"decision": "block", "reason": f"{name} is on legal hold."}))
