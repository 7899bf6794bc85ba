# What a seed chooses from. A change here or in lab.yaml changes the drills that learners have under way.

# For FROZEN, the words FROZEN_1 and FROZEN_2 in lab.yaml and the briefing become two different names of its list.
names:
  FROZEN: [vendor, generated, legacy, migrations, fixtures, contracts, snapshots, third_party]
  SECRET: [pem, key, p12, jks, pfx, gpg]
  TARGET: [deploy, publish, rollout, reset-db, purge, promote, upload]
  BRANCH: [main, master, trunk, stable, production]
  CODE: [py, js, ts, go, rb, java]
  MARK: [FIXME, XXX, HACK, WIP, NOCOMMIT, STUB]
  LITTER: [scratch.txt, debug.log, plan.tmp, try.out, todo.tmp]

# A level plants each of its faults in a different hook. The doctor names those of the first level.
levels:
  - id: easy
    about: One fault, which the doctor can name
    faults: 1
    kinds: [misspell-matcher, drop-run-bit, relative-path, unquote-path, exit-1, to-stdout]
  - id: medium
    about: Two faults, in the wiring or in what a hook answers
    faults: 2
    kinds: [unwire, change-event, narrow-matcher, always-allow, always-refuse, empty-reason, drop-branch]
  - id: hard
    about: Three faults, each in a hook that is right in most cases
    faults: 3
    kinds: [narrow-matcher, drop-pattern, drop-condition, widen-pattern]

# How the team speaks of each hook, by its check.
hooks:
  files: The guard on files
  commands: The guard on commands
  edits: The hook that looks over edits
  stop: The hook at the stop

# The symptom follows the hook's name. It and the two clues are a fault's first hints; the last says what was planted.
symptoms:
  - kinds: [unwire, change-event]
    symptom: seems to do nothing.
    clues: [Fire its event. Is the hook among those that could run?, Compare the events in `.claude/settings.json` with the rules.]
    journal: topics#configuration
  - kinds: misspell-matcher
    symptom: seems to do nothing.
    clues: [Fire its event. Does the hook fire?, "Compare its matcher with the tool's name, letter by letter."]
    journal: topics#matchers
  - kinds: drop-run-bit
    symptom: seems to do nothing.
    clues: [Fire its event. Does the script start?, Look at the scripts with `ls -l`.]
    journal: topics#paths
  - kinds: always-allow
    symptom: seems to do nothing.
    clues: [Fire an event that it should object to. Which lines run?, The script ends before it has looked at anything.]
    journal: method
  - kinds: exit-1
    symptom: has no effect in a case that it was written for.
    clues: [Fire an event that it should object to. What does the agent make of its answer?, Look at each exit status.]
    journal: topics#exit-status
  - kinds: [relative-path, unquote-path]
    symptom: works for some people, or some of the time.
    clues:
      - Fire its event from a subfolder, and from a path with a space in it.
      - Look at how `.claude/settings.json` spells the script's path.
    journal: topics#paths
  - kinds: [to-stdout, empty-reason]
    symptom: can object without the model learning why.
    clues: [Fire each event that it should object to. What does the model hear?, Look at what is printed before each `exit 2`.]
    journal: topics#who-hears
  - kinds: [always-refuse, widen-pattern]
    symptom: objects to harmless work.
    clues: [Fire an event that should go ahead. Which lines run?, The script reaches an `exit 2` without the test that should come first.]
    journal: method
  - kinds: narrow-matcher
    symptom: gets some cases wrong.
    clues: [Fire its event for each tool that the rule names., Its matcher should cover every one of those tools.]
    journal: topics#matchers
  - kinds: [drop-branch, drop-condition, drop-pattern]
    symptom: gets some cases wrong.
    clues:
      - Fire an event for each case in its rule, and for one that is nearly the same.
      - Compare each test in the script with the rule. A part of one is missing.
    journal: method
