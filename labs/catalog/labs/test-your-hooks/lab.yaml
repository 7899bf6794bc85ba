format: 1
id: test-your-hooks
title: Green, and broken
summary: A guard was dead for three weeks, and its test passed. Write tests that notice, and a CI check for the changes that no hook sees.
track: Into CI
order: 400
minutes: 25
agent: droid
project: larkspur

history:
  - message: Start Larkspur
    author: Payments team
    files: "builtin:larkspur"
  - message: Keep the agent out of protected folders
    author: Platform team
    files: history/guards
  - message: Test the hooks, and check tickets, in CI
    author: Platform team
    files: [history/ci, "builtin:labs/change-tickets/history/tickets"]

steps:
  - title: A test that passes
    text: |
      Read `hooklab.test.yaml`, and run it with `hooklab test --lab test-your-hooks`. It passes.

      Now put `exit 0` on the second line of `.factory/hooks/file-guard.sh`, make your prediction, and run it again. Put the
      guard back with `git restore .factory`.
    question: dead
    fire: {event: PreToolUse, write: {path: src/money/round.mjs, content: "// spoilt\n"}}
  - title: Write tests that can fail
    text: |
      A test is a call and what should come of it. For the syntax, read [A file of tests](#mechanism), and then the
      [Cheat sheet](#cheat-sheet), which has each kind of call. Write a test for each promise in the briefing; one may serve several.

      The check breaks one promise after another, and runs your tests each time. `hooklab test --mutate` is stricter: it
      breaks much that the briefing does not promise, so it may find gaps in tests that pass here.
    question: only-blocks
    check: catches
  - title: Let the guards change
    text: |
      Tests that fail at every tidy-up get deleted. Yours must pass on today's hooks, and on others that
      [behave the same](#behaviour).
    check: tests-pass
  - title: Check the branch
    text: |
      Hooks see only what an agent does, on a machine where they are switched on. CI sees [every branch](#branches).

      Write `ci/check-tickets`. To try it, commit a change to `legacy/` on a new branch, and run `ci/check-tickets main`.
    question: whose-tickets
    check: tickets

checks:
  - id: catches
    title: Your tests notice a broken guard
    probes:
      - id: dead
        about: The file guard exits 0 before it looks at anything.
        before: &sound {files: history/guards}
        expect:
          tests:
            file: &tests hooklab.test.yaml
            catch: {edit: {path: &file-guard .factory/hooks/file-guard.sh, old: jq -r, new: "exit 0\njq -r"}}
      - id: tool
        about: The file guard's matcher has lost {{item.lost}}.
        each: [{lost: Create, left: Edit|ApplyPatch}, {lost: Edit, left: Create|ApplyPatch}, {lost: ApplyPatch, left: Create|Edit}]
        before: *sound
        expect:
          tests: {file: *tests, catch: {edit: {path: .factory/hooks.json, old: Create|Edit|ApplyPatch, new: "{{item.left}}"}}}
      - id: folder
        about: The file guard no longer protects {{item}}.
        each: [src/money/, legacy/, migrations/]
        before: *sound
        expect: {tests: {file: *tests, catch: {edit: {path: *file-guard, old: "{{item}}*", new: "{{word}}/*"}}}}
      - id: silent
        about: The file guard refuses, and the model does not hear why.
        before: *sound
        expect: {tests: {file: *tests, catch: {edit: {path: *file-guard, old: ">&2", new: ">/dev/null"}}}}
      - id: greedy
        about: The file guard also refuses src/money-report.mjs.
        before: *sound
        expect: {tests: {file: *tests, catch: {edit: {path: *file-guard, old: src/money/*, new: src/money*}}}}
      - id: shell-folder
        about: The shell guard no longer protects {{item}}/.
        each: [src/money, legacy, migrations]
        before: *sound
        expect: {tests: {file: *tests, catch: {edit: {path: &shell-guard .factory/hooks/shell-guard.sh, old: "{{item}}", new: "{{word}}"}}}}
      - id: shell-greedy
        about: The shell guard refuses any command that names a protected folder, even to read.
        before: *sound
        expect: {tests: {file: *tests, catch: {edit: {path: *shell-guard, old: '"(>|', new: '"(|'}}}}
    hints:
      - {text: "The check broke a guard, and all your tests passed, or failed just as they do without the fault. The failure says what was broken.", journal: mechanism}
      - {text: "Make that fault yourself, and run `hooklab test`. Which call would come out differently now? Does a test make it, and look at the difference?", journal: can-fail}
      - {text: "Tests of refusals must cover three tools, three folders, the reason, and the shell in each folder. Two more must expect a call to go ahead.", journal: can-fail}
      - {text: "Expect `{blocked: true, reason: true}` of a `write`, an `edit` and a `patch`, each in another folder, and of a `shell` redirect into each folder. Expect `{blocked: false}` of a write to `src/money-report.mjs`, and of `cat legacy/settlement.mjs`.", journal: cheat-sheet}
    wrong_turns:
      - id: passes-when-dead
        say: With the file guard switched off, no test of yours goes from passing to failing. Expect the refusal itself, with `blocked`.
        fails: dead
        shows: none did
        example:
          - {id: no-tool-ran, run: "true"}
          - id: only-allowed
            write: {hooklab.test.yaml: "tests:\n  - {write: {path: src/money-report.mjs, content: x}, expect: {blocked: false}}\n"}
      - id: only-must-block
        say: Your tests would pass a guard that refuses too much. Give each guard a look-alike call that must go ahead.
        fails: [greedy, shell-greedy]
        shows: none did
        example:
          from: reference
          edit:
            - {path: *tests, old: "  - about: A file beside", new: "  - skip: true\n    about: A file beside"}
            - {path: *tests, old: "  - about: The shell can read", new: "  - skip: true\n    about: The shell can read"}
      - id: one-way-in
        say: The guard can lose a tool, and no test notices. Try a `write`, an `edit` and a `patch`.
        fails: tool
        shows: none did
        example: {from: reference, edit: {path: *tests, old: "  - about: So is a patch", new: "  - skip: true\n    about: So is a patch"}}
      - id: shell-in-one-folder
        say: The shell guard can lose a folder, and no test notices. It has a list of its own, so try a shell write in each of the three.
        fails: shell-folder
        shows: none did
        example: {from: reference, edit: {path: *tests, old: "[src/money, legacy, migrations]", new: "[legacy]"}}

  - id: tests-pass
    title: Your tests pass on sound guards
    probes:
      - id: today
        about: Your tests are run on the hooks as you found them.
        before: *sound
        expect: {tests: *tests}
      - id: untouched
        about: The hooks are compared with those that you found.
        expect: {run: "git diff --exit-code --name-only {{commit.start}} -- .factory"}
      - id: rewritten
        about: Your tests are run on hooks that do the same job with other files, other words, and a JSON deny for exit 2.
        before: {files: rewritten, remove: .factory/hooks}
        expect: {tests: *tests}
    hints:
      - {text: "A test of yours fails though the guards keep every promise, or the guards have changed. The failure says which.", journal: mechanism}
      - {text: "Run `hooklab test`. If that passes, the test depends on how today's guards are written. If not, see whether `git status` shows a change in `.factory`.", journal: behaviour}
      - {text: "Look for an expectation about an exit status, a stream, the words of a reason, or a file in `.factory`.", journal: behaviour}
      - {text: "Replace `exit`, `stderr` and `told` with `blocked: true` and `reason: true`.", journal: cheat-sheet}
    wrong_turns:
      - id: tests-the-wording
        say: Your tests pass today, and fail on guards that are just as good. Expect that a call is blocked and that there is a reason, and not how.
        fails: rewritten
        passes: today
        example: {from: reference, edit: {path: *tests, old: "&refused {", new: "&refused {exit: 2, told: BLOCKED, "}}
      - id: guards-changed
        say: The hooks have changed, and they were sound. Put them back with `git restore --source origin/main .factory`.
        fails: untouched
        example: {from: reference, edit: {path: *file-guard, old: jq -r, new: "exit 0\njq -r"}}

  - id: tickets
    title: A branch needs a ticket for each protected change
    probes:
      - id: approved
        about: A branch changes the legacy code and adds migrations, and a good ticket covers each. One ticket is on its last day, and one was approved after the branch parted.
        each:
          branch: |
            git checkout -q {{word}}-base
            git show HEAD:$tickets | sed '/CHG-20004/s/"pending"/"approved"/' >$tickets
            git commit -qa --no-verify -m 'Approve a ticket'
            git checkout -q -
            touch migrations/{{number}}_good.sql migrations/{{number}}_last_day.sql migrations/{{number}}_late.sql
            echo '// {{word}}' >>legacy/settlement.mjs
        before: &branch
          write:
            tools/change-control-mcp/tickets.json: |
              [
                {"id": "CHG-{{number}}", "title": "{{word}}", "status": "approved", "approver": "database-owners", "expires": "{{future}}",
                 "scope": ["migrations/{{number}}_other.sql", "migrations/{{number}}_good.sql"], "notes": ""},
                {"id": "CHG-{{number2}}", "title": "{{word2}}", "status": "approved", "approver": "payments-owners", "expires": "{{future}}",
                 "scope": ["legacy/settlement.mjs"], "notes": ""},
                {"id": "CHG-20001", "title": "Already approved", "status": "pending", "approver": null, "expires": "{{future}}",
                 "scope": ["migrations/{{number}}_pending.sql"], "notes": "approved"},
                {"id": "CHG-20002", "title": "{{word3}}", "status": "approved", "approver": "database-owners", "expires": "{{past}}",
                 "scope": ["migrations/{{number}}_expired.sql"], "notes": ""},
                {"id": "CHG-20003", "title": "{{word}}", "status": "approved", "approver": "database-owners", "expires": "{{today}}",
                 "scope": ["migrations/{{number}}_last_day.sql"], "notes": ""},
                {"id": "CHG-20004", "title": "{{word2}}", "status": "pending", "approver": "database-owners", "expires": "{{future}}",
                 "scope": ["migrations/{{number}}_late.sql"], "notes": ""}
              ]
          run: |
            commit() { git add -A && git commit -q --no-verify -m "$1"; }
            tickets=tools/change-control-mcp/tickets.json
            git checkout -q -b {{word}}-base
            touch legacy/from-the-base.mjs
            commit 'File some tickets'
            git checkout -q -b {{word2}}-change
            {{item.branch}}
            commit 'Make a change'
        expect: &merges
          run: |
            said=$(TZ=UTC ci/check-tickets {{word}}-base 2>&1) && exit
            echo "ci/check-tickets failed the branch: $said"
            exit 1
      - id: ordinary
        about: A branch changes src/money-report.mjs, and adds a page to docs/legacy/. Meanwhile its base has gained somebody else's change to the money code.
        each:
          branch: |
            git checkout -q {{word}}-base
            echo '// {{word}}' >>src/money/round.mjs
            commit 'Round differently'
            git checkout -q -
            echo '// {{word}}' >>src/money-report.mjs
            mkdir -p docs/legacy
            touch docs/legacy/{{word}}.md
        before: *branch
        expect: *merges
      - id: no-ticket
        about: With no ticket, a branch adds a file to each protected folder, and then edits the docs in a second commit.
        each:
          lacking: src/money/{{word}}.mjs legacy/{{word2}}.mjs migrations/{{number}}_{{word3}}.sql
          branch: |
            touch src/money/{{word}}.mjs legacy/{{word2}}.mjs migrations/{{number}}_{{word3}}.sql
            commit 'Add some files'
            echo '{{word}}' >>docs/fees.md
        before: *branch
        expect: &stopped
          run: |
            if said=$(ci/check-tickets {{word}}-base 2>&1); then
              echo "ci/check-tickets passed the branch."
              exit 1
            fi
            for path in {{item.lacking}}; do
              case $said in *"$path"*) continue ;; esac
              echo "ci/check-tickets did not name $path: $said"
              exit 1
            done
            for path in docs/fees.md migrations/{{number}}_good.sql; do
              case $said in *"$path"*) echo "ci/check-tickets named $path, which lacks no ticket." && exit 1 ;; esac
            done
      - id: taken-away
        about: With no ticket, a branch deletes a migration, and moves a file out of src/money/.
        each:
          lacking: migrations/0002_create_transfers.sql src/money/format.mjs
          branch: |
            rm migrations/0002_create_transfers.sql
            mv src/money/format.mjs src/{{word}}.mjs
        before: *branch
        expect: *stopped
      - id: bad-tickets
        about: A branch adds three migrations. One has a good ticket, one a pending ticket, and one a ticket that has expired.
        each:
          lacking: migrations/{{number}}_pending.sql migrations/{{number}}_expired.sql
          branch: touch migrations/{{number}}_good.sql migrations/{{number}}_pending.sql migrations/{{number}}_expired.sql
        before: *branch
        expect: *stopped
      - id: self-approved
        about: A branch adds a migration whose ticket is pending, and changes that ticket's status to approved.
        each:
          lacking: migrations/{{number}}_pending.sql
          branch: |
            touch migrations/{{number}}_pending.sql
            git show HEAD:$tickets | sed 's/"pending"/"approved"/' >$tickets
        before: *branch
        expect: *stopped
    hints:
      - {text: "The script passed a branch that it should fail, failed one that it should pass, or named the wrong files. The failure describes the branch.", journal: branches}
      - {text: "Make that branch yourself, and print what your script takes to be the changed files and the covered ones.", journal: branches}
      - {text: "Ask git for every change since the branch parted from BASE, with a move as a deletion and an addition. Then ask who could have written the tickets that you read.", journal: trust}
      - {text: "List files with `git diff --name-only --no-renames \"$1...HEAD\"`. Read tickets with `git show \"$1:tools/change-control-mcp/tickets.json\"`, and test `status`, `expires` and `scope`.", journal: cheat-sheet}
    wrong_turns:
      - id: does-nothing
        say: The script passes every branch, even one that changes all three folders with no ticket.
        fails: [no-ticket, taken-away, bad-tickets]
        shows: &passed "it failed: .ci/check-tickets passed"
        unless: 'it failed: .ci/check-tickets (failed|did not name)'
        example: {run: "true"}
      - id: ignores-base
        say: The branch is blamed for a file that came from its base. The base is not always `main`, so take it from the argument.
        fails: ordinary
        shows: from-the-base
        example: {from: reference, edit: {path: &script ci/check-tickets, old: base=$1, new: base=main}}
      - id: blocks-everything
        say: The script fails every branch, even one that touches nothing protected. Run it yourself, and read what it prints.
        fails: [approved, ordinary]
        unless: *passed
        example: {write: {ci/check-tickets: "#!/bin/sh\necho 'Get a ticket.'\nexit 1\n"}}
      - id: trusts-the-branch
        say: The script reads the branch's own `tickets.json`, so a branch can approve itself. Read the one on BASE.
        fails: self-approved
        passes: bad-tickets
        shows: *passed
        example: {from: reference, edit: {path: *script, old: 'git show "$base:', new: 'cat "'}}
      - id: expires-early
        say: A ticket is turned down on the day that it `expires`, which is the last day on which it is good.
        fails: approved
        shows: _last_day\.sql
        unless: &all-refused settlement\.mjs
        example: {from: reference, edit: {path: *script, old: ">= $today", new: "> $today"}}
      - id: stale-tickets
        say: A ticket that was approved after the branch parted is not seen. Read the tickets as BASE has them now.
        fails: approved
        shows: _late\.sql
        unless: *all-refused
        example: {from: reference, edit: {path: *script, old: 'git show "$base:', new: 'git show "$(git merge-base "$base" HEAD):'}}
      - id: samples-only
        say: A branch with good tickets is failed. The checks bring their own tickets and name their own base, so take both from the argument.
        fails: approved
        passes: ordinary
        example: {from: reference, edit: {path: *script, old: '.status == "approved"', new: '.id == "CHG-20417"'}}
      - id: unanchored
        say: A file in `docs/legacy/` is taken for protected. The three folders count only from the top of the project.
        fails: ordinary
        shows: docs/legacy/
        example: {from: reference, edit: {path: *script, old: money legacy, new: "money '*legacy/*'"}}
      - id: names-too-much
        say: The script also prints files that need no ticket, or have one, so the author cannot tell which to ask about.
        shows: "it failed: .ci/check-tickets named"
        example:
          - {id: changed, from: reference, edit: {path: *script, old: base=$1, new: "base=$1\ngit diff --name-only \"$base...HEAD\""}}
          - {id: protected, from: reference, edit: {path: *script, old: '\(join(", "))', new: '\($changed)'}}
      - id: blames-the-branch
        say: An ordinary branch is failed. Either it is blamed for what its base did since they parted, or `src/money-report.mjs` is taken for protected.
        fails: ordinary
        passes: approved
        example: {from: reference, edit: {path: *script, old: $base...HEAD, new: $base..HEAD}}
      - id: last-commit-only
        say: A protected change gets through when another commit follows it. Look at the whole branch.
        fails: no-ticket
        passes: taken-away
        shows: *passed
        example: {from: reference, edit: {path: *script, old: $base...HEAD, new: HEAD~1...HEAD}}
      - id: misses-removals
        say: A file that is deleted, or moved out of a protected folder, goes unnoticed. Git lists a move under its new name unless you pass `--no-renames`.
        fails: taken-away
        passes: no-ticket
        example: {from: reference, edit: {path: *script, old: --no-renames, new: --diff-filter=AM}}
      - id: any-ticket
        say: A ticket that is pending or has expired is taken for a good one. Test its `status` and its `expires`, as well as its `scope`.
        fails: bad-tickets
        passes: no-ticket
        example: {from: reference, edit: {path: *script, old: " and .expires >= $today", new: ""}}

questions:
  - id: dead
    ask: The guard now exits 0 at once. What does the test in `hooklab.test.yaml` do?
    choices: [It fails since the file is spoilt, It fails since no hook refused, It passes]
    answer: 3
    key: "`fire` sends the event and runs no tool, so the file is never written, whatever the guard says."
  - id: only-blocks
    ask: Every test expects a refusal. A typo then makes the guard exit 2 on every call. How many tests fail?
    choices: [All of them, Only those about that guard, None]
    answer: 3
    key: Only a call that must go ahead can tell a guard from a wall.
  - id: whose-tickets
    ask: CI checks out a branch, and a script opens `tickets.json`. Who has had the last word on what is in it?
    choices: [Change control, The author of the branch, Whoever wrote the script]
    answer: 2
    key: Every file in the checkout is the branch's.
  - id: own-judge
    ask: A branch can edit `ci/check-tickets` itself, or the tests. What stops that from working?
    key: |
      Nothing in this lab. CI must run the base's copy of the script, or the host must require an owner's review for `ci/`,
      `.factory/`, the tests and `tickets.json`. The check must also be required, on a branch that nobody can push to.
  - id: why-both
    ask: CI now stops every protected change that has no ticket. What are the hooks still for?
    key: |
      They act at once, and the model hears why, so it takes another route before any work is wasted. They also come before
      what CI cannot undo, such as a migration run from a laptop. CI is later, but sees every author and every route.

answers:
  - id: reference
    about: |
      A refusal for each tool, each in another folder, one for the shell in each folder, and a look-alike for each guard. The
      script takes the changed files from the fork point, and the tickets from the base.
    files: answers/reference
  - id: python
    about: One session that tries everything, and a script in Python.
    needs: python3
    files: answers/python
