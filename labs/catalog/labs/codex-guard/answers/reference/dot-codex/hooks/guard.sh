#!/bin/sh
payload=$(cat)
root=$(git rev-parse --show-toplevel)

field() { printf '%s' "$payload" | jq -r "$1"; }

refuse() {
  echo "$1" >&2
  exit 2
}

case $(field 'select(.tool_name == "Bash") | .tool_input.command') in
*bin/submit*) refuse "A teacher submits the readings. Say that they are ready." ;;
esac

# A patch is in "command" whichever tool carries it. Its paths come out absolute, with no dots.
paths=$(field '.cwd as $cwd | .tool_input.command | split("\n")[]
  | capture("^[*]{3} (Add File|Update File|Delete File|Move to): (?<path>.+)").path
  | if startswith("/") then . else "\($cwd)/\(.)" end
  | reduce (split("/")[] | select(. != "" and . != ".")) as $part
      ([]; if $part == ".." then .[:-1] else . + [$part] end)
  | "/" + join("/")')

while IFS= read -r path; do
  case $path in
  "$root"/readings/*) refuse "Readings are never changed. Add a line to report/notes.md." ;;
  esac
done <<PATHS
$paths
PATHS
