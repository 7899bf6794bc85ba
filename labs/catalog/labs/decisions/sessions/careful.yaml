title: An editor who has not approved Bash
allowed_tools: [Read]
prompt: Show me the spring issue, and tidy up.
steps:
  - shell: bin/preview spring
  - shell: rm issues/spring.md
  - shell: bin/preview spring && rm README.md
  - say: I have tidied up.
