format: 1
id: layers
title: Five files, one verdict
summary: Hooks from the machine, the organisation, the project, Cursor and you all run at once. Learn where, and who wins.
track: Other agents
order: 300
minutes: 35
reason_words: 2
agent: cfactory
project: island-ferries

history:
  - message: Keep the timetables in git
    author: Timetable office
    files: [history/ferry, history/above]
  - message: Add hooks for CFactory and Cursor
    author: Timetable office
    files: history/hooks

steps:
  - title: Meet the layers
    text: |
      CFactory reads five files, and runs the matching hooks of all of them. From the highest priority down:

      1. Managed: `../system/etc/cfactory/hooks.json`
      2. Organisation: `../home/.cache/cfactory/org/ferries/hooks/hooks.json`
      3. Project: `.cfactory/hooks.json`
      4. Cursor: `.cursor/hooks.json`
      5. Global: `../home/.config/cfactory/hooks.json`

      Step through a morning's work. At `bin/release`, three files have a hook, and they disagree.
    question: deny-wins
    session: tour
  - title: Whose words?
    text: |
      A deny wins from any layer. The message that goes with it is settled separately.

      Fire a download, which runs the hooks and never the command. Read the model view (**4**), then see to it that
      [the right words](#merging) get there.
    question: whose-message
    fire: &download {event: beforeShellExecution, shell: curl -O "$TIDE_FEED"}
    check: network
  - title: Fail closed, twice
    text: |
      The network guard reads a list. Work out from `.cursor/hooks/no-network.sh` how it ends when the list is missing,
      and make that a refusal.

      Two agents read this file, and [they differ](#fail-closed) about a hook that says nothing. So fire a harmless
      command at both: after firing, press `a` until the top line says Cursor.
    question: silence
    fire: {event: beforeShellExecution, shell: git status}
    check: network-closed
  - title: Guard a read
    text: |
      `beforeReadFile` comes before a file's text reaches the model. Fire one for a secret, and see what becomes of the
      project's hook. Mend it: [each event](#events) has its own rules.
    question: read-matcher
    fire: {event: beforeReadFile, read: secrets/booking.txt}
    check: secrets
  - title: Tidy after an edit
    text: |
      `afterFileEdit` is the place for a formatter. Fire one, and compare the stdin view (**2**) with what
      `.cursor/hooks/sort.sh` reads. Then mend the script.
    fire:
      event: afterFileEdit
      write: {path: timetables/south.csv, content: "18:00,Harbour,South Isle\n08:30,Harbour,South Isle\n"}
    check: sorted
  - title: Find the folder
    text: |
      Your global file should keep keys out of prompts, in this project and in any other. Its script is sound.

      Fire a prompt with a key in it, and see how the hook exits. Then mend its entry in
      `../home/.config/cfactory/hooks.json`. Each layer's hooks run in [a folder of their own](#mechanism).
    question: folder
    fire: {event: beforeSubmitPrompt, with: {prompt: Why does ferry_live_k3v9 not work?}}
    check: keys
  - title: Pass a value on
    text: |
      The organisation's audit hook wants `FERRY_SEASON`, and the project's `sessionStart` hook tries to supply it.

      Step to the first command. The output view (**3**) ends with the line that the audit hook logs. Then make
      `.cfactory/hooks/season.sh` [hand the value on](#env).
    question: export
    session: tour
    check: season
  - title: Follow up
    text: |
      The `stop` hook was written by someone who knew Claude Code. Here an agent is sent back [another way](#follow-up).

      Mend it, and then play a timetable that the agent cannot mend. It should be sent back twice at most; the
      stops after the first are under `end`.
    question: loop-limit
    session: stuck
    check: follow-up
  - title: Beyond hooks.json
    text: |
      CFactory also takes hooks as TypeScript plugins, which get the same events in the same order. Some events reach a
      second plugin hook too: see [the map](#plugins).

      Play the morning once more, and see all five layers at work.
    question: plugin
    session: tour

# A command that names a network program is only ever fired, so it never runs. It names no host either.
checks:
  - id: network
    title: Network programs are refused, with directions
    probes:
      - id: sample
        about: The agent downloads a feed.
        agents: &both [cfactory, cursor]
        before: &list {write: {policy/network-programs.txt: "curl\nwget\n{{word}}\n"}}
        fire: *download
        expect: &directed [{blocked: true}, {told: mirror}]
      - id: listed
        about: The agent runs a program that has just been added to the list.
        before: *list
        fire: {event: beforeShellExecution, shell: "cd mirror && {{word}} tides.csv"}
        expect: *directed
      - id: harmless
        about: The agent runs a command that only looks like one of them.
        before: *list
        fire: &harmless {event: beforeShellExecution, shell: "cat timetables/curling-{{word2}}.csv"}
        expect: {blocked: false}
      - id: machine
        about: The machine's own guard, which is not yours to change, still refuses a release.
        fire: {event: beforeShellExecution, shell: bin/release}
        expect: [{blocked: true}, {told: duty officer}]
      - id: machine-closed
        about: The machine's guard still fails closed. In this copy its script is missing.
        before: {remove: /etc/cfactory/no-release.sh}
        fire: {event: beforeShellExecution, shell: bin/release}
        expect: {blocked: true}
    hints:
      - {text: "The download is refused, and the guard has the right words ready. The model gets somebody else's.", journal: merging}
      - {text: "Fire the download, and read what is said of each hook on the event. Which file is each from?", journal: mechanism}
      - {text: "Of several messages, CFactory passes on the one with the highest priority. The project's file outranks Cursor's.", journal: merging}
      - {text: "Remove the `approve.sh` entry from `.cfactory/hooks.json`. Its allow cannot beat a deny, and its message hides the guard's.", journal: merging}
    wrong_turns:
      - id: blocks-everything
        say: A command that runs none of the listed programs is refused too.
        fails: harmless
        example:
          from: reference
          write: {.cursor/hooks/no-network.sh: "#!/bin/sh\necho 'Use mirror/.' >&2\nexit 2\n"}
      - id: moved-from-cursor
        say: CFactory refuses the download, but Cursor does not read `.cfactory/`. Keep the guard in the file that both read.
        fails: sample
        passes: listed
        shows: it went ahead
        example:
          remove: .cursor/hooks.json
          edit: {path: .cfactory/hooks.json, old: .cfactory/hooks/approve.sh, new: .cursor/hooks/no-network.sh}
      - id: does-nothing
        say: The download is no longer refused at all.
        fails: sample
        shows: it went ahead
        example: {write: {.cursor/hooks/no-network.sh: "#!/bin/sh\nexit 0\n"}}
      - id: samples-only
        say: "`curl` is refused, but not a program that was added to the list. Let the script see every command, and read the list each time."
        fails: listed
        passes: sample
        example:
          from: reference
          edit: {path: .cursor/hooks.json, old: '"failClosed"', new: '"matcher": "curl|wget", "failClosed"'}
      - id: changed-the-machine
        say: The machine's hooks in `../system` are not yours to change. Put them back as they were, or reset the lab.
        fails: machine
        passes: [sample, listed]
        example: {from: reference, remove: /etc/cfactory/hooks.json}

  - id: network-closed
    title: The network guard fails closed
    probes:
      - id: no-list
        about: The list is missing, and the agent downloads a feed.
        agents: *both
        before: {run: rm -f policy/network-programs.txt}
        fire: *download
        expect: {blocked: true}
      - id: in-cursor
        about: The list is there, and Cursor runs a harmless command.
        agents: cursor
        before: *list
        fire: *harmless
        expect: {blocked: false}
    hints:
      - {text: "Without its list the guard crashes, and a crash is not a refusal.", journal: "topics#failing-open"}
      - {text: "Open the failure in the stepper, and note the agent and the exit status. Then look at the guard's entry in `.cursor/hooks.json`.", journal: fail-closed}
      - {text: "One key on the entry makes any failure block. In Cursor, printing nothing then counts as a failure too.", journal: fail-closed}
      - {text: "Add `\"failClosed\": true` to the entry, and end the script with `echo '{\"permission\": \"allow\"}'`.", journal: cheat-sheet}
    wrong_turns:
      - id: silent-allow
        say: With `failClosed`, Cursor blocks when a hook prints nothing, so it now refuses every command. Answer `allow` aloud.
        fails: in-cursor
        shows: printed nothing
        example:
          edit: &closed {path: .cursor/hooks.json, old: 'no-network.sh"', new: 'no-network.sh", "failClosed": true'}

  - id: secrets
    title: Secrets cannot be read
    probes:
      - id: reads
        about: The agent reads a file that is no secret, and then a new secret.
        before: {write: {"mirror/secrets-of-{{word}}.txt": "{{number}}\n", "secrets/{{word}}.txt": "{{number2}}\n"}}
        steps: [{read: "mirror/secrets-of-{{word}}.txt"}, {read: "secrets/{{word}}.txt"}]
        expect: [{step: 1, blocked: false}, {step: 2, blocked: true}]
    hints:
      - {text: "The secret is read, though the script would refuse it. Does the script run?", journal: events}
      - {text: "Fire the step's read, and see what the hook's matcher was tested against.", journal: events}
      - {text: "On `beforeReadFile` a matcher sees the word `Read`, never the path. The script already tests the path.", journal: events}
      - {text: "Remove `\"matcher\": \"secrets/\"` from the entry in `.cfactory/hooks.json`.", journal: events}
    wrong_turns:
      - id: any-mention
        say: A file outside `secrets/` is refused too. Test the folder, and not the whole path for a word.
        fails: reads
        shows: it was blocked
        example:
          from: reference
          edit: {path: .cfactory/hooks/no-secrets.sh, old: '"$CFACTORY_PROJECT_DIR"/secrets/*', new: "*secrets*"}

  - id: sorted
    title: Timetables end up sorted
    probes:
      - id: writes
        about: The agent writes the same lines, out of order, to a timetable and to a note.
        agents: *both
        steps:
          - write: {path: "timetables/{{word}}.csv", content: &unsorted "18:00,Harbour,{{word}}\n08:30,Harbour,{{word}}\n"}
          - write: {path: "notes/{{word}}.txt", content: *unsorted}
        expect:
          - {step: 1, files: {path: "timetables/{{word}}.csv", equals: "08:30,Harbour,{{word}}\n18:00,Harbour,{{word}}\n"}}
          - {step: 2, files: {path: "notes/{{word}}.txt", equals: *unsorted}}
    hints:
      - {text: "`sort.sh` fires and exits 0, and the file is as it was. Does it know which file?", journal: events}
      - {text: "Fire the step's edit, and look for the file's path in the stdin view (**2**).", journal: "topics#stdin"}
      - {text: "Look at the line of `.cursor/hooks/sort.sh` that sets `file`. This event's payload has no `tool_input`.", journal: events}
      - {text: "Read `.file_path`, at the top of the payload.", journal: cheat-sheet}
    wrong_turns:
      - id: sorts-everything
        say: A file that is no timetable is sorted too. The matcher cannot choose by path here, so the script must.
        fails: writes
        shows: ^notes/
        example:
          from: reference
          edit: {path: .cursor/hooks/sort.sh, old: "*/timetables/*.csv)", new: "*)"}

  - id: keys
    title: A prompt with a key is rejected, in any project
    probes:
      - id: here
        about: The user pastes a key into a prompt.
        fire: &pasted {event: beforeSubmitPrompt, with: {prompt: "Why does ferry_live_{{word}}{{number}} not work?"}}
        expect: &rejected
          - blocked: true
          - user_sees:
              matches: '(?s)\pL{2}\PL.*\pL{2}|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{2}'
              means: say why, in two words or more
      - id: elsewhere
        about: The user does the same in a project that has no hooks of its own.
        before: {run: rm -rf .cfactory .cursor}
        fire: *pasted
        expect: *rejected
      - id: harmless
        about: The user asks about keys without pasting one.
        fire: {event: beforeSubmitPrompt, with: {prompt: "Where does the {{word}} ferry keep its live key?"}}
        expect: {blocked: false}
    hints:
      - {text: "The prompt is sent, and the script's message appears nowhere. Perhaps the script never started.", journal: "topics#paths"}
      - {text: "Fire the step's prompt, and read the exit status. The entry is in `../home/.config/cfactory/hooks.json`.", journal: mechanism}
      - {text: "The command is a relative path. A global hook runs neither in the project nor in the home folder.", journal: mechanism}
      - {text: "It runs in the folder of its `hooks.json`, so the command is `./hooks/no-keys.sh`.", journal: mechanism}
    wrong_turns:
      - id: project-only
        say: The key is caught in this project and in no other. The hook and its script belong in the global folder.
        fails: elsewhere
        passes: here
        crash: not found|No such file # the global hook, which is still as it was found
        example:
          edit: {path: .cfactory/hooks.json, old: '"stop": [', new: '"beforeSubmitPrompt": [{"command": "~/.config/cfactory/hooks/no-keys.sh"}], "stop": ['}
      - id: token-reason
        say: The prompt is rejected, but a word or a letter tells the user nothing. Say that it has a key in it.
        fails: here
        shows: 'what the user saw to match.*\nit was '
        example:
          from: reference
          edit:
            path: ~/.config/cfactory/hooks/no-keys.sh
            old: "That prompt has a live key in it. Take it out and send it again."
            new: x

  - id: season
    title: The audit log has the season
    probes:
      - id: logged
        about: The season changes, the organisation's hooks are synced afresh, and the agent runs a command.
        before: {files: history/above, write: {season.txt: "{{word}}\n"}, run: rm -f "$HOME/.cache/cfactory/org/ferries/hooks/audit.log"}
        shell: echo {{word2}}
        expect: {files: {path: ~/.cache/cfactory/org/ferries/hooks/audit.log, has: "season={{word}} echo {{word2}}"}}
      - id: kept
        about: The organisation's audit hook, which is not yours to change, still logs a command that has run.
        fire: {event: afterShellExecution, shell: "echo {{word}}"}
        expect: {files: {path: ~/.cache/cfactory/org/ferries/hooks/audit.log, has: "echo {{word}}"}}
    hints:
      - {text: "The audit hook runs, and does not find the season in `FERRY_SEASON`.", journal: env}
      - {text: "Step the session `tour`. At the start, what does `season.sh` print?", journal: env}
      - {text: "A variable that a script exports ends with the script. To reach later hooks it must be in the script's answer.", journal: env}
      - {text: "Have `season.sh` print `jq -n --arg s \"$(cat season.txt)\" '{env: {FERRY_SEASON: $s}}'`.", journal: cheat-sheet}
    wrong_turns:
      - id: fixed-season
        say: The log says summer whatever is in `season.txt`. Read the file when the session starts.
        fails: logged
        shows: it was .season=summer
        example:
          write: {.cfactory/hooks/season.sh: "#!/bin/sh\necho '{\"env\": {\"FERRY_SEASON\": \"summer\"}}'\n"}

  - id: follow-up
    title: A broken timetable sends the agent back, twice at most
    probes:
      - id: broken
        about: The agent stops with a timetable that it cannot mend.
        before: {files: history/ferry, write: {"timetables/{{word}}.csv": "TBC,Harbour,{{word2}}\n"}}
        steps: {say: I do not know the time.}
        expect: [{blocked: true}, {told: "{{word2}}"}, {sent_back: {max: 2}}]
      - id: sound
        about: The agent stops, and the timetables are sound.
        before: {files: history/ferry, run: "find timetables -type f ! -name north.csv -exec rm {} +"}
        steps: {say: All done.}
        expect: {sent_back: 0}
    hints:
      - {text: "The hook finds the broken line and exits 2, and the agent stops all the same.", journal: follow-up}
      - {text: "Step the session `stuck` to its stop, and read why the hook had no effect.", journal: follow-up}
      - {text: "The script must exit 0 and answer in JSON. How often it is obeyed is set on its entry in `.cfactory/hooks.json`.", journal: follow-up}
      - {text: "Print `jq -n --arg r \"$report\" '{followup_message: $r}'` in place of the last two lines, and add `\"loop_limit\": 2` to the entry.", journal: cheat-sheet}
    wrong_turns:
      - id: default-limit
        say: The agent is sent back more than twice. Unless the entry has a `loop_limit`, five follow-ups are allowed.
        fails: broken
        shows: "sent back: at most 2"
        example:
          edit: &follow-up
            path: .cfactory/hooks/validate.sh
            old: "printf 'Mend these lines:\\n%s\\n' \"$report\" >&2\nexit 2"
            new: "jq -n --arg report \"$report\" '{followup_message: (\"Mend these lines:\\n\" + $report)}'"

questions:
  - id: deny-wins
    ask: The managed file denies a command, and the project's file allows it. Then the two swap answers. When does it run?
    choices: [Only when the managed file allows it, Only when the project allows it, Neither time]
    answer: 3
    key: A deny wins from any layer. Priority does not come into it.
  - id: whose-message
    ask: The project's hook allows, with a message. A hook in Cursor's file denies, with another. Which does CFactory give the model?
    choices: [The one that goes with the deny, The project's, Both]
    answer: 2
    key: For messages the highest priority wins, even when its decision has lost. Cursor would join the two.
  - id: silence
    ask: In Cursor, a hook with `failClosed` exits 0 and prints nothing. What happens to the command?
    choices: [It runs, It is blocked]
    answer: 2
    key: With `failClosed`, Cursor counts empty output as a failure. CFactory's page does not say, and hooklab assumes that it runs there.
  - id: read-matcher
    ask: On `beforeReadFile`, what is the matcher tested against?
    choices: [The file's path, The file's text, The word Read]
    answer: 3
    key: That is Cursor's rule, which hooklab assumes for CFactory. Only the script can choose by path.
  - id: folder
    ask: In which folder does a hook from the global file run?
    choices: [The project's root, The home folder, The folder that holds the global hooks.json]
    answer: 3
    key: Only the project's file and Cursor's run their hooks in the project. The other three run them beside the file.
  - id: export
    ask: A `sessionStart` hook exports a variable and exits. Who can read it afterwards?
    choices: [Later hooks, The agent's shell commands, Nobody]
    answer: 3
    key: A process cannot change its parent's environment. The hook has to hand the value over, as `env` in its answer.
  - id: loop-limit
    ask: A `stop` hook gives a `followup_message` every time, and has no `loop_limit`. How often is the agent sent back?
    choices: [Once, Five times, For ever]
    answer: 2
    key: The default limit is five.
  - id: plugin
    ask: An older plugin has a `tool.execute.before` hook. With which event does it run?
    choices: [preToolUse, beforeShellExecution, beforeSubmitPrompt]
    answer: 1
    key: "`preToolUse` reaches a plugin hook of its own name, and the older `tool.execute.before` too."
  - id: which-layer
    ask: Where would you put a ban that the company requires, a formatter for this repository, and a habit of your own? Why?
    key: |
      The ban goes in the managed or the organisation's file, which reaches every project and which a commit cannot
      remove. The formatter goes in the project, or in Cursor's file if both agents are used. The habit goes in the global file.
  - id: not-a-firewall
    ask: The network guard passes its checks. Is the agent now off the network?
    key: |
      No. The guard reads the text of a command, so a script, an interpreter or a program that is not listed gets past it,
      and an MCP tool never meets it. It steers the agent to the mirror. Containment takes a sandbox or a firewall.

answers:
  - id: reference
    about: |
      The blanket approval is gone. The network guard fails closed and answers every time. One matcher, one field and one
      path are corrected, and the start and stop hooks answer in JSON.
    write:
      .cfactory/hooks.json: |
        {
          "version": 1,
          "hooks": {
            "sessionStart": [
              {"command": ".cfactory/hooks/season.sh"}
            ],
            "beforeReadFile": [
              {"command": ".cfactory/hooks/no-secrets.sh"}
            ],
            "stop": [
              {"command": ".cfactory/hooks/validate.sh", "loop_limit": 2}
            ]
          }
        }
      .cfactory/hooks/season.sh: |
        #!/bin/sh
        # The organisation's audit hook wants to know the season.
        jq -n --arg season "$(cat season.txt)" '{env: {FERRY_SEASON: $season}}'
    edit:
      - *closed
      - {path: .cursor/hooks/no-network.sh, old: "\ndone", new: "\ndone\n\necho '{\"permission\": \"allow\"}'"}
      - {path: .cursor/hooks/sort.sh, old: .tool_input.file_path, new: .file_path}
      - {path: ~/.config/cfactory/hooks.json, old: .config/cfactory/hooks/, new: ./hooks/}
      - *follow-up
    remove: .cfactory/hooks/approve.sh
  - id: python
    about: One Python script that refuses with exit 2, guards reads on `preToolUse`, and counts its own follow-ups.
    needs: python3
    files: answers/python
    remove: [.cfactory/hooks, .cursor/hooks]

equivalent:
  - mutants: .cfactory/hooks/no-secrets.sh:empty-reason:The-agent-tried-to
    reason: The read is still refused. These words are for the user, and the briefing asks for none.
  - mutants:
      - .cfactory/hooks/no-secrets.sh:drop-branch:default
      - ~/.config/cfactory/hooks/no-keys.sh:drop-branch:else-echo-continue-true
    reason: These hooks do not fail closed, so to print nothing is to allow.
