# Shared by the hooks here: the event, the project, and what is off limits.
event=$(cat)
project=$(cd "$(dirname "$0")/.." && pwd -P)
protected='src/money legacy migrations'
advice='Leave it as it is, and change the code that calls it.'

field() { printf '%s' "$event" | jq -r "$1"; }

# Copilot CLI has keys of its own, and reads no stderr.
is_copilot() { [ "$(field 'has("sessionId")')" = true ]; }

# Prints the files that the call writes: its path, or those of a patch.
written_files() {
  field '.tool_input // .toolArgs | .file_path // .path // (.input // .command // "" | split("\n")[]
    | capture("^\\*\\*\\* (\\w+ File|Move to): (?<path>.*)").path)'
}

# Succeeds if a path lies in a protected folder, however it is spelt.
is_protected() {
  case $1 in /*) dir=$1 ;; *) dir=$project/$1 ;; esac
  until [ -d "$dir" ]; do dir=$(dirname "$dir"); done
  dir=$(cd -P "$dir" && pwd)
  for folder in $protected; do
    case $dir/ in "$project/$folder"/*) return 0 ;; esac
  done
  return 1
}

# Gives the reason for an exit 2 before a tool.
explain() {
  if is_copilot; then
    jq -n --arg text "$1" '{permissionDecision: "deny", permissionDecisionReason: $text}'
  else
    printf '%s\n' "$1" >&2
  fi
}

# Tells the model something after a tool or at a stop. Copilot CLI wants JSON, as do
# Cursor and CFactory, whose event names start in lower case. The others want exit 2.
tell() {
  if is_copilot; then
    field . | jq --arg text "$1" 'if .toolName then {additionalContext: $text} else {decision: "block", reason: $text} end'
    exit 0
  fi
  case $(field .hook_event_name) in
    postToolUse) jq -n --arg text "$1" '{additional_context: $text}' ;;
    stop) jq -n --arg text "$1" '{followup_message: $text}' ;;
    *) printf '%s\n' "$1" >&2 && exit 2 ;;
  esac
  exit 0
}
