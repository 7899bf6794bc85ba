#!/bin/sh
# A key that is pasted into a prompt has left the company.
if jq -r .prompt | grep -q 'ferry_live_[a-z0-9]'; then
  echo '{"continue": false, "user_message": "That prompt has a live key in it. Take it out and send it again."}'
else
  echo '{"continue": true}'
fi
