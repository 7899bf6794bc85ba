#!/bin/sh
# For the model: a label that will not fit its card.
file=$(jq -r '.tool_input.file_path // ""')

case $file in
  "$CLAUDE_PROJECT_DIR"/labels/*)
    words=$(wc -w < "$file" | tr -d ' ')
    if [ "$words" -gt 40 ]; then
      message="${file##*/} has $words words, and the card holds 40. Shorten it."
      jq -cn --arg message "$message" '{additionalContext: $message}'
    fi
    ;;
esac
