#!/bin/sh
echo "A tag is a release. Commit your work, and leave tagging to the team." >&2
exit 2
