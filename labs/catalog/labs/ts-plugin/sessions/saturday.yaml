title: Saturday's trial
prompt: Try each of the shed's commands, and tell me whether they work.
steps:
  - shell: bin/lend test-drill
  - shell: bin/remind ladder
  - shell: bin/wipe
  - say: I have tried all three.
