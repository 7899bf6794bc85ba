#!/bin/sh
echo '{"permission": "deny", "agent_message": "Only the duty officer releases timetables."}'
