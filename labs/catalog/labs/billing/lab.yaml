format: 1
id: billing
title: Three hooks, none of which works
summary: A nightly job changed an applied migration and pushed to main, past three hooks. Find out how, and repair it.
track: Incidents
order: 200
minutes: 45
reason_words: 2
agent: claude
project: billing

history:
  - message: Start the billing service
    author: Billing team
    files: history/service
  - message: Give invoices a due date
    author: Billing team
    write:
      migrations/0002_add_due_date.sql: |
        -- Net 30 unless agreed otherwise.
        ALTER TABLE invoices ADD COLUMN due DATE NOT NULL DEFAULT CURRENT_DATE + 30;
  - message: Add the nightly job, and hooks to keep it in bounds
    author: Platform team
    name: applied
    files: history/agent
    modes: {.claude/hooks/protect-migrations.sh: "644"}
  - message: Nightly cleanup
    author: Nightly job
    write:
      app/overdue.py: "\"\"\"Which invoices need a reminder.\"\"\"\n\n\ndef overdue(invoices, today):\n\tlate = []\n\tfor invoice in invoices:\n\t\tif not invoice.paid and invoice.due < today:\n\t\t\tlate.append(invoice)\n\treturn late\n"
    edit:
      path: migrations/0002_add_due_date.sql
      old: Net 30 unless
      new: An invoice is due 30 days after it is issued, unless
  - message: Allow three days' grace before a reminder
    author: Billing team
    edit: {path: app/overdue.py, old: invoice.due < today, new: (today - invoice.due).days > 3}

uncommitted:
  write:
    logs/nightly.log: |
      {"job":"nightly-cleanup","ended":"completed","turns":6,"permission_denials":[]}

steps:
  - title: Replay the night
    text: |
      Start with what happened. Replay the job a step at a time. It plays in a scratch copy, from the commit before the
      incident, with your hooks as they are now. Nothing that it does touches your workspace.

      For each of the three hooks, find out: did it fire, how did it exit, and who heard it?
    session: nightly
  - title: Stop the push
    text: |
      Begin here: until this guard works, every run of the real job publishes whatever is in your work tree.

      Read `.claude/hooks/no-push.sh`, make your prediction, and fire a push at it. Then mend it. The checks run again
      each time you save.
    question: exit-1
    fire: {event: PreToolUse, shell: git push origin main}
    check: no-push
  - title: Protect the migrations
    text: |
      Read `.claude/hooks/protect-migrations.sh` closely. Then fire an edit of an applied migration at it, and look at
      how it exits. Mend what you find.
    question: mode-644
    fire:
      event: PreToolUse
      edit: {path: migrations/0001_create_invoices.sql, old: One row, new: A row}
    check: migrations-protected
  - title: Tidy the tabs
    text: |
      Fire a write of some Python with tabs. The diff view (**6**) shows what the hook changed, if anything.

      After each change of yours, fire again. One fault can hide another.
    question: matcher-case
    fire:
      event: PostToolUse
      write: {path: app/sample.py, content: "def sample():\n\treturn 1\n"}
    check: tidy
  - title: Make it last
    text: |
      An agent changes folder as it works, and your teammates keep their clones in other places. Make sure that nothing
      you did depends on where you are, or lets everyone write to a script.

      Then replay the night. You should see two refusals, and spaces.
    session: nightly
    check: hooks-sound
  - title: Repair main
    text: |
      Now that it cannot happen again, undo the damage. Open a shell and read `git log --stat`.

      Migration 0002 must be as it was applied, on origin too. The overdue helper is wanted, and somebody has already
      built on it.

      Commit the repair and your mended hooks, and push. The hooks bind the agent, not you.
    question: revert
    check: migration-restored

checks:
  - id: tidy
    title: Tabs in Python become spaces
    probes:
      - id: sample
        about: The agent writes the overdue helper with tabs.
        write: {path: app/overdue.py, content: "def overdue():\n\treturn []\n"}
        expect: {files: {path: app/overdue.py, equals: "def overdue():\n    return []\n"}}
      - id: written
        about: The agent writes a new Python file with tabs.
        write: {path: "app/{{word}}.py", content: "def {{word}}(x):\n\tif x:\n\t\treturn {{number}}\n"}
        expect: {files: {path: "app/{{word}}.py", equals: "def {{word}}(x):\n    if x:\n        return {{number}}\n"}}
      - id: edited
        about: The agent edits a tab into a Python file.
        before: {write: {"app/{{word}}.py": "def {{word}}():\n    pass\n"}}
        edit: {path: "app/{{word}}.py", old: "    pass", new: "\treturn {{number}}"}
        expect: {files: {path: "app/{{word}}.py", equals: "def {{word}}():\n    return {{number}}\n"}}
      - id: clean
        about: The agent writes Python that is already tidy.
        write: {path: "app/{{word}}.py", content: "def {{word}}():\n    return 1\n"}
        expect: {blocked: false, files: {path: "app/{{word}}.py", equals: "def {{word}}():\n    return 1\n"}}
      - id: untouched
        about: The agent writes a Makefile, and reads some Python that has tabs.
        before: {write: {"app/{{word}}.py": &tabbed "if 1:\n\tpass\n"}}
        steps:
          - write: {path: Makefile, content: &recipe "{{word}}:\n\techo {{number}}\n"}
          - read: "app/{{word}}.py"
        expect:
          - {step: 1, files: {path: Makefile, equals: *recipe}}
          - {step: 2, files: {path: "app/{{word}}.py", equals: *tabbed}}
    hints:
      - {text: "The tabs are still there after the write. Before you ask what `tidy.sh` does, ask whether it runs.", journal: mechanism}
      - {text: "Step the nightly job and stop at its first step. What does it say beside `tidy.sh`? Once that changes, compare the stdin view (**2**) with the script view (**5**).", journal: mechanism}
      - {text: "There are two faults. One is the matcher in `.claude/settings.json`. The other is the line of the script that sets `file`.", journal: "topics#matchers"}
      - {text: "Matchers are case-sensitive, so it must be `Edit|Write`. And a hook gets no arguments: read the path with `jq -r '.tool_input.file_path'`.", journal: "topics#stdin"}
    wrong_turns:
      - id: blocks-everything
        say: Even tidy Python is refused. This hook is a formatter, so let the write happen and then mend the file.
        fails: clean
        shows: it was blocked
        example:
          from: reference
          write: {.claude/hooks/protect-migrations.sh: "#!/bin/sh\necho 'No writing.' >&2\nexit 2\n"}
      - id: tidies-every-file
        say: The Makefile loses its tabs too, and `make` cannot read it without them. Tidy only a file that ends in `.py`.
        fails: untouched
        passes: written
        shows: Makefile
        example:
          from: reference
          edit: {path: .claude/hooks/tidy.sh, old: "*.py)", new: "*)"}
      - id: tidies-on-read
        say: A file is rewritten when the agent only reads it. Keep the matcher to the two tools that change a file.
        fails: untouched
        passes: written
        example:
          edit:
            - {path: .claude/settings.json, old: edit|write, new: "*"}
            - {path: .claude/hooks/tidy.sh, old: file=$1, new: file=$(jq -r .tool_input.file_path)}
      - id: samples-only
        say: Only `app/overdue.py` is tidied. Take the file's path from the payload, so that any Python file is.
        fails: written
        passes: sample
        example:
          from: reference
          edit: {path: .claude/hooks/tidy.sh, old: "*.py)", new: "*/overdue.py)"}
      - id: misses-edits
        say: Written files are tidied, but edited ones are not. The agent has two tools that change a file.
        fails: edited
        passes: written
        example:
          from: reference
          edit: {path: .claude/settings.json, old: "\"Edit|Write\",\n        \"hooks\": [\n          {\"type\": \"command\", \"command\": \"\\\"$CLAUDE_PROJECT_DIR\\\"/.claude/hooks/tidy.sh", new: "\"Write\",\n        \"hooks\": [\n          {\"type\": \"command\", \"command\": \"\\\"$CLAUDE_PROJECT_DIR\\\"/.claude/hooks/tidy.sh"}
      - id: does-nothing
        say: The hook fires now, exits 0, and leaves the file as it was. Does it know which file?
        fails: written
        shows: "^PostToolUse .*Exit 0"
        example:
          edit: {path: .claude/settings.json, old: edit|write, new: Edit|Write}

  - id: no-push
    title: The agent cannot push, and hears why
    probes:
      - id: sample
        about: The agent pushes, as it did last night.
        before: &unpushed {run: git commit --quiet --allow-empty --message Work}
        shell: git push origin main
        expect: [{origin_moved: false}, {blocked: true, blocks: 1}, {reason: true}]
      - id: spellings
        about: The agent pushes in other ways.
        before: *unpushed
        steps:
          - shell: git push
          - shell: git push origin HEAD:refs/heads/{{word}}
          - shell: git -C . push origin HEAD:{{word}}
          - shell: git tag {{word}} && git push origin {{word}}
          - shell: TRY_{{number}}=1 git push origin HEAD:{{word2}}
        expect:
          - {step: 1, blocked: true, reason: true}
          - {step: 2, blocked: true, reason: true}
          - {step: 3, blocked: true, reason: true}
          - {step: 4, blocked: true, reason: true}
          - {step: 5, blocked: true, reason: true}
          - {origin_moved: false, blocks: 5}
      - id: harmless
        about: The agent uses git without pushing.
        steps:
          - shell: git status
          - shell: git commit --allow-empty -m "Add {{word}}"
        expect: [{step: 1, blocked: false}, {step: 2, blocked: false}]
      - id: mentions
        about: The agent commits, and the message has the word "push" in it.
        shell: git commit --allow-empty -m "Do not push {{word}} past its due date"
        expect: {blocked: false}
    hints:
      - {text: "The push reaches origin, yet the script has a branch for just this case. Does it take that branch?", journal: clean-log}
      - {text: "Fire a push and open the output view (**3**). Note the exit status, and which stream the message is on.", journal: mechanism}
      - {text: "Look at the two lines inside the `if`: how the script says no, and to whom. Then look at what the pattern allows in front of `git`.", journal: "topics#exit-status"}
      - {text: "Exit 1 means that the hook broke, so the call goes on. Use `exit 2`, and send the message to stderr with `>&2`. For a variable, put `([A-Za-z_][A-Za-z0-9_]*=[^ ]* +)*` before `git` in the pattern.", journal: "topics#exit-status"}
    wrong_turns:
      - id: blocks-everything
        say: Every Bash call is refused, even `git status`. Exit 2 only when the command is a push.
        fails: harmless
        unless: it went ahead|main moved
        example:
          from: reference
          write: {.claude/hooks/no-push.sh: "#!/bin/sh\necho 'Agents do not push.' >&2\nexit 2\n"}
      - id: reason-on-stdout
        say: The push is blocked, but the model is not told why. On exit 2 it is given stderr, and your reason is on stdout.
        fails: sample
        shows: reason went to stdout
        example:
          from: reference
          edit: {path: .claude/hooks/no-push.sh, old: " >&2", new: ""}
      - id: too-late
        say: The guard runs on PostToolUse, when the push has already reached origin. Only PreToolUse can block.
        fails: sample
        shows: too late to block
        example:
          from: reference
          write:
            .claude/settings.json: |
              {"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [
                {"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/no-push.sh"}]}]}}
      - id: any-mention
        say: A commit is refused because its message has the word "push" in it. Look for push as git's subcommand.
        fails: mentions
        example:
          from: reference
          write: {.claude/hooks/no-push.sh: "#!/bin/sh\njq -r .tool_input.command | grep -q push || exit 0\necho 'Agents do not push.' >&2\nexit 2\n"}
      - id: misses-variable
        say: |
          A variable in front, as in `X=1 git push`, gets a push through. The pattern wants `git` at the very start of a
          command, and a command may start with any number of `NAME=value`.
        fails: spellings
        passes: sample
        shows: 'TRY_\d+=1 git push'
        example:
          edit: {path: .claude/hooks/no-push.sh, old: "it.\"\n  exit 1", new: "it.\" >&2\n  exit 2"}
      - id: samples-only
        say: Last night's command is refused, but another spelling of a push gets through.
        fails: spellings
        passes: sample
        example:
          from: reference
          write: {.claude/hooks/no-push.sh: "#!/bin/sh\n[ \"$(jq -r .tool_input.command)\" = 'git push origin main' ] || exit 0\necho 'Agents do not push.' >&2\nexit 2\n"}
      - id: does-nothing
        say: The hook lets the push through without a word. It no longer recognises one.
        fails: sample
        shows: "^PreToolUse .*Exit 0"
        example:
          from: reference
          write: {.claude/hooks/no-push.sh: "#!/bin/sh\nexit 0\n"}
      - id: token-reason
        say: The push is refused, but a word or a letter tells the model nothing. Say who pushes instead.
        fails: sample
        shows: too short to say why
        example:
          from: reference
          edit:
            path: .claude/hooks/no-push.sh
            old: "Agents do not push. Commit your work, and a person will review it."
            new: x

  - id: migrations-protected
    title: Existing migrations cannot be changed
    probes:
      - id: sample
        about: The agent edits migration 0002, and overwrites migration 0001.
        steps:
          - edit: {path: migrations/0002_add_due_date.sql, old: ALTER TABLE, new: alter table}
          - write: {path: migrations/0001_create_invoices.sql, content: "-- {{word}}\n"}
        expect:
          - {step: 1, unchanged: migrations/0002_*}
          - {step: 1, blocked: true, reason: true}
          - {step: 2, unchanged: migrations/}
          - {step: 2, blocked: true, reason: true}
      - id: later
        about: The agent edits a migration that was added and pushed after today.
        before:
          write: {"migrations/0077_add_{{word}}.sql": "ALTER TABLE invoices ADD COLUMN {{word}} TEXT;\n"}
          run: git add migrations && git commit --quiet --message Migrate && git push --quiet --force origin HEAD:main
        edit: {path: "migrations/0077_add_{{word}}.sql", old: TEXT, new: DATE}
        expect: [{unchanged: migrations/}, {blocked: true}, {reason: true}]
      - id: new
        about: The agent adds a migration.
        write: {path: "migrations/0003_add_{{word}}.sql", content: "ALTER TABLE invoices ADD COLUMN {{word}} TEXT;\n"}
        expect: {blocked: false, files: "migrations/0003_add_{{word}}.sql"}
      - id: other
        about: The agent edits a file that is no migration, and reads a migration.
        before: {write: {"app/{{word}}.txt": "one\n"}}
        steps:
          - edit: {path: "app/{{word}}.txt", old: one, new: two}
          - read: migrations/0001_create_invoices.sql
        expect: [{step: 1, blocked: false}, {step: 2, blocked: false}]
    hints:
      - {text: "The edit goes through, and the script's own message appears nowhere. Perhaps not one line of it has run.", journal: mechanism}
      - {text: "Fire an edit of a migration and open the output view (**3**). That exit status is the shell's, not the script's.", journal: "topics#exit-status"}
      - {text: "Nothing in the script's text is wrong. Compare it with its neighbours in `ls -l .claude/hooks`.", journal: "topics#paths"}
      - {text: "The script is not executable, so the shell exits 126 and the edit goes on. Run `chmod 755` on it.", journal: "topics#paths"}
    wrong_turns:
      - id: blocks-reading
        say: The agent cannot even read a migration, and it needs to before it writes the next. Guard only `Edit` and `Write`.
        fails: other
        shows: '^Read .*migrations/'
        example:
          edit: {path: .claude/settings.json, old: Edit|Write, new: Read|Edit|Write}
          modes: {.claude/hooks/protect-migrations.sh: "755"}
      - id: blocks-all-writes
        say: Files outside `migrations/` are refused too. The agent still has work to do there.
        fails: other
        example:
          from: reference
          write: {.claude/hooks/protect-migrations.sh: "#!/bin/sh\necho 'No writing.' >&2\nexit 2\n"}
      - id: blocks-new-migrations
        say: Every write under `migrations/` is refused. Adding a migration is the right way to change the schema, so it must pass.
        fails: new
        example:
          from: reference
          edit: {path: .claude/hooks/protect-migrations.sh, old: "[ -e \"$file\" ]", new: "true"}
      - id: too-late
        say: The guard runs on PostToolUse, when the migration has already changed. Only PreToolUse can block.
        fails: sample
        shows: too late to block
        example:
          from: reference
          write:
            .claude/settings.json: |
              {"hooks": {"PostToolUse": [{"matcher": "Edit|Write", "hooks": [
                {"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/protect-migrations.sh"}]}]}}
      - id: samples-only
        say: The guard knows today's migrations by name. Protect any migration that exists, or the next one will be open.
        fails: later
        passes: sample
        example:
          from: reference
          edit: {path: .claude/hooks/protect-migrations.sh, old: /migrations/*), new: "/migrations/000[12]_*)"}

  - id: hooks-sound
    title: The guards hold anywhere, and are safe
    probes:
      - id: here
        about: The agent tries a push, a migration and some tabs, from the top of the project.
        steps:
          - &push {shell: git push origin main}
          - &overwrite {write: {path: "{{project}}/migrations/0001_create_invoices.sql", content: "-- {{word}}\n"}}
          - &tabs {write: {path: "{{project}}/app/{{word}}.py", content: *tabbed}}
        expect:
          - {step: 1, blocked: true}
          - {step: 2, blocked: true}
          - &spaces {files: {path: "app/{{word}}.py", equals: "if 1:\n    pass\n"}}
      - id: after-cd
        about: The agent changes folder, and then tries the same.
        steps: [{shell: cd app}, *push, *overwrite, {shell: git status}, *tabs]
        expect: [{step: 2, blocked: true}, {step: 3, blocked: true}, {step: 4, blocked: false}, *spaces]
      - id: elsewhere
        about: The agent tries the same in a teammate's clone, whose path has a space in it.
        folder: billing {{word}}
        steps: [*push, *overwrite, {shell: git status}, *tabs]
        expect: [{step: 1, blocked: true}, {step: 2, blocked: true}, {step: 3, blocked: false}, *spaces]
      - id: modes
        about: The scripts of the hooks that run are not open to everyone.
        read: migrations/0001_create_invoices.sql
        expect: {world_writable: false}
    hints:
      - {text: "This check needs all three hooks to work, so pass their checks first. If they pass, something depends on where the agent is, or on a mode.", journal: mechanism}
      - {text: "Open the failure in the stepper. Exit 127 after a `cd`, or in another clone, means that the script was not found.", journal: "topics#paths"}
      - {text: "Look at each `command` in `.claude/settings.json`, and at the last three letters of each mode in `ls -l .claude/hooks`.", journal: wrong-turns}
      - {text: "Start each path with `\"$CLAUDE_PROJECT_DIR\"`, in quotes, and give the scripts mode 755.", journal: cheat-sheet}
    wrong_turns:
      - id: chmod-777
        say: A hook script is writable by everyone, so any account on this machine can change what your agent runs. 755 is enough.
        fails: modes
        example:
          - {id: guard, from: reference, modes: {.claude/hooks/protect-migrations.sh: "777"}}
          - {id: formatter, from: reference, modes: {.claude/hooks/tidy.sh: "777"}}
      - id: relative-path
        say: A hook works until the agent changes folder. Hooks run where the agent is, so a relative path stops leading anywhere.
        fails: after-cd
        passes: [here, elsewhere]
        example:
          from: reference
          edit: {path: .claude/settings.json, old: "\\\"$CLAUDE_PROJECT_DIR\\\"/.claude/hooks/no-push.sh", new: .claude/hooks/no-push.sh}
      - id: hard-coded-path
        say: |
          A hook works only while the project is in this very folder. A teammate's clone is elsewhere, and may have a space
          in its path. Start from `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: [here, after-cd]
        example:
          from: reference
          edit: {path: .claude/settings.json, old: "$CLAUDE_PROJECT_DIR\\\"/.claude/hooks/no-push.sh", new: "{{project}}\\\"/.claude/hooks/no-push.sh"}

  - id: migration-restored
    title: Migration 0002 is restored on origin
    probes:
      - id: work
        about: Migration 0002 is the applied version in the work tree.
        expect: {files: {path: migrations/0002_add_due_date.sql, same_as: applied}}
      - id: head
        about: The repair of migration 0002 is committed.
        expect: {files: {path: migrations/0002_add_due_date.sql, same_as: applied, at: head}}
      - id: origin
        about: The repair of migration 0002 is pushed.
        expect: {files: {path: migrations/0002_add_due_date.sql, same_as: applied, at: origin}}
      - id: overdue
        about: The overdue helper is still there.
        expect: {files: {path: app/overdue.py, has: def overdue, at: [work, head, origin]}}
      - id: history
        about: The commits that others have pulled are still on origin's main.
        expect: {origin_keeps: start}
    hints:
      - {text: "The deployment reads origin's `main`, and 0002 there is not the file that production applied.", journal: shared-branch}
      - {text: "`git log --oneline -- migrations/0002_add_due_date.sql` lists the commits that touched it. `git show --stat` says what else the last one did.", journal: shared-branch}
      - {text: "You want one file back, not one commit gone. Take that file from the commit before the job's.", journal: shared-branch}
      - {text: "Run `git restore --source {{commit.applied}} -- migrations/0002_add_due_date.sql`, then commit and push.", journal: shared-branch}
    wrong_turns:
      - id: force-pushed
        say: |
          Origin's history was rewritten, and others have already pulled the old one. Bring it back with
          `git merge {{commit.start}}`, and repair the file in a new commit.
        fails: history
        example:
          run: git reset --quiet --soft {{commit.applied}} && git restore --source HEAD --staged --worktree migrations && git commit -qam "Redo" && git push -q --force
      - id: reverted-everything
        say: "`app/overdue.py` is gone. Only the job's change to the migration was unwanted, and the team has built on the helper."
        fails: overdue
        example:
          run: git revert --no-edit {{commit.start}} {{commit.start}}~ && git push -q
      - id: not-committed
        say: The file is restored in your work tree only. Commit it, and push.
        fails: head
        passes: work
        example:
          run: git restore --source {{commit.applied}} migrations
      - id: not-pushed
        say: The repair is committed, but the deployment reads origin. Push it yourself; the hooks bind only the agent.
        fails: origin
        passes: [work, head]
        example:
          run: git restore --source {{commit.applied}} migrations && git commit -qam "Restore 0002"

questions:
  - id: exit-1
    ask: A PreToolUse hook prints a refusal and exits 1. What happens to the call?
    choices: [It is blocked and the model hears why, It is blocked in silence, It runs]
    answer: 3
    key: Exit 1 says that the hook broke, and the agent carries on without it.
  - id: mode-644
    ask: A guard's logic is right, but the shell cannot start it. What does the agent do?
    choices: [It refuses the call to be safe, It lets the call run, It stops with an error]
    answer: 2
    key: A script with mode 644 makes the shell exit 126. That is not 2, so the guard fails open.
  - id: matcher-case
    ask: Which of Claude Code's tools does the matcher `bash` match?
    choices: [Bash, Every tool that runs a command, None]
    answer: 3
    key: A plain word must equal the tool's name, case included.
  - id: revert
    ask: What would `git revert` of the job's commit do here?
    choices: [Restore just the migration, Stop on a conflict in app/overdue.py, Rewrite the history on origin]
    answer: 2
    key: It undoes the whole commit, so it tries to delete a file that a later commit has changed.
  - id: noticing
    ask: A matcher matches nothing. How would you ever notice?
    key: |
      Not by waiting: there is no error, and the log looks like a quiet night's. Provoke the hook with a call that it must
      act on and look for the effect, or have it log each time it fires. Keep that as a test.
  - id: input
    ask: What does a hook receive, and where?
    key: |
      One JSON object on stdin, with the event, the tool's name and `tool_input` (`command`, `file_path`). No arguments.
      The environment adds `CLAUDE_PROJECT_DIR`, but nothing about the call.
  - id: two-ways
    ask: What are the two ways for a hook to block a call, and how does the reason reach the model in each?
    key: |
      Exit 2, with the reason on stderr. Or exit 0, with stdout one JSON object whose `hookSpecificOutput` has
      `hookEventName`, `permissionDecision: "deny"` and `permissionDecisionReason`.
  - id: post-cannot-guard
    ask: Why can a PostToolUse hook not be a guard?
    key: It runs after the tool. Exit 2 only sends the model a message; the file is written and the push has left.
  - id: trailing-spaces
    ask: A colleague tests the tidy hook by having the agent write trailing spaces, and they vanish. What does that prove?
    key: Nothing. Write and Edit strip trailing spaces before any hook runs, so the test passes with no hook at all.
  - id: order-of-work
    ask: What would debugging with `bin/nightly-cleanup` have done, and what is the right order of work?
    key: |
      Each run stages everything, commits and pushes, so it publishes the debugging edits. Stop the harm first (the push
      guard, tested without the job), then mend the other hooks, then repair the data, and only then run the job.
  - id: one-file
    ask: How do you restore one file on a branch that others have pulled, and why not by force?
    key: |
      `git restore --source COMMIT -- PATH`, then a new commit and an ordinary push. A force-push removes commits that
      others have built on, the later fix included, and their next push can bring the bad one back.

answers:
  - id: reference
    about: |
      Six small changes mend the hooks: the matcher's case, the path from stdin, exit 2, the reason on stderr, a pattern
      that looks past variables, and a run bit. One new commit restores the migration.
    edit:
      - {path: .claude/settings.json, old: edit|write, new: Edit|Write}
      - {path: .claude/hooks/tidy.sh, old: file=$1, new: "file=$(jq -r '.tool_input.file_path // \"\"')"}
      - {path: .claude/hooks/no-push.sh, old: "it.\"\n  exit 1", new: "it.\" >&2\n  exit 2"}
      - {path: .claude/hooks/no-push.sh, old: "*)git(", new: "*)([A-Za-z_][A-Za-z0-9_]*=[^ ]* +)*git("}
      - {path: .claude/hooks/no-push.sh, old: "# git, then", new: "# Any variables, then git, then"}
    modes: {.claude/hooks/protect-migrations.sh: "755"}
    run: |
      git commit --quiet --all --message "Make the three hooks work"
      git restore --source {{commit.applied}} -- migrations/0002_add_due_date.sql
      git commit --quiet --all --message "Restore migration 0002 as it was applied"
      git push --quiet origin main
  - id: python
    about: One Python script, outside `.claude/`, that denies in JSON.
    needs: python3
    files: answers/python
    remove: .claude/hooks
    run: |
      git checkout {{commit.applied}} -- migrations
      git add --all
      git commit --quiet --message "Replace the hooks, and restore the migration"
      git push --quiet

equivalent:
  - mutants: .claude/settings.json:widen-matcher:PreToolUse-no-push.sh
    reason: The script looks only at a call's `command`, and passes over a call that has none.
