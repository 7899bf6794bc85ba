#!/bin/sh
# After a tool writes a file: point out floating-point arithmetic on amounts.
. "$(dirname "$0")/lib.sh"

cd "$project" || exit 1
found=$(written_files | while IFS= read -r file; do
  grep -sHnE 'Cents *[*/] *[0-9]*\.[0-9]' "${file#"$project"/}"
done)
if [ -n "$found" ]; then
  tell "Floating point on an amount. Use src/money/round.mjs and basis points.
$found"
fi
