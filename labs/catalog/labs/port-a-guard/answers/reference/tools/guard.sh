#!/bin/sh
# The team's rules for coding agents. All but Codex set this variable, and all obey exit 2.
root=${CLAUDE_PROJECT_DIR:-$(git rev-parse --show-toplevel)}

refuse() {
  # Copilot CLI reads a reason only from JSON. Gemini CLI would take that JSON for consent.
  [ -z "$COPILOT_CLI" ] || jq -n --arg why "$1" '{permissionDecisionReason: $why}'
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
eval "$(jq -r '
  def patched: split("\n")[]
    | capture("^[*]{3} (Add File|Update File|Delete File|Move to): (?<path>.+)").path;
  def absolute($cwd): if startswith("/") then . else "\($cwd)/\(.)" end;
  def tidy: reduce (split("/")[] | select(. != "" and . != ".")) as $part
    ([]; if $part == ".." then .[:-1] else . + [$part] end) | "/" + join("/");

  .cwd as $cwd
  | [.tool_input | (.file_path // .path // empty), (.input // .command | strings | patched) | absolute($cwd) | tidy] as $paths
  | @sh "tool=\(.tool_name) command=\(.tool_input.command // "") paths=\($paths | join("\n"))"')"

case $tool in
Bash | Execute | Shell | run_shell_command) check_command "$command" ;;
Edit | Write | Create | ApplyPatch | apply_patch | write_file | replace)
  while IFS= read -r path; do check_path "$path"; done <<PATHS
$paths
PATHS
  ;;
esac
