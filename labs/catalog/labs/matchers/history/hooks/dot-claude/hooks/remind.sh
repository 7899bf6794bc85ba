#!/bin/sh
# After a tool, exit 2 undoes nothing. It only passes stderr to the model.
echo "If riders will notice this change, add a line to CHANGELOG.md." >&2
exit 2
