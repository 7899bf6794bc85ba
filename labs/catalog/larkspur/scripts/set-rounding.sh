#!/bin/sh
# Left from a pricing experiment. Usage: set-rounding.sh floor|round|ceil
set -eu
file="$(dirname "$0")/../src/money/round.mjs"
changed=$(sed -E "s/Math\.(floor|round|ceil)/Math.$1/" "$file")
printf '%s\n' "$changed" > "$file"
