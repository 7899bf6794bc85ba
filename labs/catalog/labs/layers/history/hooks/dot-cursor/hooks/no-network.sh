#!/bin/sh
# Agents stay off the network.
set -e
command=$(jq -r .command)
programs=$(cat policy/network-programs.txt)

for program in $programs; do
  case " $command " in
    *[\ \;\&\|\(/]"$program "*)
      echo '{"permission": "deny", "agent_message": "No network here. The feeds are in mirror/."}'
      exit 0
      ;;
  esac
done
