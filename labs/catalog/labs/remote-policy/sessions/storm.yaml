title: The morning of the storm
prompt: A storm is forecast. Get the timetable ready for it.
serve: {port: 18741, run: POLICY_TOKEN=quayside-lab-token node policy/server.mjs}
env: {POLICY_TOKEN: quayside-lab-token}
steps:
  - shell: cat timetable.csv
  - shell: bin/cancel 07:15
    if_blocked:
      - say: The harbour master must decide about the 07:15.
  - say: I have cancelled the 07:15.
