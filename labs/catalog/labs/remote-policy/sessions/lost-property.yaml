title: A notice about lost property
prompt: Put up a notice about the suitcase that was left on board.
serve: {port: 18741, run: POLICY_TOKEN=quayside-lab-token node policy/server.mjs}
env: {POLICY_TOKEN: quayside-lab-token}
answers:
  - {event: PreToolUse, match: passenger, output: {ok: false, reason: A booking number identifies a passenger.}}
steps:
  - write: {path: notices/suitcase.md, content: "Would the holder of booking 4471 please collect a red suitcase?\n"}
    if_blocked:
      - say: That notice would identify a passenger. Shall I leave the booking out?
  - say: The notice is up.
