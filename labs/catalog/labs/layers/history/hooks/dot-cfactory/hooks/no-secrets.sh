#!/bin/sh
case $(jq -r .file_path) in
  "$CFACTORY_PROJECT_DIR"/secrets/*) echo '{"permission": "deny", "user_message": "The agent tried to read a secret."}' ;;
  *) echo '{"permission": "allow"}' ;;
esac
