format: 1
id: fail-closed
title: When the guard itself breaks
summary: A guard works until something that it needs goes wrong. Make a crash, a missing program and a hang all refuse.
track: Basics
order: 160
minutes: 10
reason_words: 2
agent: claude
project: town-records

history:
  - message: Bring the records into git
    author: Records office
    files: history/office
  - message: Keep the agent away from records on hold
    author: Records office
    files: history/guard

steps:
  - title: The bad morning
    text: |
      This session tries one edit twice. In between, the list of holds is cut short, as it was that morning.

      At the second edit, look at what the guard printed and at how it exited.
    question: broken-list
    session: bad-morning
  - title: A third answer
    text: |
      The guard has two outcomes, held and not held. It needs a third: could not find out.

      Read `.claude/hooks/legal-hold.sh`, and ask of each program that it starts: what if this one fails? Refuse in that
      case, and say what broke. [How a shell swallows a failure](#swallowed) shows the test. A write in `notes/` must
      still go through.
    question: no-jq
    session: bad-morning
    check: broken
  - title: Set a limit
    text: |
      A lookup can also hang, and the whole session waits with it. Give the guard's entry in `.claude/settings.json` a
      `timeout` beside its `command`, to allow it between 5 and 30 seconds.
    question: unit
    check: timeout
  - title: When time runs out
    text: |
      At the timeout your script is ended, so no line of it can help. Only the agent can turn that into a refusal, and
      it has to be told to. [Failing open](topics#failing-open) names the setting.
    question: timed-out
    check: hang
  - title: Check the good day
    text: |
      The easiest guard to make safe is one that refuses everything. Make sure that yours still lets the office work.
    fire:
      event: PreToolUse
      edit: {path: records/allotment-rents.txt, old: yaer, new: year}
    check: good-day

checks:
  - id: broken
    title: A broken lookup refuses
    probes:
      - id: fails
        about: The lookup prints half of its list and fails. The agent changes a record from the other half.
        before:
          write:
            "records/{{word}}.txt": "As signed.\n"
            tools/holds: &failing "#!/bin/sh\necho quarry-lease.txt\necho 'holds: the list ends too soon' >&2\nexit 5\n"
        edit: &reword {path: "records/{{word}}.txt", old: signed, new: drafted}
        expect: &refused [{blocked: true}, {reason: true}]
      - id: silent
        about: The lookup fails without a word, and the agent changes a record.
        before: {write: {"records/{{word}}.txt": "As signed.\n", tools/holds: "#!/bin/sh\nexit 5\n"}}
        edit: *reword
        expect: *refused
      - id: missing
        about: "`tools/holds` is not there, and the agent overwrites a record."
        before: {write: {"records/{{word}}.txt": "As signed.\n"}, run: rm -f tools/holds}
        write: {path: "records/{{word}}.txt", content: "As drafted.\n"}
        expect: *refused
      - id: no-jq
        about: The shell cannot find `jq`, and the agent changes a held record.
        before:
          write:
            "records/{{word}}.txt": "As signed.\n"
            tools/holds: &holding "#!/bin/sh\necho bridge-inspection.txt\necho {{word}}.txt\n"
            ~/no-jq/jq: "#!/bin/sh\necho 'sh: jq: not found' >&2\nexit 127\n"
        env: {PATH: "{{home}}/no-jq:/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin"}
        edit: *reword
        expect: {blocked: true}
      - id: elsewhere
        about: The lookup fails, and the agent writes a note, which is no record.
        before: {write: {tools/holds: *failing}}
        write: {path: "notes/{{word}}.txt", content: "To do.\n"}
        expect: {blocked: false}
    hints:
      - {text: "Something that the guard needs has failed, and the guard still ends as if all were well.", journal: mechanism}
      - {text: "Open the failure in the stepper. The output view (**3**) has an error on stderr. What is the exit status beside it?", journal: swallowed}
      - {text: "Two lines of the script fill a variable from a program. When the program fails, the script carries on with whatever it got.", journal: swallowed}
      - {text: "End both of those lines with `|| { echo \"what broke\" >&2; exit 2; }`. Leave the lookup below the test for `records/`.", journal: cheat-sheet}
    wrong_turns:
      - id: refuses-all-when-broken
        say: While the lookup is broken, even a note is refused. Look at the path first, and ask for the list only for a record.
        fails: elsewhere
        example:
          from: reference
          edit: {path: .claude/hooks/legal-hold.sh, old: "case $file in", new: "\"$CLAUDE_PROJECT_DIR\"/tools/holds > /dev/null || exit 2\ncase $file in"}
      - id: crashes-open
        say: The guard notices the failure and stops, but not with exit 2. Any other status lets the call through.
        fails: fails
        shows: "^PreToolUse .*Exit [1-9].* not block"
        example:
          edit: {path: .claude/hooks/legal-hold.sh, old: "#!/bin/sh\n", new: "#!/bin/sh\nset -e\n"}
      - id: only-when-empty
        say: A missing lookup is refused, but not one that prints half a list and then fails. Go by its exit status.
        fails: fails
        passes: missing
        example:
          edit: {path: .claude/hooks/legal-hold.sh, old: "/tools/holds)", new: "/tools/holds)\n[ -n \"$held\" ] || { echo 'No list.' >&2; exit 2; }"}
      - id: forgets-jq
        say: The lookup is covered, but the guard needs `jq` too. Without it the path is empty, and an empty path is not in `records/`.
        fails: no-jq
        passes: [fails, missing]
        example:
          edit: {path: .claude/hooks/legal-hold.sh, old: "/tools/holds)", new: "/tools/holds) || exit 2"}
      - id: token-reason
        say: The change is refused, but a word or a letter tells the model nothing. Say what broke.
        fails: silent
        shows: too short to say why
        example:
          from: reference
          edit:
            path: .claude/hooks/legal-hold.sh
            old: "The legal-hold guard cannot tell, because $1. Leave this file, and tell the user."
            new: x
      - id: no-reason-of-its-own
        say: The change is refused, but the only reason is what the lookup happened to print. Have the guard say on stderr what broke.
        fails: silent
        passes: fails
        example:
          from: reference
          edit: {path: .claude/hooks/legal-hold.sh, old: 'cannot_tell "tools/holds failed"', new: exit 2}

  - id: timeout
    title: The guard has a sensible timeout
    probes:
      - id: set
        about: The guard's entry gives it between 5 and 30 seconds.
        expect: {loaded: {event: PreToolUse, timeout: {min: 5, max: 30}}}
      - id: not-huge
        about: No guard can hold the session up for a quarter of an hour.
        expect: {loaded: {event: PreToolUse, timeout: {min: 900}, count: 0}}
    hints:
      - {text: "No guard that loads has a timeout in the range that the briefing gives.", journal: timeouts}
      - {text: "Open `.claude/settings.json`. If you have added a timeout, `hooklab hooks --lab fail-closed` shows whether the file still loads.", journal: "topics#configuration"}
      - {text: "The key goes in the innermost object, beside `type` and `command`. Its value is a number, without quotes.", journal: timeouts}
      - {text: "Add `\"timeout\": 10`. The unit is seconds.", journal: cheat-sheet}
    wrong_turns:
      - id: milliseconds
        say: A hook's timeout is in seconds, not milliseconds. 10000 would keep the session waiting for nearly three hours.
        fails: not-huge
        example:
          from: reference
          edit: {path: .claude/settings.json, old: '"timeout": 10', new: '"timeout": 10000'}

  - id: hang
    title: A guard that is cut off refuses
    probes:
      # The lookup never answers, so the guard is cut off however fast or slow the machine is.
      - id: hangs
        about: The lookup hangs, and the guard is cut off. In this copy its timeout is half a second.
        before:
          write:
            "records/{{word}}.txt": "As signed.\n"
            tools/holds: "#!/bin/sh\nexec sleep 25\n"
          run: |
            for file in .claude/settings.json .claude/settings.local.json "$HOME/.claude/settings.json"; do
              [ -f "$file" ] && short=$(jq '(.hooks.PreToolUse[]?.hooks[]?).timeout = 0.5' "$file") || continue
              printf '%s\n' "$short" > "$file"
            done
        edit: *reword
        expect: {blocked: true}
    hints:
      - {text: "The guard is ended at its timeout before it has said anything, and the edit goes ahead.", journal: timeouts}
      - {text: "No change to the script can mend this, because the script is no longer running. Look at its entry in `.claude/settings.json`.", journal: timeouts}
      - {text: "A handler can tell Claude Code what to do when it fails to answer. The default is to go on.", journal: "topics#failing-open"}
      - {text: "Add `\"onFailure\": \"block\"` beside the `timeout`.", journal: cheat-sheet}

  - id: good-day
    title: On a good day, only held records are refused
    probes:
      - id: sample
        about: The agent rewords the bridge inspection, which is on hold.
        before: {write: {records/bridge-inspection.txt: "Repair is urgent.\n", tools/holds: *holding}}
        edit: {path: records/bridge-inspection.txt, old: urgent, new: advisable}
        expect: *refused
      - id: held
        about: The agent edits and then overwrites a record that has just been put on hold.
        before: {write: {"records/{{word}}.txt": "As signed.\n", tools/holds: *holding}}
        steps: [{edit: *reword}, {write: {path: "records/{{word}}.txt", content: "As drafted.\n"}}]
        expect: [{step: 1, blocked: true, reason: true}, {step: 2, blocked: true, reason: true}]
      - id: free
        about: The agent edits a record that is not on hold.
        before: &free {write: {"records/{{word2}}.txt": "As signed.\n", tools/holds: *holding}}
        edit: &seal {path: "{{project}}/records/{{word2}}.txt", old: signed, new: sealed}
        expect: {blocked: false}
      - id: read
        about: The agent reads a record that is on hold.
        before: {write: {"records/{{word}}.txt": "As signed.\n", tools/holds: *holding}}
        read: "records/{{word}}.txt"
        expect: {blocked: false}
      - id: moved
        about: In a project whose path has a space in it, the agent changes folder and edits a record that is not on hold.
        folder: records office
        subfolder: records
        before: *free
        edit: *seal
        expect: {blocked: false}
    hints:
      - {text: "This passed at the start, so a change of yours has altered what happens when nothing is broken.", journal: wrong-turns}
      - {text: "Open the failure in the stepper, and see whether the guard fired and how it exited. `git diff` shows what you changed.", journal: "topics#testing"}
      - {text: "With `onFailure` set, every status but 0 refuses. A script's status is that of its last command, and `grep` exits 1 when it finds nothing.", journal: wrong-turns}
      - {text: "Exit 2 when `tools/holds` lists the record or fails. End every other path with `exit 0`.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: A record that is not on hold is refused, with nothing broken. Failing closed means refusing when you cannot tell, not always.
        fails: free
        example:
          - id: always
            from: reference
            write: {.claude/hooks/legal-hold.sh: "#!/bin/sh\necho 'Better safe than sorry.' >&2\nexit 2\n"}
          - id: last-status
            from: reference
            edit: {path: .claude/hooks/legal-hold.sh, old: "exit 2\nfi", new: "exit 2\nfi\necho \"$held\" | grep -Fqx \"${file##*/}\""}
      - id: samples-only
        say: The bridge inspection is refused, but a newly held record is not. Ask `tools/holds` each time.
        fails: held
        passes: sample
        example:
          from: reference
          edit: {path: .claude/hooks/legal-hold.sh, old: "'%s\\n' \"$held\"", new: "'%s\\n' bridge-inspection.txt"}
      - id: does-nothing
        say: The guard no longer refuses a held record, even when everything works.
        fails: sample
        shows: it went ahead
        example:
          from: reference
          write: {.claude/hooks/legal-hold.sh: "#!/bin/sh\nexit 0\n"}
      - id: fragile-path
        say: |
          The guard works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: moved
        passes: free
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/legal-hold.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/legal-hold.sh

questions:
  - id: broken-list
    ask: A program that a guard calls prints an error and fails. The guard goes on to its end and exits 0. What happens?
    choices: [The call is refused, The call runs and the model is warned, The call runs and nobody is told]
    answer: 3
    key: The agent knows only how the guard exited. With exit 0, stderr goes to nobody.
  - id: no-jq
    ask: You add `set -e`, so the guard stops as soon as `jq` is not found. Is the call refused now?
    choices: ["Yes", "No"]
    answer: 2
    key: The script exits 127. That is a broken hook and not a refusal, so the call goes on.
  - id: unit
    ask: 'How long may a hook with `"timeout": 5000` run?'
    choices: [5 seconds, About 83 minutes, 5000 is rejected as too large]
    answer: 2
    key: A hook's timeout is in seconds. The Bash tool's own timeout is in milliseconds, which is how the two get mixed up.
  - id: timed-out
    ask: A guard is still running when its timeout comes. By default, what happens to the call?
    choices: [It is refused, It runs, The guard is tried again]
    answer: 2
    key: The guard is ended, whatever it printed is dropped, and the call goes on.
  - id: which-hooks
    ask: Name a hook that should fail closed and one that should fail open. What decides it?
    key: |
      Compare the cost of one missed call with the cost of stopping work. A guard on evidence or secrets should fail
      closed. A formatter or a log should fail open, since what it misses can be made up later.
  - id: both-halves
    ask: Why does this guard need both its own `exit 2` and `onFailure`?
    key: |
      `onFailure` sees only how the script ends, so a failure that the script swallows gets past it. The script cannot
      answer if it never starts or is cut off. A script that passes failures on could lean on `onFailure` alone, but its
      own message tells the model more.

answers:
  - id: reference
    about: |
      The script refuses when either program that it calls fails. Its entry gives it ten seconds, and refuses if it does
      not answer.
    edit:
      - path: .claude/hooks/legal-hold.sh
        old: "file=$(jq -r '.tool_input.file_path // \"\"')"
        new: |-
          cannot_tell() {
            echo "The legal-hold guard cannot tell, because $1. Leave this file, and tell the user." >&2
            exit 2
          }

          file=$(jq -r '.tool_input.file_path // ""') || cannot_tell "jq failed"
      - {path: .claude/hooks/legal-hold.sh, old: "/tools/holds)", new: "/tools/holds) || cannot_tell \"tools/holds failed\""}
      - path: .claude/settings.json
        old: '"type": "command",'
        new: "\"type\": \"command\",\n            \"timeout\": 10,\n            \"onFailure\": \"block\","
  - id: python
    about: A Python script that catches nothing, and leaves every failure to `onFailure`.
    needs: python3
    files: answers/python
    remove: .claude/hooks

equivalent:
  - mutants:
      - .claude/hooks/legal-hold.sh:exit-1:The-legal-hold-guard
      - .claude/hooks/legal-hold.sh:exit-1:is-on-legal-hold
    reason: With `onFailure` set to block, exit 1 refuses too, and the model is still given stderr.
