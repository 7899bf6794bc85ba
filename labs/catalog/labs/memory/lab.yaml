format: 1
id: memory
title: What compaction forgets
summary: Carry the user's notes across a compaction, read the transcript, and leave one true line when the session ends.
track: Going further
order: 240
minutes: 20
reason_words: 2
agent: claude
project: proof

history:
  - message: Type up the recipe book
    author: Bakery
    files: history/book
  - message: Keep notes across compaction, and log each session
    author: Bakery
    files: history/hooks

steps:
  - title: Replay yesterday
    text: |
      This session is compacted twice: once by the user, and once because the conversation is full.

      At each, see which events are raised, which hooks fire, what they print, and what the model hears.
    question: precompact
    session: yesterday
  - title: Hand the notes back
    text: |
      One hook knows the notes, and another has to say them. They need an event at which the model listens, and a file
      name that both can work out. [Across a compaction](#mechanism) has the order of events.

      The changes at the first compaction show what the file is called today.
    question: pid
    session: yesterday
    check: recalled
  - title: Only what the user said
    text: |
      Play it again, and read what the model is told. Did a baker say all of that?

      [Reading the transcript](#transcript) shows how to tell a prompt from the rest.
    question: user-lines
    session: yesterday
    check: only-notes
  - title: One true line
    text: |
      This session makes three tool calls. Follow `sessions.log` through it.
    question: how-often
    session: yesterday
    check: audit

checks:
  - id: recalled
    title: The notes come back after each compaction
    probes:
      - id: sample
        about: The user gives yesterday's note, and compacts.
        prompt: "Convert the recipes.\nRemember: never change the salt."
        steps: [{say: I will.}, {compact: manual}]
        expect: [{step: 2, blocked: false}, {step: 2, told: never change the salt}]
      - id: twice
        about: The user gives a note and compacts, then gives two more and compacts again. One has quotes in it.
        prompt: "Remember: the {{word}} stays."
        steps:
          - say: I will.
          - compact: manual
          - prompt: "Remember: write \"{{word2}}\" in full.\nGo on.\nRemember: no {{word3}}."
          - say: I will.
          - compact: manual
        expect: {step: 5, told: ["the {{word}} stays", 'write "{{word2}}" in full', "no {{word3}}"]}
      - id: automatic
        about: The conversation fills up in the middle of a turn. The agent has changed folder, in a path with a space.
        folder: recipe book
        prompt: "Convert the recipes.\nRemember: the {{word}} stays."
        steps: [{read: README.md}, {shell: cd recipes}, {shell: ls}, {compact: auto}, {say: Done.}]
        expect: {step: 4, told: "the {{word}} stays"}
    hints:
      - {text: "The notes are found and printed, and the model hears none of them. It listens at only a few events.", journal: mechanism}
      - {text: "Step `yesterday` to each compaction. Which event comes after the summary? Which hooks fire at the second compaction?", journal: mechanism}
      - {text: "There are four faults: the event of `recall-notes.sh`, the matcher on PreCompact, the file's name, and a `grep` that stops at a quote.", journal: state}
      - {text: "Drop PreCompact's matcher. Recall on `SessionStart`, with the matcher `compact`. Name the file after `.session_id`, and read the transcript with `jq`.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: The compaction itself is refused. On PreCompact, exit 2 prevents it.
        fails: sample
        shows: it was blocked
        example: {from: reference, write: {.claude/hooks/save-notes.sh: "#!/bin/sh\necho 'Keep the notes.' >&2\nexit 2\n"}}
      - id: precompact-stdout
        say: No SessionStart hook runs after the summary. Printing from PreCompact is no way to reach the model, and the next prompt is too late.
        fails: sample
        shows: "^PreCompact "
        unless: "^SessionStart "
        example:
          edit: {path: .claude/settings.json, old: '"matcher": "manual",', new: ""}
      - id: token-reason
        say: A hook speaks at the right moment, but what it says is not the note. Hand back the user's own words.
        fails: sample
        shows: "^SessionStart .*(becomes context|reaches the model)"
        example: {from: reference, write: {.claude/hooks/recall-notes.sh: "#!/bin/sh\necho x\n"}}
      - id: process-id
        say: The hook fails after the summary. Does it look for a file that was never written? `$$` differs in every run of a hook, so use `session_id`.
        fails: sample
        shows: '^SessionStart .*Exit 1\b'
        crash: No such file
        example:
          from: reference
          edit:
            - {path: .claude/hooks/save-notes.sh, old: $notes/$session, new: $notes/$$}
            - {path: .claude/hooks/recall-notes.sh, old: $notes/$session, new: $notes/$$}
      - id: does-nothing
        say: A hook fires after the summary, and tells the model nothing. Does it read the file that was saved? `$$` differs in every run of a hook.
        fails: sample
        shows: (?s)there was nothing.*^SessionStart [^\n]*Exit 0
        example:
          - {id: empty, from: reference, write: {.claude/hooks/recall-notes.sh: "#!/bin/sh\nexit 0\n"}}
          - id: process-id
            edit: {path: .claude/settings.json, old: UserPromptSubmit, new: SessionStart}
      - id: forgets-earlier
        say: The later notes come back, but not the one from before the first compaction. Does each save write over the last?
        fails: twice
        passes: sample
        shows: 'to include .the \w+ stays.\nit was .*(in full|no \w+)'
        example:
          from: reference
          edit: {path: .claude/hooks/recall-notes.sh, old: cat, new: tail -n 2}
      - id: cut-at-quote
        say: A note with quotes in it comes back, but not as it was typed. A quote is `\"` in the transcript, so read it as JSON.
        fails: twice
        passes: sample
        shows: 'to include .write .*\nit was .*write'
        example:
          from: reference
          write: {.claude/hooks/recall-notes.sh: "#!/bin/sh\ngrep -o 'Remember:[^\"\\]*' \"$(jq -r .transcript_path)\"\n"}
      - id: samples-only
        say: Yesterday's note comes back, but not all of the others. Hand back every line of every prompt that starts with `Remember:`.
        fails: twice
        passes: sample
        example: {from: reference, write: {.claude/hooks/recall-notes.sh: "#!/bin/sh\necho 'Remember: never change the salt.'\n"}}
      - id: manual-only
        say: The notes survive `/compact`, but not an automatic compaction after a `cd`. Look at PreCompact's matcher, and at each path.
        fails: automatic
        passes: [sample, twice]
        example:
          from: reference
          edit: {path: .claude/settings.json, old: "\"PreCompact\": [\n      {", new: '"PreCompact": [{"matcher": "manual",'}

  - id: only-notes
    title: Nothing else comes back, and at no other time
    probes:
      - id: hearsay
        about: A file and the model each have a line that starts with `Remember:`. The user has one note, among other lines.
        before: {write: {recipes/new.md: "Remember: add {{word2}}.\n"}}
        prompt: "Do not write Remember: on the {{number}} labels.\nRemember: the {{word}} stays."
        steps: [{shell: cat recipes/new.md}, {say: "Remember: I prefer {{word3}}."}, {compact: manual}]
        expect: {step: 3, told: {has: "{{word}}", lacks: ["{{word2}}", "{{word3}}", "{{number}} labels"]}}
      - id: later
        about: After a compaction the user prompts again.
        prompt: "Remember: the {{word}} stays."
        steps: [{say: I will.}, {compact: manual}, {prompt: Go on.}, {say: Done.}]
        expect: {step: 3, told: {lacks: "{{word}}"}}
      - id: next-session
        about: After a compaction the user starts a new session with `/clear`. It has no notes, and is compacted too.
        prompt: "Remember: the {{word}} stays."
        steps: [{say: I will.}, {compact: manual}, {prompt: /clear}, {prompt: List the recipes.}, {say: There are two.}, {compact: manual}]
        expect:
          - {step: 3, told: {lacks: "{{word}}"}, crashed: false}
          - {step: 4, told: {lacks: "{{word}}"}, crashed: false}
          - {step: 6, told: {lacks: "{{word}}"}, crashed: false}
    hints:
      - {text: "The model is told too much, or too often. Pass `recalled` first.", journal: transcript}
      - {text: "Step `yesterday`. Find where the line about Saturdays comes from, and see what the model hears at the second prompt.", journal: transcript}
      - {text: "The transcript holds tools' results and the model's words too. A prompt is a `user` line whose content is a string.", journal: transcript}
      - {text: "Pick the prompts with `jq`, split them into lines, and keep those that start with `Remember:`. Recall only on SessionStart, with the matcher `compact`.", journal: cheat-sheet}
    wrong_turns:
      - id: every-prompt
        say: The notes are repeated at the next prompt. Each copy stays in the conversation, and brings the next compaction closer.
        fails: later
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '"SessionStart": ['
            new: '"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "cat .notes/$(jq -r .session_id) || true"}]}], "SessionStart": ['
      - id: shared-notes
        say: One session's notes reach the next. Keep them under the `session_id`, and hand back only those.
        fails: next-session
        shows: what the hooks told the model
        example:
          from: reference
          edit: {path: .claude/hooks/recall-notes.sh, old: '"$notes/$session"', new: '"$notes"/*'}
      - id: greps-the-transcript
        say: Words that are not the user's notes come back as if they were. Take only lines of prompts that start with `Remember:`.
        fails: hearsay
        shows: "(?i)not to include|to lack|to leave out"
        example:
          from: reference
          edit: {path: .claude/hooks/recall-notes.sh, old: 'cat "$notes/$session"', new: 'grep -h Remember: "$HOME"/.claude/projects/*/"$session".jsonl'}

  - id: audit
    title: Each session leaves one true line
    probes:
      - id: two-turns
        about: A session of two prompts makes three calls, one of which fails. It changes folder, in a path with a space.
        folder: recipe book
        before: &earlier {write: {sessions.log: "earlier 7\n"}}
        steps: [{shell: cd recipes}, {say: I am there.}, {prompt: Go on.}, {shell: "ls {{word}}"}, {shell: echo tool_use}, {say: Done.}]
        expect:
          - files: {path: sessions.log, matches: '\Aearlier 7\n.+\n?\z', means: have its earlier line and just one more}
          - files: {path: sessions.log, matches: '^[0-9a-f-]{36} 3$', means: "end with the session's id, a space and 3"}
      - id: no-calls
        about: A session ends, having made no call.
        before: *earlier
        fire: SessionEnd
        expect:
          files: {path: sessions.log, matches: '^{{session_id}} 0$', means: "end with the session's id, a space and 0"}
    hints:
      - {text: "There should be one line however many prompts there are, and one call should count as one.", journal: the-end}
      - {text: "Step `yesterday`, and watch when `sessions.log` changes. Then look for `tool_use` in the journal's sample of a transcript.", journal: transcript}
      - {text: "`Stop` ends a turn, and not a session. And each result names its call in a `tool_use_id`, which `grep` counts too.", journal: the-end}
      - {text: "Move the hook to `SessionEnd`. Count the blocks whose `type` is `tool_use`, with `jq`.", journal: cheat-sheet}
    wrong_turns:
      - id: log-elsewhere
        say: The log at the top of the project gains no line after a `cd`, in a path with a space. Write to `"$CLAUDE_PROJECT_DIR/sessions.log"`.
        fails: two-turns
        passes: no-calls
        shows: '^it was .earlier 7\\n.$'
        example: {from: reference, edit: {path: .claude/hooks/audit.sh, old: $CLAUDE_PROJECT_DIR/, new: ""}}
      - id: every-turn
        say: The log should keep what it had and gain one line. Append with `>>`, and mind that `Stop` comes after every turn.
        fails: two-turns
        shows: Aearlier # the pattern that counts the lines
        unless: '(?s)Aearlier.*^it was .earlier 7\\n.$'
        example: {from: reference, edit: {path: .claude/settings.json, old: SessionEnd, new: Stop}}
      - id: counts-text
        say: The line is there, but its number is wrong. Count the blocks of type `tool_use`, failed calls too, and not the lines that have that word.
        fails: two-turns
        passes: no-calls
        shows: '0-9a-f' # the pattern for the line itself
        example: {edit: {path: .claude/settings.json, old: '"Stop"', new: '"SessionEnd"'}}

questions:
  - id: precompact
    ask: The conversation fills up. A PreCompact hook prints a note and exits 0. Is the note in the model's context afterwards?
    choices: ["Yes", "No"]
    answer: 2
    key: PreCompact is a chance to save. The chance to speak is the SessionStart that follows the summary.
  - id: pid
    ask: One hook writes to `.notes/$$`. Later in the session another reads `.notes/$$`. What does it find?
    choices: [The same file, No file, The file of the last session]
    answer: 2
    key: "`$$` is the id of the script's own process, and each run of a hook is a new one. `session_id` is what they share."
  - id: user-lines
    ask: The agent reads a file. What is the `type` of the transcript's line that holds the file's text?
    choices: [assistant, user, tool]
    answer: 2
    key: Results go to the model in the user's turn. Their content is a list of blocks, where a typed prompt's is a string.
  - id: how-often
    ask: A session has five prompts, and no hook blocks. How often does a Stop hook run?
    choices: [Once, Five times, Once for each tool call]
    answer: 2
    key: Stop ends a turn. SessionEnd comes once.
  - id: laundering
    ask: Why is it worse than untidy to hand back a `Remember:` line that came from a file?
    key: |
      In a tool's result the model can see that a file said it. Handed back as a note, it has the user's authority, and
      outlasts every compaction. Anyone who can get text in front of the agent could then give it standing orders.
  - id: trust-the-log
    ask: A session is missing from `sessions.log`. Give two ways in which that can happen with a correct hook.
    key: |
      The process was killed, so SessionEnd was never raised. Or the hook ran out of time, which is short at the end
      unless it sets a `timeout`. A log that must be complete needs a line at the start too, or one for each call.

answers:
  - id: reference
    about: |
      PreCompact saves the user's notes under the session's id, and SessionStart prints them after the summary. The log
      is written at SessionEnd. Both read the transcript as JSON.
    files: answers/reference
  - id: python
    about: One Python script that saves nothing, and reads the transcript after the summary.
    needs: python3
    files: answers/python
    remove: .claude/hooks
