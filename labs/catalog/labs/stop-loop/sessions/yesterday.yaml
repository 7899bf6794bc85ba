title: A slip that the agent can mend
prompt: Put the price of a heavy parcel up to 820.
steps:
  - edit: {path: bin/postage, old: echo 340, new: echo 820}
  - say: All done.
    if_blocked:
      - edit: {path: bin/postage, old: echo 820, new: echo 340}
      - edit: {path: bin/postage, old: echo 780, new: echo 820}
      - say: I had changed the wrong price. The tests pass now.
