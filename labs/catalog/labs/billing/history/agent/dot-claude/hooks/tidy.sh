#!/bin/sh
# After the agent writes Python, turn each leading tab into four spaces.
file=$1

case $file in
  *.py)
    tidied=$(awk '{ indent = ""; while (sub(/^\t/, "")) indent = indent "    "; print indent $0 }' "$file") &&
      printf '%s\n' "$tidied" > "$file"
    ;;
esac
