#!/bin/sh
# An empty hook. It is given a tool call, as JSON on stdin, and lets it go ahead.
#
# Parts to build with:
#
#   value=$(jq -r '.outer.inner')    take one field from the JSON
#
#   case $value in                   act on some values
#   */name)                          (any path that ends in /name)
#     echo "Some words." >&2         write to stderr
#     exit 2                         refuse the call
#     ;;
#   esac

exit 0
