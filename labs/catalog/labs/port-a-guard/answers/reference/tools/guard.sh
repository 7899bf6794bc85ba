#!/bin/sh
# The team's rules for coding agents. All four set this variable, and obey exit 2.
root=$CLAUDE_PROJECT_DIR

refuse() {
  echo "$1" >&2
  exit 2
}

# The policy.

check_command() {
  case $1 in
  *git\ *--no-verify*) refuse "Do not skip the commit checks. Fix what they report." ;;
  esac
}

check_path() {
  while read -r folder || [ -n "$folder" ]; do
    [ -n "$folder" ] || continue
    case $1 in
    "$root/$folder"/*) refuse "Do not write in $folder/. Change the source, and run bin/build." ;;
    esac
  done <"$root/protected.txt"
}

# The call. @sh quotes each value, so that eval takes it as text.

tool='' command='' paths=''
eval "$(jq -r --arg root "$root" '
  def patched: split("\n")[]
    | capture("^[*]{3} (Add File|Update File|Delete File|Move to): (?<path>.+)").path;
  def absolute: if startswith("/") then . else "\($root)/\(.)" end;
  def tidy: reduce (split("/")[] | select(. != "" and . != ".")) as $part
    ([]; if $part == ".." then .[:-1] else . + [$part] end) | "/" + join("/");

  [.tool_input | (.file_path // empty), (.input | strings | patched) | absolute | tidy] as $paths
  | @sh "tool=\(.tool_name) command=\(.tool_input.command // "") paths=\($paths | join("\n"))"')"

case $tool in
Bash | Execute | Shell) check_command "$command" ;;
Edit | Write | Create | ApplyPatch)
  while IFS= read -r path; do check_path "$path"; done <<PATHS
$paths
PATHS
  ;;
esac
