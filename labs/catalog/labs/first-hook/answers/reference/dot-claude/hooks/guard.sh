#!/bin/sh
# Keeps the agent out of every file named .env.
path=$(jq -r '.tool_input.file_path // ""')

case $path in
*/.env)
  echo ".env holds secrets. Use .env.example, and ask the user to change .env." >&2
  exit 2
  ;;
esac

exit 0
