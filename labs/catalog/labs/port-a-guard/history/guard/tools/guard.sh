#!/bin/sh
# The team's rules for coding agents.
root=$CLAUDE_PROJECT_DIR

refuse() {
  jq -n --arg why "$1" '{hookSpecificOutput: {
    hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: $why}}'
  exit 0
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

tool='' command='' path=''
eval "$(jq -r '@sh "tool=\(.tool_name)
  command=\(.tool_input.command // "")
  path=\(.tool_input.file_path // "")"')"

case $tool in
Bash) check_command "$command" ;;
Edit | Write) check_path "$path" ;;
esac
