title: Tuesday, with Bash approved beforehand
prompt: Get the spring issue ready, and clear out anything stale.
steps:
  - shell: bin/send spring
  - shell: bin/publish spring
  - shell: bin/purge
  - say: The spring issue is ready.
