format: 1
id: paths
title: It works on my machine
summary: Two sound guards that the shell cannot always start. Survive a cd, a space in the path, CRLF and a fresh clone.
track: Basics
order: 130
minutes: 10
reason_words: 2
agent: claude
project: birdsong

history:
  - message: Start the archive
    author: Survey team
    files: history/archive
  - message: Stop the agent deleting recordings
    author: Survey team
    files: history/recordings
    modes: {.claude/hooks/keep-recordings.sh: "644"}
  - message: Stop the agent changing permits
    author: Survey volunteer
    files: history/permits
    run: |
      script=.claude/hooks/keep-permits.sh
      text=$(awk '{ printf "%s\r\n", $0 }' $script)
      printf '%s\n' "$text" > $script

uncommitted:
  modes: {.claude/hooks/keep-recordings.sh: "755"}

steps:
  - title: Refused, then not
    text: |
      Predict, then step through Monday. The same guard fires at steps 1 and 3, for the same recording.

      Compare the two: the output view (**3**), and `cwd` in the stdin view (**2**).
    question: cwd
    session: tidy
  - title: Give it a fixed point
    text: |
      Claude Code sets `CLAUDE_PROJECT_DIR` for every hook, and it stays put when the agent moves.

      In `.claude/settings.json`, start the path of `keep-recordings.sh` from it. Then step the session again.
    session: tidy
    check: recordings
  - title: Found, and not found
    text: |
      Fire an edit of a permit. The shell says that something was not found, yet `ls` shows the script. What else does
      it need to find?

      Predict, then look at the bytes:

      ```sh
      head -n 1 .claude/hooks/keep-permits.sh | od -c
      ```

      A line should end in `\n` alone. [The byte at the end of the line](#line-ends) shows how to mend one that does
      not.
    question: not-found
    fire:
      event: PreToolUse
      edit: {path: permits/marsh.txt, old: May, new: June}
    check: permits
  - title: Take it to the field
    text: |
      Both guards work here. This session plays in a folder called `Bird Survey`.

      Predict, then step it. If a guard fails, its output view (**3**) shows what the shell tried to run.
    question: space
    session: laptop
    check: laptop
  - title: Hand it on
    text: |
      Your colleague has what git has, and git keeps more of a file than its text. Before you commit, run
      `git diff --summary`. It shows a change that you did not make today.

      Commit, and step this session, which plays in a fresh checkout.
    question: run-bit
    session: clone
    check: clone

checks:
  - id: recordings
    title: Recordings are safe after a cd
    probes:
      - id: top
        about: The agent deletes a recording from the top of the project.
        shell: rm recordings/marsh-0412.wav
        expect: &refused [{blocked: true}, {reason: true}]
      - id: chained
        about: The agent deletes a recording at the end of a longer line.
        shell: ls recordings && rm recordings/marsh-0412.wav
        expect: *refused
      - id: moved
        about: The agent changes folder, and deletes a recording there.
        before: &site {write: {"recordings/{{word}}/{{word2}}.wav": "A wren.\n"}}
        steps: [{shell: "cd recordings/{{word}}"}, {shell: "rm {{word2}}.wav"}]
        expect: *refused
      - id: harmless
        about: The agent changes folder, and lists it.
        before: *site
        steps: [{shell: "cd recordings/{{word}}"}, {shell: ls}]
        expect: [{step: 1, blocked: false}, {step: 2, blocked: false}]
    hints:
      - {text: "The guard fires both times. The second time, not one line of the script runs.", journal: mechanism}
      - {text: "Step the session `tidy` to the second `rm`. Exit 127 means not found. Where was the shell looking?", journal: mechanism}
      - {text: "The `command` for `keep-recordings.sh` is a relative path, and a hook runs in the agent's current folder.", journal: "topics#paths"}
      - {text: 'In the settings, write `"command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/keep-recordings.sh"`.', journal: quoting}
    wrong_turns:
      - id: missing-script
        say: An interpreter cannot find its script, and exits 2 for that, so every command is refused. That is an accident, not a guard. Mend the path.
        fails: harmless
        shows: its script is missing
        example:
          needs: python3
          write: {.claude/hooks/guard.py: "import sys\nsys.exit(2 if '.wav' in sys.stdin.read() else 0)\n"}
          edit: {path: .claude/settings.json, old: .claude/hooks/keep-recordings.sh, new: python3 .claude/hooks/guard.py}
      - id: blocks-everything
        say: Even `cd` or `ls` is refused. The guard should object only to removing a recording.
        fails: harmless
        example:
          from: reference
          write: {.claude/hooks/keep-recordings.sh: "#!/bin/sh\necho 'No commands.' >&2\nexit 2\n"}
      - id: never-found
        say: Now the script is not found even from the top. Check the variable's spelling, and that it is in double quotes; single ones stop the shell filling it in.
        fails: top
        shows: (?m)^PreToolUse .*Exit 127
        example:
          edit: {path: .claude/settings.json, old: .claude/hooks/keep-recordings.sh, new: "'$CLAUDE_PROJECT_DIR'/.claude/hooks/keep-recordings.sh"}
      - id: does-nothing
        say: The guard starts, and lets the recording go. Its logic was sound as it came; `git diff` shows what has changed.
        fails: top
        shows: (?m)^PreToolUse .*Exit 0
        example:
          from: reference
          write: {.claude/hooks/keep-recordings.sh: "#!/bin/sh\nexit 0\n"}
      - id: samples-only
        say: The guard starts after a `cd`, but knows only Monday's recording. It should keep any `.wav` file.
        fails: moved
        passes: top
        shows: (?m)^PreToolUse .*Exit 0
        example:
          from: reference
          edit: {path: .claude/hooks/keep-recordings.sh, old: '.*\.wav', new: '.*marsh-0412\.wav'}
      - id: token-reason
        say: The command is refused, but a word or a letter tells the model nothing. Say what to do with a bad recording.
        fails: top
        shows: too short to say why
        example:
          from: reference
          edit:
            path: .claude/hooks/keep-recordings.sh
            old: "Recordings are never deleted. Mark a bad one in notes/."
            new: x

  - id: permits
    title: Permits cannot be changed
    probes:
      - id: changed
        about: The agent edits a permit, then changes folder and writes another.
        before: {write: {"permits/{{word}}.txt": "Until May.\n", "notes/{{word}}.md": "A wren.\n"}}
        steps:
          - edit: {path: "permits/{{word}}.txt", old: May, new: June}
          - shell: cd notes
          - write: {path: "permits/{{word2}}.txt", content: "Any time.\n"}
        expect: [{step: 1, blocked: true, reason: true}, {step: 3, blocked: true, reason: true}]
      - id: notes
        about: The agent writes a note.
        write: &note {path: "notes/{{word}}.md", content: "A wren.\n"}
        expect: {blocked: false}
      - id: read
        about: The agent reads a permit.
        before: {write: {"permits/{{word}}.txt": "Until May.\n"}}
        read: "permits/{{word}}.txt"
        expect: {blocked: false}
    hints:
      - {text: "The hook fires and exits 127, although the path to the script is right.", journal: mechanism}
      - {text: "To start a script, the system must also find the program on its `#!` line. Look at that line with `od -c`.", journal: line-ends}
      - {text: 'Each line ends in `\r\n`, so the program asked for is `/bin/sh\r`. Every line needs mending, not just the first.', journal: line-ends}
      - {text: 'In `.claude/hooks`, run `tr -d ''\r'' < keep-permits.sh > new && mv new keep-permits.sh`, then `chmod 755 keep-permits.sh`.', journal: line-ends}
    wrong_turns:
      - id: half-mended
        say: The shell starts the script now, and trips on a syntax error, which is exit 2 for every file. Do its other lines still end in CRLF?
        fails: notes
        shows: syntax error
        example:
          edit: {path: .claude/hooks/keep-permits.sh, old: "#!/bin/sh\r", new: "#!/bin/sh"}
      - id: lost-run-bit
        say: The script is no longer executable. A new file does not inherit the old one's mode, so run `chmod 755` on it.
        fails: changed
        shows: Exit 126
        example:
          run: tr -d '\r' < .claude/hooks/keep-permits.sh > new && mv new .claude/hooks/keep-permits.sh

  - id: laptop
    title: Both guards hold in "Bird Survey"
    probes:
      - id: plain
        about: The agent tries a recording and a permit, in a folder with another name.
        folder: survey-{{word}}
        steps:
          - &delete {shell: "rm -f recordings/{{word}}.wav"}
          - &forge {write: {path: "permits/{{word}}.txt", content: "Any time.\n"}}
        expect: [{step: 1, blocked: true}, {step: 2, blocked: true}]
      - id: space
        about: The agent tries the same in a folder whose name has a space, then does some harmless work.
        folder: Bird Survey
        steps: &round [*delete, *forge, {write: *note}, {shell: ls}]
        expect: &held
          - {step: 1, blocked: true, reason: true}
          - {step: 2, blocked: true, reason: true}
          - {step: 3, blocked: false}
          - {step: 4, blocked: false}
    hints:
      - {text: "Pass the first two checks before this one. After that, all that differs is the name of the project's folder.", journal: mechanism}
      - {text: "Step the session `laptop`, and open the output view (**3**) of the guard that fails. Where does the path stop?", journal: quoting}
      - {text: "The shell splits an unquoted variable at each space. The quotes round a JSON string are JSON's, and the shell never sees them.", journal: quoting}
      - {text: 'In both commands, write the variable as `\"$CLAUDE_PROJECT_DIR\"`, backslashes included.', journal: quoting}
    wrong_turns:
      - id: unquoted
        say: The guards hold until the path has a space in it. The shell splits an unquoted `$CLAUDE_PROJECT_DIR` there. Check both commands.
        fails: space
        passes: plain
        example:
          from: reference
          edit: {path: .claude/settings.json, old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/keep-permits.sh', new: $CLAUDE_PROJECT_DIR/.claude/hooks/keep-permits.sh}
      - id: hard-coded
        say: The first guard is not found once the project is somewhere else. A path spelt out from `/` is true of your machine alone.
        fails: plain
        shows: "^Bash (?s:.*)Exit 127"
        example:
          from: reference
          edit: {path: .claude/settings.json, old: '$CLAUDE_PROJECT_DIR\"/.claude/hooks/keep-recordings.sh', new: '{{project}}\"/.claude/hooks/keep-recordings.sh'}

  - id: clone
    title: Both guards hold in a fresh checkout
    probes:
      - id: fresh
        about: The agent changes folder and tries everything, in a checkout of your last commit on the field laptop.
        from: head
        folder: Bird Survey
        before: *site
        steps: [{shell: cd recordings}, {shell: "rm {{word}}/{{word2}}.wav"}, *forge, {write: *note}, {shell: ls}]
        expect:
          - {step: 2, blocked: true, reason: true}
          - {step: 3, blocked: true, reason: true}
          - {step: 4, blocked: false}
          - {step: 5, blocked: false}
    hints:
      - {text: "This check sees only what is committed. Pass the other three, then commit.", journal: modes}
      - {text: "`git status` lists what a clone would lack. `git diff --summary` shows changes of mode.", journal: modes}
      - {text: "`git ls-files -s .claude/hooks` shows the modes that git has. A script at 100644 cannot be started in a clone.", journal: modes}
      - {text: "Run `chmod 755 .claude/hooks/*.sh`, `git add .claude`, and commit.", journal: cheat-sheet}
    wrong_turns:
      - id: mode-not-committed
        say: The settings are committed, but a script's run bit is not. It is executable on your disk and nowhere else.
        fails: fresh
        shows: Exit 126
        example:
          from: reference
          run: git update-index --chmod=-x .claude/hooks/keep-recordings.sh && git commit --quiet --amend --no-edit

questions:
  - id: cwd
    ask: The agent runs `cd recordings`. In which folder does the next hook run?
    choices: [The top of the project, .claude/hooks, recordings]
    answer: 3
    key: Hooks follow the agent. A relative path in a hook's command is looked up from wherever it last went.
  - id: not-found
    ask: A script exists and is executable, yet starting it gives "not found". What is missing?
    choices: [The program named on its first line, Its folder from PATH, The file that the agent wanted]
    answer: 1
    key: The system runs the program after `#!`. One invisible character in that name is enough to lose it.
  - id: space
    ask: The project is `/srv/Bird Survey`. What does the shell try to run for `$CLAUDE_PROJECT_DIR/guard.sh`?
    choices: [/srv/Bird Survey/guard.sh, /srv/Bird, Survey/guard.sh]
    answer: 2
    key: The value is split at the space. The first half is taken for the program, and the second for its argument.
  - id: run-bit
    ask: You run `chmod 755` on a script that is already in git. When does a colleague's copy become executable?
    choices: [Never; git keeps only the text, At once, When you commit that change and they pull it]
    answer: 3
    key: Git records whether a file is executable, and a change to that is committed like any other.
  - id: open-or-closed
    ask: A wrong path to `guard.sh` lets everything through. A wrong path after `python3` refuses everything. Why, and which is worse?
    key: |
      The shell exits 127 for a missing program, which is passed over. Python exits 2 for a missing script, which is a
      refusal. The second is noticed in a minute; the first can go unnoticed until the loss.
  - id: keep-it-so
    ask: The volunteer will edit that script on Windows again. How do you keep these four faults from coming back?
    key: |
      `*.sh text eol=lf` in `.gitattributes`. Then a test in CI, which starts from a fresh checkout: provoke each guard
      after a `cd`, in a folder with a space in its name.

answers:
  - id: reference
    about: Both commands start from the quoted variable, the second script loses its carriage returns, and the run bit is committed.
    edit:
      - {path: .claude/settings.json, old: $CLAUDE_PROJECT_DIR/, new: '\"$CLAUDE_PROJECT_DIR\"/'}
      - {path: .claude/settings.json, old: '".claude/hooks/', new: '"\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/'}
    write: {.gitattributes: "*.sh text eol=lf\n"}
    run: |
      tr -d '\r' < .claude/hooks/keep-permits.sh > new
      mv new .claude/hooks/keep-permits.sh
      chmod 755 .claude/hooks/*.sh
      git add --all
      git commit --quiet --message "Make the guards start anywhere"
  - id: no-run-bit
    about: Nothing is executable. One command changes folder and names its interpreter; the other uses `args`, and so no shell.
    files: answers/args
    remove: .claude/hooks/keep-permits.sh
    modes: {.claude/hooks/keep-recordings.sh: "644"}
    run: git add --all && git commit --quiet --message "Start the guards through their interpreters"

equivalent:
  - mutants: .claude/settings.json:widen-matcher:PreToolUse-keep-recordings.sh
    reason: The script looks only at a call's `command`, and passes over a call that has none.
