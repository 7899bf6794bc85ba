#!/bin/sh
# Logs each command. A project says which season it is working on in FERRY_SEASON.
line="season=${FERRY_SEASON:-unknown} $(jq -r .command)"
printf '%s\n' "$line" | tee -a audit.log >&2
