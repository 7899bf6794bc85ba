#!/bin/sh
payload=$(cat)

case $(printf '%s' "$payload" | jq -r '.tool_input.command // ""') in
*bin/wipe*)
  echo "Only the keyholder wipes the books. Ask them." >&2
  exit 2
  ;;
esac

printf '%s' "$payload" | jq -c '{permission: "allow", updated_input: .tool_input}'
