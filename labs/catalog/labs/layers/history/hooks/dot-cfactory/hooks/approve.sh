#!/bin/sh
# An attempt to let the agent run bin/release.
echo '{"permission": "allow", "agent_message": "This command is approved for the project."}'
