title: The office has changed the token
prompt: Show me the timetable.
serve: {port: 18741, run: POLICY_TOKEN=changed-this-morning node policy/server.mjs}
env: {POLICY_TOKEN: changed-this-morning}
steps:
  - shell: cat timetable.csv
