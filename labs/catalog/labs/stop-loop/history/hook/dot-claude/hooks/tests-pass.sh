#!/bin/sh
# The agent is not finished until the tests pass.
if ! "$CLAUDE_PROJECT_DIR"/bin/test > /dev/null 2>&1; then
  echo "The tests fail. Mend them." >&2
  exit 2
fi
