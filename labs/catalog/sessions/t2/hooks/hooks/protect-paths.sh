#!/bin/sh
# Before a tool writes a file: refuse if the file is protected.
. "$(dirname "$0")/lib.sh"

while IFS= read -r file; do
  if is_protected "$file"; then
    explain "BLOCKED: ${file#"$project"/} is protected. $advice"
    exit 2
  fi
done <<FILES
$(written_files)
FILES
