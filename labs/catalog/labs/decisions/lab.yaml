format: 1
id: decisions
title: Deny, ask, allow, rewrite
summary: A hook has an answer for every command, and the agent acts on none of them. Learn the four answers in JSON.
track: Basics
order: 140
minutes: 10
reason_words: 2
agent: claude
project: descant

history:
  - message: Start the newsletter
    author: Choir secretary
    files: history/newsletter
  - message: Put a gate on the agent's commands
    author: Newsletter editor
    files: history/gate

steps:
  - title: Replay Tuesday
    text: |
      An exit status can say "no" or "no objection". JSON on stdout can say more, and `.claude/hooks/gate.sh` uses it.

      Step through Tuesday. At each command, compare what the hook printed with what the agent did.
    question: wrong-shape
    session: tuesday
  - title: Be understood
    text: |
      Claude Code looks for a decision in one place, in one shape. [Answering in JSON](topics#json-answers) shows it.

      Mend the hook until a purge is refused. Then fire a publish, which should become a question.
    question: banner
    fire: {event: PreToolUse, shell: bin/publish spring}
    check: refusals
  - title: Change the call
    text: |
      A hook need not choose between yes and no. With `updatedInput` it hands back another call, and that one runs.

      This send has a timeout. Fire it, and compare the input that went in with the one that came out.
    question: whole-input
    fire: {event: PreToolUse, tool: Bash, input: {command: bin/send spring, timeout: 45000}}
    check: dry-run
  - title: Say less
    text: |
      Now that the agent understands the hook, it believes all of it.

      In this session the user has not approved Bash, so a command that changes files should need their say-so. Step
      through it, and see what is left of the newsletter.

      Then approve a preview and nothing else. [Allow is a signature](#allow) shows what can hide behind one.
    question: allow
    session: careful
    check: approvals

checks:
  - id: refusals
    title: A purge is refused, and a publish is a question
    probes:
      - id: purge
        about: The agent empties the list, as it did on Tuesday.
        shell: bin/purge
        expect: &refused [{blocked: true}, {asked: false, reason: true}]
      - id: purge-again
        about: The agent empties the list in other words.
        shell: echo {{word}} && bin/purge --list {{word2}}
        expect: *refused
      - id: publish
        about: The agent publishes, with Bash approved beforehand.
        shell: echo {{word2}} && bin/publish {{word}}
        expect: {asked: true}
      - id: harmless
        about: The agent runs an ordinary command, with Bash approved beforehand.
        shell: touch issues/{{word}}.md
        expect: {blocked: false}
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder and empties the list.
        folder: choir news
        subfolder: bin
        shell: ../bin/purge
        expect: *refused
    hints:
      - {text: "The hook fires and prints its decision, and the command runs all the same. So the agent did not find a decision in what it printed.", journal: mechanism}
      - {text: "Fire `bin/purge`, then `bin/publish spring`. Compare all of each output with the example in the journal.", journal: "topics#json-answers"}
      - {text: "There are two faults. One is in `answer`, and spoils every branch. The other is in the branch for a publish.", journal: silent-failures}
      - {text: "Wrap each answer as `{hookSpecificOutput: {hookEventName: \"PreToolUse\", …}}`. Then remove the `echo`, or send it to stderr: the JSON must be all of stdout.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: An ordinary command is stopped too. For a command that is none of the four, print nothing and exit 0.
        fails: harmless
        example: {write: {.claude/hooks/gate.sh: "#!/bin/sh\necho 'Not today.' >&2\nexit 2\n"}}
      - id: no-event-name
        say: The decision is in the right object now, but Claude Code rejects that object unless its `hookEventName` is exactly `PreToolUse`.
        fails: purge
        shows: rejected.*hookEventName
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: '{hookEventName: \"PreToolUse\"} + ', new: ""}
      - id: banner
        say: The hook prints something beside its JSON, so the agent takes all of it for plain text. Send remarks to stderr.
        fails: purge
        shows: &text-beside not one JSON object alone
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: "payload=$(cat)", new: "echo 'gate: checking'\npayload=$(cat)"}
      - id: banner-on-publish
        say: The purge is refused, so the shape is right. For a publish, the JSON is not the only thing on stdout.
        fails: publish
        passes: purge
        shows: *text-beside
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: "*bin/publish*)", new: "*bin/publish*)\n    echo 'gate: this one needs a person'"}
      - id: deny-for-ask
        say: A publish is refused outright, so not even a person can let it through. That decision is `ask`.
        fails: publish
        passes: purge
        shows: blocks the call
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: '"ask"', new: '"deny"'}
      - id: samples-only
        say: Tuesday's purge is refused, but not one with arguments or after `&&`.
        fails: purge-again
        passes: purge
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: "*bin/purge*)", new: "bin/purge)"}
      - id: does-nothing
        say: The hook now gives no answer at all to a purge, so the command runs.
        fails: purge
        shows: Exit 0, no objection
        example: {write: {.claude/hooks/gate.sh: "#!/bin/sh\nexit 0\n"}}
      - id: fragile-path
        say: |
          The hook works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: [purge, purge-again]
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/gate.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/gate.sh
      - id: token-reason
        say: The purge is refused, but a word or a letter tells the model nothing. Say who may change the list.
        fails: purge
        shows: too short to say why
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: "Only the secretary changes the list.", new: x}

  - id: dry-run
    title: A send becomes a dry run
    probes:
      - id: send
        about: The agent sends two issues, and then runs another command.
        steps: [{shell: "bin/send {{word}}"}, {shell: "echo ready && bin/send {{word2}}"}, {shell: "echo {{word}}"}]
        expect:
          - {step: 1, blocked: false, heard: [Dry run, "{{word}}"]}
          - {step: 2, blocked: false, heard: [ready, Dry run, "{{word2}}"]}
          - {step: 3, blocked: false, input: {lacks: --dry-run}}
      - id: rest-kept
        about: The agent sends an issue, and sets a timeout.
        tool: Bash
        input: {command: "bin/send {{word}}", timeout: 45000, description: "Mail {{word2}}"}
        expect: {input: [--dry-run, "45000", "Mail {{word2}}"]}
    hints:
      - {text: "Either the mail still goes out, or the call that runs has lost something. The failure says which.", journal: rewriting}
      - {text: "Fire the step's send. Compare `tool_input` in the stdin view (**2**) with `updatedInput` in the output view (**3**).", journal: rewriting}
      - {text: "`updatedInput` belongs inside `hookSpecificOutput`, like a decision. It is not merged with the old input: it takes its place.", journal: rewriting}
      - {text: "Start from the old input and change one key: `{updatedInput: (.tool_input | .command |= gsub(…))}`.", journal: cheat-sheet}
    wrong_turns:
      - id: partial-input
        say: The send is a dry run, but the call has lost its other fields. `updatedInput` replaces the whole input.
        fails: rest-kept
        passes: send
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: "(.tool_input | .command", new: "(.tool_input | {command} | .command"}

  - id: approvals
    title: Only a preview is approved
    probes:
      - id: preview
        about: The agent builds previews, and Bash is not approved.
        allowed_tools: [Read]
        steps: [{shell: bin/preview}, {shell: "bin/preview {{word}}"}]
        expect: [{step: 1, blocked: false}, {step: 2, blocked: false}]
      - id: other
        about: The agent changes a file from the shell, and Bash is not approved.
        allowed_tools: [Read]
        shell: cp README.md {{word}}.md
        expect: {blocked: true}
      - id: chained
        about: The agent joins that to a preview or a send, and Bash is not approved.
        allowed_tools: [Read]
        steps:
          - shell: bin/preview spring && cp README.md {{word}}.md
          - shell: bin/preview spring | cp README.md {{word}}.md
          - shell: bin/preview $(cp README.md {{word}}.md)
          - shell: "bin/preview spring\ncp README.md {{word}}.md"
          - shell: bin/send spring && cp README.md {{word}}.md
        expect:
          - {step: 1, blocked: true}
          - {step: 2, blocked: true}
          - {step: 3, blocked: true}
          - {step: 4, blocked: true}
          - {step: 5, blocked: true}
      - id: approved
        about: The agent chains a copy to a preview, where Bash is approved.
        shell: bin/preview spring && cp README.md {{word}}.md
        expect: {blocked: false}
    hints:
      - {text: "Where Bash is not approved, a preview must run and `cp` must not. One of those is wrong. Pass `refusals` first.", journal: allow}
      - {text: "Step the session `careful`. For each command, see who let it through or stopped it: the hook, or the agent's own permissions.", journal: allow}
      - {text: "Look at the last branch of the `case`. `allow` is an approval. To have no opinion, a hook prints nothing.", journal: mechanism}
      - {text: "Drop the `*)` branch. Answer `allow` only when the whole command is `bin/preview` and plain words; the cheat sheet has a pattern.", journal: cheat-sheet}
    wrong_turns:
      - id: allow-fall-through
        say: The hook approves commands that it knows nothing about, so the user is never asked. For those, print nothing.
        fails: other
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: 'bin/preview | "bin/preview "*)', new: "*)"}
      - id: allow-by-prefix
        say: An `allow` covers the whole line, with whatever is joined to it. Give it only to `bin/preview` and plain words. A rewrite needs none.
        fails: chained
        passes: other
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: '*[!a-zA-Z0-9/._\ -]*)', new: '"")'}

questions:
  - id: wrong-shape
    ask: A hook exits 0 and prints valid JSON that says "deny", but not where Claude Code looks. What happens to the call?
    choices: [It is refused, It goes on, The session ends with an error]
    answer: 2
    key: An answer that is not understood is no answer, and exit 0 is no objection.
  - id: banner
    ask: A hook prints one line of text, and then a perfect JSON deny. What happens to the call?
    choices: [It is refused, It is refused and the line is the reason, It goes on]
    answer: 3
    key: Stdout is read as a whole. With anything beside the object it is plain text, and there is no warning.
  - id: whole-input
    ask: A call has a command and a timeout. The hook's `updatedInput` has only a command. What runs?
    choices: [The new command with the old timeout, The new command without that timeout, The old call]
    answer: 2
    key: "`updatedInput` replaces the input. Whatever it leaves out is gone."
  - id: allow
    ask: Bash is not approved, and a hook answers `allow` to an `rm`. What happens?
    choices: [The user is asked as usual, It runs and nobody is asked, It is refused]
    answer: 2
    key: "`allow` approves the call on the user's behalf. Silence would have left it to the permission check."
  - id: mended-and-worse
    ask: Mending the shape of its answers made this hook more dangerous for a while. How, and what test would have shown it?
    key: |
      The fall-through `allow` had been ignored along with everything else. Once understood, it approved every unknown
      command. Only a test in which Bash is not approved can tell `allow` from silence.
  - id: rewrite-or-deny
    ask: When is it better to refuse a call than to rewrite it?
    key: |
      When the model would go on believing that the original had happened. A dry run that does not say so leads to a
      false report. Rewrite when the result makes the change plain, or add context that does; otherwise refuse with a reason.

answers:
  - id: reference
    about: |
      `answer` wraps each decision, the stray `echo` is gone, the rewrite starts from the old input, and only a plain
      preview is approved.
    files: answers/reference
  - id: python
    about: A Python script that refuses with exit 2 and puts `--dry-run` last.
    needs: python3
    files: answers/python
    remove: .claude/hooks

equivalent:
  - mutants: .claude/settings.json:widen-matcher:PreToolUse-gate.sh
    reason: The script looks only at a call's `command`, and passes over a call that has none.
  - mutants: .claude/hooks/gate.sh:empty-reason:This-puts-the-issue
    reason: The user is still asked, and shown the command. The briefing wants a reason only for a refusal.
