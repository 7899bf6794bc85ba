#!/bin/sh
# Sailings are listed in order of time.
file=$(jq -r '.tool_input.file_path // ""')

case $file in
  */timetables/*.csv) sort -o "$file" "$file" ;;
esac
