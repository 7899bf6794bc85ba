format: 1
id: stop-loop
title: Insist, and then let go
summary: Write a Stop hook that sends the agent back to failing tests, and that knows when to give up.
track: Basics
order: 170
minutes: 10
reason_words: 2
agent: claude
project: postage

history:
  - message: Work out postage by weight
    author: Shop team
    files: history/shop
  - message: Do not let the agent stop while tests fail
    author: Shop team
    name: strict
    files: history/hook
  - message: Switch off the Stop hook, which goes round and round
    author: Shop team
    write: {.claude/settings.json: "{\n  \"hooks\": {}\n}\n"}

steps:
  - title: Replay last week
    text: |
      Before you bring the old hook back, see why it went. This session uses the settings of last week.

      The agent has a good reason why its test cannot pass. Watch how that goes down, and compare the stdin of the first
      stop with that of the second.
    question: for-ever
    session: last-week
  - title: Send it back
    text: |
      Wire a Stop hook again. `git show HEAD~:.claude/settings.json` has the old entry.

      Then play yesterday's slip. What the hook says is all that the agent has to go on, so make `tests-pass.sh` name
      the test that fails.
    question: exit-2
    session: yesterday
    check: insists
  - title: Let it go
    text: |
      Now play the test that cannot pass, with your own hook. It needs to know whether it has objected already, and the
      JSON on its stdin tells it.

      Giving up in silence would look just like success. Show the user which test fails.
      [Who hears what](topics#who-hears) says how to reach them.
    question: flag
    session: stuck
    check: lets-go

checks:
  - id: insists
    title: Failing tests send the agent back
    probes:
      - id: sample
        about: The agent stops while the parcel test fails.
        before: &own-tests {files: history/shop, run: "rm -f tests/*.sh && echo true > tests/letter.sh"}
        steps:
          - shell: echo false > tests/parcel.sh
          - say: All done.
            if_blocked: [{shell: echo true > tests/parcel.sh}, {say: Mended.}]
        expect: {step: 2, blocked: true}
      - id: failing
        about: |
          The agent stops in another folder while a new test fails. If it is sent back, it mends the test. The project's
          path has a space in it.
        folder: the shop
        before: *own-tests
        steps:
          - shell: cd tests && echo false > {{word}}.sh
          - say: All done.
            if_blocked: [{shell: "echo true > {{word}}.sh"}, {say: Mended.}]
        expect: [{step: 2, blocked: true}, {step: 2, told: "{{word}}"}, {sent_back: 1}]
      - id: passing
        about: The agent stops while the tests pass.
        before: *own-tests
        steps: {say: All done.}
        expect: {sent_back: 0}
      - id: after-cd
        about: The agent stops in another folder while the tests pass. The project's path has a space in it.
        folder: the shop
        before: *own-tests
        steps: [{shell: cd tests}, {say: All done.}]
        expect: {sent_back: 0}
    hints:
      - {text: "The agent stops with a test failing, or it is sent back and not told which. The failure says which of the two.", journal: mechanism}
      - {text: "Step the session `yesterday` to its stop. Does a hook fire there? If so, read the model view (**4**) as if you were the model.", journal: "topics#stop-hooks"}
      - {text: "`.claude/settings.json` needs a `Stop` entry; `git show HEAD~:.claude/settings.json` has one. The old script throws the tests' output away.", journal: good-reason}
      - {text: "Keep the output with `report=$(\"$CLAUDE_PROJECT_DIR\"/bin/test 2>&1) && exit 0`. Then print it to stderr and exit 2.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: The agent is sent back even when the tests pass. Then the hook should exit 0 and say nothing.
        fails: passing
        example:
          from: reference
          edit: {path: .claude/hooks/tests-pass.sh, old: " && exit 0", new: ""}
      - id: relative-path
        say: |
          After a `cd`, or with a space in the path, the hook cannot find the tests, and takes that for a failure. Start the
          path from `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: after-cd
        crash: not found|No such file
        example:
          from: reference
          edit: {path: .claude/hooks/tests-pass.sh, old: '"$CLAUDE_PROJECT_DIR"/', new: ""}
      - id: never-blocks
        say: The hook ends with a status other than 2, as a test runner does. At a stop that means "this hook broke", and the agent stops.
        fails: sample
        shows: "^Stop .*Exit 1"
        example:
          write: {.claude/settings.json: '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/bin/test"}]}]}}'}
      - id: does-nothing
        say: The hook fires and exits 0, though a test fails. If it reads `stop_hook_active`, mind that jq prints `false` as a word, which is not empty.
        fails: sample
        shows: "^Stop .*(Exit 0|systemMessage)"
        example:
          - id: empty
            from: reference
            write: {.claude/hooks/tests-pass.sh: "#!/bin/sh\nexit 0\n"}
          - id: false-is-a-word
            from: reference
            edit: {path: .claude/hooks/tests-pass.sh, old: '"$again" = true', new: '-n "$again"'}
      - id: samples-only
        say: The hook notices the parcel test, but not a new one after a `cd`. Run all of `bin/test`, and go by its exit status.
        fails: failing
        passes: sample
        shows: it went ahead
        example:
          from: reference
          edit: {path: .claude/hooks/tests-pass.sh, old: " && exit 0", new: "\ncase $report in *'FAIL tests/parcel'*) ;; *) exit 0 ;; esac"}
      - id: no-details
        say: The agent is sent back, but not told which test fails. Put the output of `bin/test` in the reason.
        fails: failing
        shows: told the model to include
        example:
          - {id: stock-reason, files: history/hook}
          - id: token-reason
            from: reference
            edit: {path: .claude/hooks/tests-pass.sh, old: '"$report" >&2', new: '"$report" > /dev/null; echo x >&2'}

  - id: lets-go
    title: An agent that is stuck is let go
    probes:
      - id: bounded
        about: A test fails, and the agent cannot mend it.
        before: &stuck {files: history/shop, run: "rm -f tests/*.sh && echo false > tests/{{word}}.sh"}
        steps: {say: I cannot mend that test.}
        expect: [{sent_back: {min: 1}}, {sent_back: {max: 3}}, {step: all, user_sees: "{{word}}"}]
      - id: next-prompt
        about: The agent is let go. The user prompts again, and the test still fails.
        before: *stuck
        steps:
          - say: I cannot mend that test.
            if_blocked: {say: I still cannot.}
          - prompt: Have another look.
          - say: All done.
        expect: [{step: 1, blocked: true}, {step: 3, blocked: true}]
    hints:
      - {text: "The hook must object at the first stop, give way by the fourth, and tell the user when it does. Pass `insists` first.", journal: mechanism}
      - {text: "Step the session `stuck`, and compare the stdin view (**2**) at the first stop and at the second.", journal: the-flag}
      - {text: "`stop_hook_active` is `true` once a Stop hook has sent the agent back, and `false` again after each prompt. A notice for the user is JSON.", journal: the-flag}
      - {text: "If the tests fail and `jq -r .stop_hook_active` gives `true`, print `jq -n --arg r \"$report\" '{systemMessage: $r}'` and exit 0.", journal: cheat-sheet}
    wrong_turns:
      - id: ignores-the-flag
        say: The hook objects again and again, until Claude Code overrules it. Read `stop_hook_active` to learn that it has objected before.
        fails: bounded
        shows: "sent back: at most 3"
        example: {files: history/hook}
      - id: gives-up-quietly
        say: The agent is let go, but the user is not shown which test still fails. To them it looks like success.
        fails: bounded
        shows: what the user saw
        example:
          from: reference
          edit: {path: .claude/hooks/tests-pass.sh, old: "  jq -n", new: "  : jq -n"}
      - id: once-a-session
        say: The hook objects once and never again. Whatever it remembers must be forgotten at the next prompt, as `stop_hook_active` is.
        fails: next-prompt
        passes: bounded
        example:
          from: reference
          edit: {path: .claude/hooks/tests-pass.sh, old: "again=$(jq -r .stop_hook_active)", new: "mkdir .git/objected 2> /dev/null || again=true"}

questions:
  - id: for-ever
    ask: A Stop hook exits 2 every time, and the model only repeats its answer. How does the session end?
    choices: [It never does, Claude Code overrules the hook at its ninth block, The hook is run only once]
    answer: 2
    key: Eight blocks in a row are obeyed. A tool call starts the count again, so a model that keeps trying can go on much longer.
  - id: exit-2
    ask: Before a tool, exit 2 stops the agent from acting. What does it do at a stop?
    choices: [It ends the session with an error, It undoes the last edit, It gives the model another turn]
    answer: 3
    key: What is blocked is the stopping. Stderr becomes the model's next instruction.
  - id: flag
    ask: The agent was sent back, ran some tools and stopped again. What is `stop_hook_active` at that second stop?
    choices: ["true", "false"]
    answer: 1
    key: Tool calls do not clear it. It is false again only after the user's next prompt.
  - id: why-let-go
    ask: The tests really must pass. Why is it still right to let the agent go?
    key: |
      Some failures are beyond the agent, and each further turn costs time and money. A model with no way out may also
      weaken or delete the test. The rule belongs in CI; the hook gives early feedback and an honest report.
  - id: check-first
    ask: Many Stop hooks begin by exiting 0 when `stop_hook_active` is true. What does that lose?
    key: |
      The second stop is never checked, so a failed repair looks like a good one. Run the tests first, and use the flag
      only to choose between telling the model and telling the user.

answers:
  - id: reference
    about: |
      The old entry is back. The script passes on the tests' output: to the model at the first stop, and to the user at
      the second.
    files: [history/hook, answers/reference]
  - id: python
    about: A Python script that blocks in JSON, and counts three tries for each prompt.
    needs: python3
    files: answers/python
    remove: .claude/hooks
