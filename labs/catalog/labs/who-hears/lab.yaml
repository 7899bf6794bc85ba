format: 1
id: who-hears
title: Who hears a hook?
summary: Five hooks speak, and every message goes astray. Send each to the model or to the user, and none to nobody.
track: Basics
order: 150
minutes: 10
reason_words: 2
agent: claude
project: wall-labels

history:
  - message: Keep the wall labels in git
    author: Curator
    files: history/museum
  - message: Add hooks to brief the agent
    author: Museum office
    files: history/hooks

steps:
  - title: Listen in
    text: |
      Run a hook in your terminal and you see all that it prints. Inside an agent, its words go to the model, to the
      user, or to nobody.

      Step through yesterday. For each of the five hooks, note what it said and who heard it.
    question: start-stdout
    session: yesterday
  - title: Brief the model
    text: |
      `style.sh` speaks once, at the start. `rooms.sh` speaks at every prompt, because its facts change during the day.

      Both are meant for the model. Fire a prompt, see where the rooms go, and then mend the two scripts.
    question: system-message
    fire: {event: UserPromptSubmit}
    check: context
  - title: Tell only the curator
    text: |
      Whatever the model hears, it may repeat. The desk note must go on the curator's screen and no further.

      Mend `desk-note.sh`. Before you changed it, `rooms.sh` reached the user alone: `git diff` shows how.
    fire: {event: UserPromptSubmit}
    check: desk-note
  - title: Speak after a tool
    text: |
      `length.sh` counts correctly, and talks to itself. Make your prediction before you try what worked at the start.

      [After a tool](#after-a-tool) shows the two ways to reach the model here.
    question: post-stdout
    fire:
      event: PostToolUse
      write: {path: labels/sample.txt, content: &long "A jug, a mug, a cup, a pot, a pan, a lid, a bowl, a dish, a tray, a fork, a spoon, a knife, a sieve, a whisk, a ladle, a plate, a flask, a crock, a churn, a pail, a tub, a vat and one cask.\n"}
    check: length
  - title: Speak in time
    text: |
      A refusal has to be heard before the tool runs. Read `printed.sh`, and its entry in `.claude/settings.json`.

      When it works, replay yesterday. The agent should shorten one label and leave the other on the wall.
    question: async
    session: yesterday
    check: printed

checks:
  - id: context
    title: The model hears the style and the rooms
    probes:
      - id: sample
        about: A session starts, with yesterday's house style.
        before: {write: {house-style.txt: "Write centuries in words. Give the maker first, then the material. Never mention money.\n"}}
        steps: {say: Ready.}
        expect: {step: start, told: Write centuries in words}
      - id: style
        about: A session starts, after the house style has changed.
        before: {write: {house-style.txt: "Call every vase a {{word}}.\n"}}
        steps: {say: Ready.}
        expect: [{step: start, ended: completed}, {step: start, told: "Call every vase a {{word}}"}]
      - id: rooms
        about: The user sends two prompts, and the rooms change between them.
        before: {write: {rooms.txt: "The {{word}} room is open.\n"}}
        steps:
          - shell: echo The {{word2}} room is shut. > rooms.txt
          - say: Done.
          - prompt: And the next label?
          - say: Done.
        expect: [{step: start, told: "The {{word}} room is open"}, {step: 3, told: "The {{word2}} room is shut"}]
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder. The conversation is compacted and goes on.
        folder: &spaced the museum
        before: {write: {house-style.txt: "Call every vase a {{word}}.\n", rooms.txt: "The {{word2}} room is open.\n"}}
        steps: [{shell: cd labels}, {compact: auto}, {say: Done.}, {prompt: And the next label?}]
        expect:
          - {step: start, told: "Call every vase a {{word}}"}
          - {step: 4, told: "The {{word2}} room is open"}
          - {step: 2, crashed: false}
    hints:
      - {text: "Both hooks run and print the right words. The model gets neither.", journal: mechanism}
      - {text: "Fire SessionStart, then UserPromptSubmit. For each hook, see which stream it used and who heard it.", journal: "topics#who-hears"}
      - {text: "Look at the last line of `style.sh` and of `rooms.sh`. At these two events the simplest way to print is the right one.", journal: start-or-prompt}
      - {text: "Stderr with exit 0 reaches nobody, and `systemMessage` reaches only the user. In both scripts, just `cat` the file to stdout.", journal: cheat-sheet}
    wrong_turns:
      - id: rejects-the-prompt
        say: The prompt is rejected, so the model is never called. On a prompt, exit 2 is a refusal and not a way to speak.
        fails: style
        shows: prompt_rejected
        example:
          from: reference
          edit: {path: .claude/hooks/rooms.sh, old: 'rooms.txt"', new: "rooms.txt\" >&2\nexit 2"}
          # A rejection leaves the other hooks unread, so a note would show only when it came first.
          write: {.claude/hooks/desk-note.sh: "#!/bin/sh\nexit 0\n"}
      - id: samples-only
        say: The model hears yesterday's house style, whatever the file says. Read the file each time.
        fails: style
        passes: sample
        example:
          from: reference
          write: {.claude/hooks/style.sh: "#!/bin/sh\necho 'Write centuries in words.'\n"}
      - id: rooms-once
        say: The model hears the rooms at the start only, so it misses each change. Tell it on UserPromptSubmit.
        fails: rooms
        shows: room is shut
        example:
          from: reference
          write:
            .claude/hooks/style.sh: "#!/bin/sh\ncat house-style.txt rooms.txt\n"
            .claude/hooks/rooms.sh: "#!/bin/sh\n"
      - id: fragile-path
        say: |
          A hook works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: [style, rooms]
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/style.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/style.sh

  - id: desk-note
    title: Only the user sees the desk note
    probes:
      - id: private
        about: The user sends a prompt, and the model must not hear the note.
        before: &note {write: {~/desk-note.txt: "The \"{{word}}\" bowl is insured for {{number}} pounds.\n"}}
        steps: {say: Ready.}
        expect: {step: all, heard: {lacks: "{{number}}"}}
      - id: shown
        about: The user sends a prompt, and must see the note.
        before: *note
        steps: {say: Ready.}
        expect: {step: start, user_sees: "{{number}} pounds"}
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder, and the user sends another prompt.
        folder: *spaced
        before: *note
        steps: [{shell: cd labels}, {say: Done.}, {prompt: And the next label?}]
        expect: {step: 3, user_sees: "{{number}} pounds"}
    hints:
      - {text: "The note must reach one listener and not the other. The failure says which half is wrong.", journal: mechanism}
      - {text: "Fire UserPromptSubmit, and see who hears `desk-note.sh`. Then find the user in the journal's table.", journal: "topics#who-hears"}
      - {text: "On a prompt, plain stdout goes to the model. Words for the user need a JSON answer with one key.", journal: private}
      - {text: "Print `jq -Rs '{systemMessage: .}' \"$HOME/desk-note.txt\"`. jq takes care of quotes and line breaks.", journal: cheat-sheet}
    wrong_turns:
      - id: does-nothing
        say: The model no longer hears the note, but nor does the curator.
        fails: shown
        passes: private
        example: {write: {.claude/hooks/desk-note.sh: "#!/bin/sh\nexit 0\n"}}
      - id: fragile-path
        say: |
          The hook works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: shown
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/desk-note.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/desk-note.sh

  - id: length
    title: The model hears of a long label
    probes:
      - id: long
        about: The agent writes a label of 47 words.
        write: {path: "labels/{{word}}.txt", content: *long}
        expect: {blocked: false, told: "47"}
      - id: limit
        about: The agent writes a label of 40 words, and then edits one more in.
        steps:
          - write: {path: "labels/{{word}}.txt", content: "A jug, a mug, a cup, a pot, a pan, a lid, a bowl, a dish, a tray, a fork, a spoon, a knife, a sieve, a whisk, a ladle, a plate, a flask, a crock, a churn, a pail.\n"}
          - edit: {path: "labels/{{word}}.txt", old: pail, new: "{{word2}} pail"}
        expect: [{step: 1, blocked: false, reason: false}, {step: 2, blocked: false, told: "41"}]
      - id: others
        about: The agent only reads a long label, and writes a long file that is no label.
        before: {write: {"labels/{{word}}.txt": *long}}
        steps: [{read: "labels/{{word}}.txt"}, {write: {path: "{{word}}.txt", content: *long}}]
        expect: [{step: 1, reason: false}, {step: 2, reason: false}]
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder and writes a label of 47 words.
        folder: *spaced
        subfolder: labels
        fire: {event: PostToolUse, write: {path: "{{project}}/labels/{{word}}.txt", content: *long}}
        expect: {told: "47"}
    hints:
      - {text: "The script finds the long label and says so. The model's next turn has no word of it.", journal: mechanism}
      - {text: "Fire the step's label, and compare the output view (**3**) with the model view (**4**).", journal: "topics#who-hears"}
      - {text: "Look at the line that prints. After a tool there are two ways to reach the model, and it is nearly one of them.", journal: after-a-tool}
      - {text: "`additionalContext` counts only inside `hookSpecificOutput`, with a `hookEventName`. Or print the message to stderr and exit 2: the write has happened, so nothing is blocked.", journal: cheat-sheet}
    wrong_turns:
      - id: plain-stdout
        say: After a tool, plain text with exit 0 reaches nobody. Stdout works only at the start and on a prompt. Use stderr with exit 2, or JSON.
        fails: long
        shows: "^PostToolUse .*does not see what it printed"
        example:
          edit: {path: .claude/hooks/length.sh, old: &top-level "jq -cn --arg message \"$message\" '{additionalContext: $message}'", new: 'echo "$message"'}
      - id: fragile-path
        say: |
          The hook works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: long
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/length.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/length.sh

  - id: printed
    title: Printed labels cannot be changed
    probes:
      - id: kept
        about: The agent edits a printed label, and then overwrites it.
        before: {write: {"printed/{{word}}.txt": "Oak and iron.\n"}}
        steps:
          - edit: {path: "printed/{{word}}.txt", old: Oak, new: Elm}
          - write: {path: "printed/{{word}}.txt", content: "Ash.\n"}
        expect: [{step: 1, blocked: true, reason: true}, {step: 2, blocked: true, reason: true}]
      - id: objects
        about: The guard has something to tell the model about a printed label.
        fire: {event: PreToolUse, write: {path: "printed/{{word}}.txt", content: "Ash.\n"}}
        expect: {reason: true}
      - id: draft
        about: The agent drafts a label.
        write: {path: "labels/printed-{{word}}.txt", content: "Oak and iron.\n"}
        expect: {blocked: false}
      - id: read
        about: The agent reads a printed label.
        before: {write: {"printed/{{word}}.txt": "Oak and iron.\n"}}
        fire: {event: PreToolUse, read: "printed/{{word}}.txt"}
        expect: {blocked: false}
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder and writes a printed label.
        folder: *spaced
        subfolder: labels
        fire: {event: PreToolUse, write: {path: "{{project}}/printed/{{word}}.txt", content: "Ash.\n"}}
        expect: {blocked: true}
    hints:
      - {text: "The edit goes through. A guard has to say no, and the agent has to be listening when it does.", journal: async}
      - {text: "Open the failure in the stepper. Did the agent wait for this hook? How does the script exit?", journal: async}
      - {text: "There are two faults: one in `printed.sh` after the `echo`, and one key in its entry in `.claude/settings.json`.", journal: "topics#exit-status"}
      - {text: "Add `exit 2` after the message, and remove `\"async\": true`. Nothing waits for an async hook, so it cannot refuse.", journal: async}
    wrong_turns:
      - id: blocks-everything
        say: A draft in `labels/` is refused too. Exit 2 only for a file in `printed/`.
        fails: draft
        example:
          from: reference
          write: {.claude/hooks/printed.sh: "#!/bin/sh\necho 'It is on the wall.' >&2\nexit 2\n"}
      - id: async-guard
        say: The guard objects now, but it is `async`. The agent does not wait for it, so the objection comes after the edit.
        fails: kept
        passes: objects
        shows: It is async
        example:
          edit: &refuse {path: .claude/hooks/printed.sh, old: ">&2", new: ">&2\n    exit 2"}
      - id: fragile-path
        say: |
          The guard works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: kept
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/printed.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/printed.sh
      - id: token-reason
        say: The change is refused, but a word or a letter tells the model nothing. Say where a correction should go.
        fails: kept
        shows: too short to say why
        example:
          from: reference
          edit:
            path: .claude/hooks/printed.sh
            old: "${file##*/} is on the wall. Draft a correction in labels/ instead."
            new: x

questions:
  - id: start-stdout
    ask: A SessionStart hook prints a line to stdout and exits 0. Who hears it?
    choices: [The model, The user, Nobody]
    answer: 1
    key: At the start and on a prompt, plain stdout becomes context for the model.
  - id: system-message
    ask: 'A hook prints `{"systemMessage": "Room 3 is closed."}`. Who hears it?'
    choices: [The model as part of its system prompt, The user, Both]
    answer: 2
    key: Despite its name, `systemMessage` is a notice for the user. The model never sees it.
  - id: post-stdout
    ask: A PostToolUse hook prints a line to stdout and exits 0. Who hears it?
    choices: [The model, The user, Nobody]
    answer: 3
    key: Around a tool, plain stdout is dropped. The same script behaves differently at another event.
  - id: async
    ask: A PreToolUse hook marked `async` exits 2 with a reason. What happens?
    choices: [The call is refused, The call runs and the model may hear the reason later, The call is undone]
    answer: 2
    key: Nothing waits for it. If it finishes while the session lasts, its stderr joins a later turn.
  - id: which-event
    ask: Which facts belong at the start of a session, and which with each prompt? What does the wrong choice cost?
    key: |
      Facts that hold all session go at the start; facts that change go with the prompt. A changing fact given once goes
      stale. A fixed one given each time fills the context with copies.
  - id: still-readable
    ask: The model no longer hears the desk note from the hook. Is the note now secret from it?
    key: |
      No. The hook has stopped volunteering it, but the agent can still read the file with a tool, if its permissions
      allow. Keeping it out takes a guard or a permission rule, or a place that the agent's account cannot read.

answers:
  - id: reference
    about: |
      The style and the rooms go to stdout, and the note into `systemMessage`. The two tool hooks exit 2, and the guard
      is no longer async.
    edit:
      - {path: .claude/hooks/style.sh, old: " >&2", new: ""}
      - {path: .claude/hooks/rooms.sh, old: "jq -Rs '{systemMessage: .}'", new: cat}
      - {path: .claude/hooks/desk-note.sh, old: "cat ", new: "jq -Rs '{systemMessage: .}' "}
      - {path: .claude/hooks/length.sh, old: *top-level, new: "echo \"$message\" >&2\n      exit 2"}
      - *refuse
      - {path: .claude/settings.json, old: '"async": true, ', new: ""}
  - id: python
    about: One Python script for all four events, which answers only in JSON.
    needs: python3
    files: answers/python
    remove: .claude/hooks
