"""The project's hooks for CFactory and Cursor. Both run it from the project's root."""
import json
import os
import sys


def refuse(reason):
    print(reason, file=sys.stderr)
    sys.exit(2)


event = json.load(sys.stdin)
name, answer = event["hook_event_name"], {}

if name == "sessionStart":
    answer["env"] = {"FERRY_SEASON": open("season.txt").read().strip()}
elif name == "beforeShellExecution":
    words = {os.path.basename(word) for word in event["command"].split()}
    if words & set(open("policy/network-programs.txt").read().split()):
        refuse("Use the copies in mirror/.")
    answer["permission"] = "allow"
elif name == "preToolUse" and os.path.relpath(event["tool_input"]["file_path"]).startswith("secrets/"):
    refuse("That file is not for agents.")
elif name == "afterFileEdit" and os.path.relpath(event["file_path"]).startswith("timetables/"):
    lines = sorted(open(event["file_path"]))
    with open(event["file_path"], "w") as timetable:
        timetable.writelines(lines)
elif name == "stop" and event["loop_count"] == 0:
    answer["followup_message"] = os.popen("bin/validate").read()

print(json.dumps(answer))
