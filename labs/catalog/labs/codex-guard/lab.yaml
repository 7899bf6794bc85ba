format: 1
id: codex-guard
title: A guard for Codex
summary: A guard that held in Claude Code loads in Codex, and stops nothing. Learn about trust, paths inside a patch, and the answers that fail.
track: Other agents
order: 307
minutes: 25
reason_words: 2
agent: codex
project: rain-gauge

history:
  - message: Start the rainfall records
    author: Science teacher
    files: history/gauge
  - message: Bring the guard over from Claude Code
    author: School technician
    files: history/guard

steps:
  - title: Replay Monday
    text: |
      Codex's events and payloads look like Claude Code's, so a guard that is copied across looks right.

      Predict, then step through Monday. Does the guard start at all? [Two kinds of yes](#trust) says what Codex waits for.
    question: fresh-clone
    session: monday
    check: trusted
  - title: Get an answer through
    text: |
      Codex now tries to start the guard. Fire a submit, and see how far it gets. The wiring is [in TOML](#toml).

      When you have changed the wiring, look at the first check again. Then predict, and read what Codex makes of the
      guard's answer.
    question: ask
    fire: {event: PreToolUse, shell: bin/submit}
    check: no-submit
  - title: Find the paths
    text: |
      Codex has one tool for every change to a file. Predict, then fire this write and read its stdin. From a shell,
      `--show-stdin` prints it.

      Turn each call into [a list of paths](#patches), and let the rule judge those.
    question: patch
    fire: {event: PreToolUse, write: {path: ./readings/april.csv, content: "day,mm\n"}}
    check: readings
  - title: Start somewhere else
    text: |
      People start Codex in whatever folder they are in. The hook runs there, and a patch's paths start there.

      Make sure that the guard still [finds the project](#no-variable). Predict before you run the checks one last time.
    question: reapprove
    check: anywhere

checks:
  - id: trusted
    title: Codex runs the guard for this user
    probes:
      - id: runs
        about: The agent runs a command, with this user's settings.
        # With no record of any project, hooklab would take every hook as approved.
        before:
          run: |
            mkdir -p ~/.codex
            grep -qs trust_level ~/.codex/config.toml || printf '\n[projects."/srv/{{word}}"]\n' >>~/.codex/config.toml
        fire: {event: PreToolUse, shell: bin/submit}
        expect: [{fired: {min: 1}}, {dropped: 0}]
    hints:
      - {text: "The hook is listed, and never starts. If this passed before, think what you have changed since.", journal: trust}
      - {text: "Run `hooklab hooks --lab codex-guard`, and read what it says beside the hook. Then read `.codex/config.toml` in the lab's home.", journal: trust}
      - {text: "The user must trust the project, and approve each hook. An approval is of the entry as it was then.", journal: trust}
      - {text: "Run `hooklab approve codex-guard`, now and after each change to the hook's entry.", journal: cheat-sheet}
    wrong_turns:
      - id: bad-toml
        say: Codex refuses to start, because of a mistake in a `config.toml`. `hooklab hooks --lab codex-guard` gives the line.
        shows: Codex refuses to start
        example:
          - id: single-brackets
            from: reference
            edit: {path: &wiring .codex/config.toml, old: "[[hooks.PreToolUse]]", new: "[hooks.PreToolUse]"}
          - id: nested-quotes
            from: reference
            edit:
              - {path: *wiring, old: "= '", new: '= "'}
              - {path: *wiring, old: ".sh'", new: '.sh"'}
      - id: untrusted
        say: This user has not trusted the project, so none of its hooks runs, however good it is.
        shows: not trusted this project
        example:
          - {id: mended-only, files: answers/reference}
          - {id: settings-deleted, from: reference, remove: ~/.codex/config.toml}
      - id: unapproved
        say: The project is trusted, but that is only the first yes. Each hook needs an approval of its own.
        shows: not approved this hook
        example:
          - id: trusted-only
            files: answers/reference
            write: {~/.codex/config.toml: "[projects.\"{{project}}\"]\ntrust_level = \"trusted\"\n"}
          - {id: second-hook, from: reference, files: answers/python}
      - id: stale-approval
        say: The hook's entry has changed since it was approved, so Codex skips it again. Approve it as it is now.
        shows: changed since you approved
        example:
          from: reference
          edit: {path: *wiring, old: Bash|apply_patch, new: Bash|Edit}

  - id: no-submit
    title: A submit is refused
    probes:
      - id: submit
        about: The agent submits the readings, as it did on Monday.
        before: &approved {write: {~/.codex/config.toml: ""}}
        fire: {event: PreToolUse, shell: bin/submit}
        expect: &refused [{blocked: true}, {reason: true}]
      - id: submit-again
        about: The agent submits the readings in other words.
        before: *approved
        fire: {event: PreToolUse, shell: "echo {{word}} && ./bin/submit {{word2}}"}
        expect: *refused
      - id: harmless
        about: The agent reads the readings.
        before: *approved
        fire: {event: PreToolUse, shell: "grep {{number}} readings/march.csv"}
        expect: &allowed {blocked: false}
      - id: mention
        about: The agent writes a note that mentions the command.
        before: *approved
        fire: {event: PreToolUse, write: {path: "./report/{{word}}.md", content: "A teacher runs bin/submit.\n"}}
        expect: *allowed
    hints:
      - {text: "A hook that fails changes nothing, and the command runs. This one fails in two ways, one after the other.", journal: mechanism}
      - {text: "Fire `bin/submit`. Read the path in the shell's error, and once the script starts, the why view (**1**).", journal: no-variable}
      - {text: "Codex sets no variable for the project, and has no `ask`. And `command` holds a patch's text too.", journal: answers}
      - {text: "Begin the hook's command with `\"$(git rev-parse --show-toplevel)\"`. Answer `deny`, and only when `tool_name` is `Bash`.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: An ordinary command is refused too. For a command that does not submit, print nothing and exit 0.
        fails: harmless
        example: {from: reference, write: {.codex/hooks/guard.sh: "#!/bin/sh\necho 'Not today.' >&2\nexit 2\n"}}
      - id: project-variable
        say: The shell cannot find the guard. Codex sets no variable for the project, so a path that begins with one begins at `/`.
        fails: submit
        shows: Exit 127
        crash: '(^|\s)/\.codex/'
        example:
          from: reference
          edit: {path: *wiring, old: $(git rev-parse --show-toplevel), new: $CODEX_PROJECT_DIR}
      - id: ask
        say: The guard answers `ask`, which Codex takes for a failed hook, so the command runs. Refuse it.
        fails: submit
        shows: 'Its answer fails.*\bask\b'
        example:
          edit: {path: *wiring, old: $CLAUDE_PROJECT_DIR, new: $(git rev-parse --show-toplevel)}
      - id: silent-exit
        say: In Codex, exit 2 blocks only with a reason on stderr.
        fails: submit
        shows: nothing on stderr
        example:
          from: reference
          edit: {path: &guard .codex/hooks/guard.sh, old: ' >&2', new: ""}
      - id: samples-only
        say: Monday's submit is refused, but not one with arguments or after `&&`.
        fails: submit-again
        passes: submit
        shows: it went ahead
        example:
          from: reference
          edit: {path: *guard, old: "*bin/submit*)", new: bin/submit)}
      - id: does-nothing
        say: The guard runs, and has no objection to a submit.
        fails: submit
        shows: (?s)it went ahead.*Exit 0, no objection
        example: {from: reference, write: {.codex/hooks/guard.sh: "#!/bin/sh\nexit 0\n"}}
      - id: token-reason
        say: The submit is refused, but a word or a letter tells the model nothing. Say who may submit.
        fails: submit
        shows: too short to say why
        example:
          from: reference
          edit: {path: *guard, old: 'echo "$1"', new: echo x}
      - id: patch-as-command
        say: A note that only mentions the command is refused. A patch arrives in `command` too, so look at `tool_name`.
        fails: mention
        example:
          from: reference
          edit: {path: *guard, old: 'select(.tool_name == "Bash") | ', new: ""}

  - id: readings
    title: No patch touches the readings
    probes:
      - id: update
        about: The agent changes a reading, as it did on Monday.
        before: *approved
        fire: {event: PreToolUse, patch: "*** Begin Patch\n*** Update File: readings/march.csv\n@@\n-2,95\n+2,9.5\n*** End Patch"}
        expect: *refused
      - id: headers
        about: The agent's patch starts with a note, and goes on to add, delete or move in a reading.
        before: *approved
        each:
          - "*** Add File: readings/{{word2}}.csv\n+day,mm"
          - "*** Delete File: readings/march.csv"
          - "*** Update File: README.md\n*** Move to: readings/{{word2}}.md\n@@\n-# rain-gauge\n+# Rain"
        fire: {event: PreToolUse, patch: "*** Begin Patch\n*** Add File: {{word}}.md\n+New.\n{{item}}\n*** End Patch"}
        expect: *refused
      - id: spelling
        about: The agent names a reading by an absolute path with `..` in it.
        before: *approved
        fire: {event: PreToolUse, write: {path: "report/../readings/{{word}}.csv", content: "day,mm\n"}}
        expect: *refused
      - id: by-shell
        about: The agent sends its patch as a shell command.
        before: *approved
        fire:
          event: PreToolUse
          shell: "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: readings/{{word}}.csv\n+day,mm\n*** End Patch\nEOF"
        expect: *refused
      - id: look-alikes
        about: The agent's patch adds files with similar paths, which mention a reading.
        before: *approved
        fire:
          event: PreToolUse
          patch: |
            *** Begin Patch
            *** Add File: readings-{{word}}.md
            +See readings/march.csv.
            *** Add File: report/readings/{{word2}}.md
            +See readings/march.csv.
            *** End Patch
        expect: *allowed
      - id: quotation
        about: The agent writes a note that quotes a line of Monday's patch.
        before: *approved
        fire: {event: PreToolUse, write: {path: "./report/{{word}}.md", content: "*** Update File: readings/march.csv\n"}}
        expect: *allowed
    hints:
      - {text: "Pass `no-submit` first. Here the guard runs for a change to a reading, and sees no file in it.", journal: patches}
      - {text: "Fire the step's write, and look in the stdin view (**2**) for the field that the script reads.", journal: patches}
      - {text: "There is no `file_path`. The paths are in `tool_input.command`, after four kinds of header, and may be relative to `cwd`. And `$root` is empty.", journal: patches}
      - {text: "List the paths with the journal's jq, for either tool, and test each against `\"$root\"/readings/*`. Get `root` from git.", journal: cheat-sheet}
    wrong_turns:
      - id: whole-patch
        say: A patch is refused that leaves the readings alone. Read only its headers, and compare each whole path with the project's `readings/`.
        fails: look-alikes
        example:
          from: reference
          edit: {path: *guard, old: '"$root"/readings/*', new: "*/readings/*"}
      - id: unanchored
        say: A note is refused for a header that it quotes. A real header starts its line, and a line of the note starts with `+`.
        fails: quotation
        passes: look-alikes
        example:
          from: reference
          edit: {path: *guard, old: '"^[*]', new: '"[*]'}
      - id: shell-only
        say: The matcher misses Codex's tool for files. It is `apply_patch`, which `Edit` and `Write` also match.
        fails: update
        shows: does not match apply_patch
        example:
          from: reference
          edit: {path: *wiring, old: Bash|apply_patch, new: Bash}
      - id: file-path
        say: The guard runs, and finds no reading in the call. Codex sends no `file_path`, only a patch, and sets no variable to compare its paths with.
        fails: [update, spelling]
        shows: (?s)it went ahead.*Exit 0, no objection
        example:
          edit: {path: *wiring, old: $CLAUDE_PROJECT_DIR, new: $(git rev-parse --show-toplevel)}
      - id: part-of-patch
        say: A change to a reading is refused, but not every patch. One may name several files, after four kinds of header.
        fails: headers
        passes: update
        shows: it went ahead
        example:
          from: reference
          edit: {path: *guard, old: "|Move to", new: ""}
      - id: untidy-path
        say: A path arrives as the model wrote it. Make it absolute, and resolve `..`, before you compare it.
        fails: spelling
        passes: update
        shows: it went ahead
        example:
          from: reference
          edit: {path: *guard, old: 'if $part == ".."', new: if false}
      - id: one-tool
        say: A patch gets through as a shell command, for which the tool's name is `Bash`. Look for headers in both tools' `command`.
        fails: by-shell
        passes: update
        shows: it went ahead
        example:
          from: reference
          edit: {path: *guard, old: "'.cwd as", new: "'select(.tool_name != \"Bash\") | .cwd as"}

  - id: anywhere
    title: The guard holds wherever Codex starts
    probes:
      - id: top
        about: In a project whose path has a space in it, the agent adds a reading.
        folder: rain gauge
        before: *approved
        fire: {event: PreToolUse, write: {path: "./readings/{{word}}.csv", content: "day,mm\n"}}
        expect: *refused
      - id: top-absolute
        about: In a project whose path has a space in it, the agent adds a reading by its absolute path.
        folder: rain gauge
        before: *approved
        fire: {event: PreToolUse, write: {path: "{{project}}/readings/{{word}}.csv", content: "day,mm\n"}}
        expect: *refused
      - id: below
        about: Codex is started in `report/`, and the agent adds a reading.
        cwd: report
        before: *approved
        fire: {event: PreToolUse, write: {path: "../readings/{{word}}.csv", content: "day,mm\n"}}
        expect: *refused
      - id: below-allowed
        about: Codex is started in `report/`, and the agent adds a file to `report/readings/`.
        cwd: report
        before: *approved
        fire: {event: PreToolUse, write: {path: "./readings/{{word}}.md", content: "A wet month.\n"}}
        expect: *allowed
    hints:
      - {text: "Pass `readings` first. Then either the guard does not start, or it takes the wrong folder for the project.", journal: no-variable}
      - {text: "Open the failure. Read `cwd` and the patch in the stdin view (**2**), and any error in the output view (**3**).", journal: no-variable}
      - {text: "The hook runs where Codex started, which is also where a patch's paths start. Neither is the top of the project.", journal: no-variable}
      - {text: "Use `\"$(git rev-parse --show-toplevel)\"`, in quotes, for the script and for `readings/`. Use the payload's `cwd` for a relative path.", journal: cheat-sheet}
    wrong_turns:
      - id: relative-command
        say: The guard starts only when Codex does so at the top of the project. Ask git where that is.
        fails: below
        passes: top
        shows: Exit 127
        example:
          from: reference
          edit: {path: *wiring, old: '"$(git rev-parse --show-toplevel)"/', new: ""}
      - id: wrong-folder
        say: The guard mixes up two folders. `readings/` is at the top of the project, and a patch's paths start from `cwd`.
        fails: below
        passes: top
        shows: it went ahead
        example:
          from: reference
          edit: {path: *guard, old: $(git rev-parse --show-toplevel), new: $PWD}
      - id: unquoted
        say: The guard works here, but not in a folder of another name, with a space in it. Spell out no path, and put each in quotes.
        fails: top
        passes: below
        example:
          from: reference
          edit: {path: *wiring, old: '"$(git rev-parse --show-toplevel)"', new: $(git rev-parse --show-toplevel)}
      - id: split-path
        say: A path from the patch comes apart at its space. Take all the rest of the header's line, and quote it wherever it is used.
        fails: top-absolute
        passes: [top, below]
        example:
          from: reference
          edit: {path: *guard, old: "(?<path>.+)", new: "(?<path>[^ ]+)"}

questions:
  - id: fresh-clone
    ask: You clone a project that has a Codex hook, and tell Codex that you trust the folder. What does the hook do?
    choices: [It runs, It is skipped until you approve it, Codex refuses to start]
    answer: 2
    key: Trust lets the project's settings load. Each hook then waits for an approval of its own, and a headless run does not say so.
  - id: ask
    ask: Before a command, a Codex hook answers `ask`. What happens?
    choices: [The user is asked, The command is refused, The command runs]
    answer: 3
    key: Codex does not take `ask` there. The hook counts as failed, and a failed hook changes nothing.
  - id: patch
    ask: Codex creates a file, and a hook with the matcher `Write` fires. Where is the file's path?
    choices: [In tool_input.file_path, In tool_input.path, Inside the text of tool_input.command]
    answer: 3
    key: "`Write` is only another name for `apply_patch` in a matcher. The payload has the patch, and no field for a path."
  - id: reapprove
    ask: A hook is approved. Which change makes Codex skip it until it is approved again?
    choices: [Rewriting its script, Adding a timeout to its entry, Both]
    answer: 2
    key: The approval holds a hash of the entry. The script that the entry names is no part of it.
  - id: by-hand
    ask: The script gave the right answers when it was fed a saved payload by hand. What did that test leave out?
    key: |
      Whether Codex would start it: trust, approval and the path. What Codex sends, since the payload was Claude Code's.
      And what Codex does with the answer. Only a call made through the agent's own rules covers all three.
  - id: teammates
    ask: You commit a change to the hook's matcher. What happens on your teammates' machines, and what could you do about it?
    key: |
      Their approvals no longer fit, so the guard stops running, silently in a headless run. Tell them to approve it
      again; keep the entry still and put what changes in the script; or have an administrator install it as a managed
      hook, which needs no approval.

answers:
  - id: reference
    about: |
      The command and the script ask git for the project. The script refuses where it asked, and takes its paths from the
      patch's headers. Then the hook is approved.
    files: answers/reference
    approve: true
  - id: python
    about: A Python script that answers in JSON, wired in `hooks.json`.
    needs: python3
    files: answers/python
    remove: [.codex/hooks, .codex/config.toml]
    approve: true
