#!/bin/sh
echo "Those are real bikes, with people on them. Use fleet_staging." >&2
exit 2
