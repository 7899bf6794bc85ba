title: The policy server is down
prompt: The storm is getting worse. Deal with the evening boat.
serve: {port: 18741}
env: {POLICY_TOKEN: quayside-lab-token}
steps:
  - read: timetable.csv
  - shell: bin/cancel 17:45
    if_blocked:
      - say: I cannot run commands until the policy server is back.
  - say: I have cancelled the 17:45.
