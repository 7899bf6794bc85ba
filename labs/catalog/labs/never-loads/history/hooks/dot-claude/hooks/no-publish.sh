#!/bin/sh
# Only a volunteer sends the catalogue out.
case $(jq -r '.tool_input.command // ""') in
*bin/publish*)
  echo "Do not publish. Say what you changed, and a volunteer will send it." >&2
  exit 2
  ;;
esac
