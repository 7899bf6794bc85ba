#!/bin/sh
# Refuses a file tool that would write in a protected folder.
jq -r '.tool_input
  | .file_path // (.input // "" | split("\n")[] | capture("^\\*\\*\\* (\\w+ File|Move to): (?<path>.*)").path)
  | reduce (split("/")[] | select(. != ".")) as $part ([]; if $part == ".." then .[:-1] else . + [$part] end)
  | join("/") | ltrimstr(env.FACTORY_PROJECT_DIR + "/")' |
  while IFS= read -r path; do
    case $path in
      src/money/* | legacy/* | migrations/*)
        echo "BLOCKED: $path is protected. Ask change control for a ticket." >&2
        exit 2
        ;;
    esac
  done
