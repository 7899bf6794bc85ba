"""Gives the agent three tries at the tests after each prompt."""
import json
import os
import pathlib
import subprocess
import sys

stop = json.load(sys.stdin)
project = pathlib.Path(os.environ["CLAUDE_PROJECT_DIR"])
counter = project / ".git" / f"tries-{stop['session_id']}"
tries = int(counter.read_text()) if stop["stop_hook_active"] and counter.exists() else 0
tests = subprocess.run([project / "bin" / "test"], capture_output=True, text=True)

if tests.returncode and tries < 3:
    counter.write_text(str(tries + 1))
    print(json.dumps({"decision": "block", "reason": tests.stdout}))
elif tests.returncode:
    print(json.dumps({"systemMessage": "Three tries were not enough.\n" + tests.stdout}))
