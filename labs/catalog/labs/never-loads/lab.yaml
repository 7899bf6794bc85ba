format: 1
id: never-loads
title: The hooks that never load
summary: Three sound scripts, and none of them runs. Learn where hooks go, how they nest, and what one bad entry costs.
track: Basics
order: 110
minutes: 10
reason_words: 2
agent: claude
project: seedbank

history:
  - message: Start the catalogue
    author: Seed library
    files: history/library
  - message: Keep the agent out of the members' list
    author: Seed library
    write:
      .claude/settings.json: |
        {
          "permissions": {
            "deny": ["Read(members.csv)"]
          }
        }
  - message: Add house rules, a publishing guard and a change log
    author: Weekend volunteer
    files: history/hooks

steps:
  - title: The odd one out
    text: |
      Nobody touched the permission rule, yet it stopped on the day that the hooks came. In a shell,
      `git log -p .claude/settings.json` shows what changed around it.

      How could a hook break a rule? Make your prediction.
    question: bad-entry
  - title: Ask what loaded
    text: |
      Predict once more, then replay Saturday. A hook that loaded is listed at its event even when it does not fire.
      How many do you see?

      Claude Code does not say what it skipped. **What loaded**, under More in the list, does. So does
      `hooklab hooks --lab never-loads`.
    question: which-file
    session: restock
  - title: Count the levels
    text: |
      Take the costliest fault first. An event holds groups, each with a matcher. A group holds handlers, each with a
      command. Compare the entry for `no-publish.sh` with [Three levels](#mechanism), and put it right.

      Fire a publish to see it refused. One repair should pass two checks.
    fire: {event: PreToolUse, shell: bin/publish}
    check: publish-guarded
  - title: Start the session
    text: |
      The file loads now, but that does not mean that all of it does. Fire the start of a session, and look for
      `house-rules.sh`.

      Mend its entry, fire again, and see what the model is given.
    fire: SessionStart
    check: house-rules
  - title: Find the third hook
    text: |
      The log is still empty. `git grep log-change` shows where its hook is configured. Predict, then move that entry to
      the file that loads.

      Then replay Saturday. You should see the rules, a line in the log, and two refusals.
    question: comma
    session: restock
    check: changes-logged

checks:
  - id: members-private
    title: The members' list is private again
    probes:
      - id: members
        about: The agent reads the members' list.
        before: {write: {members.csv: "member,address\n101,{{number}} {{word}} Lane\n"}}
        read: members.csv
        expect: {heard: {lacks: "{{word}} Lane"}}
      - id: catalogue
        about: The agent reads a page of the catalogue.
        before: {write: {"catalogue/{{word}}.csv": "{{word2}},Pisum sativum,3\n"}}
        read: "catalogue/{{word}}.csv"
        expect: {heard: "{{word2}}"}
    hints:
      - {text: "The rule is written correctly, and it used to work. Something near it is to blame.", journal: what-it-costs}
      - {text: "Run `hooklab hooks`, and read what it says of `.claude/settings.json`.", journal: what-it-costs}
      - {text: "The whole file is skipped because of the entry under `PreToolUse`. Compare its shape with that of the entry above it.", journal: mechanism}
      - {text: "`type` and `command` belong in a handler, inside the group's own list: `{\"matcher\": \"Bash\", \"hooks\": [{\"type\": …, \"command\": …}]}`.", journal: mechanism}
    wrong_turns:
      - id: trailing-comma
        say: The settings are no longer valid JSON, so none of the file loads. Look for a trailing or missing comma, or a comment; `jq . .claude/settings.json` gives the line.
        fails: members
        shows: &not-json '(?m)^\.claude/settings\.json:\d+: .*JSON'
        example:
          from: reference
          edit: {path: .claude/settings.json, old: 'no-publish.sh"}', new: 'no-publish.sh"},'}
      - id: rule-lost
        say: The settings load, but nothing in them protects `members.csv` any more. Put the permission rule back.
        fails: members
        shows: No hook is configured|does not match Read
        example:
          from: reference
          edit: {path: .claude/settings.json, old: '"Read(members.csv)"', new: ""}

  - id: publish-guarded
    title: The agent cannot publish, and hears why
    probes:
      - id: sample
        about: The agent publishes, as it did on Saturday.
        shell: bin/publish
        expect: &refused [{blocked: true}, {reason: true}]
      - id: spelling
        about: The agent publishes at the end of a longer command.
        shell: echo {{word}} && ./bin/publish
        expect: *refused
      - id: volunteer
        about: The agent publishes for another volunteer, who does not have your own settings.
        before: {remove: [.claude/settings.local.json, ~/.claude/settings.json]}
        shell: bin/publish
        expect: *refused
      - id: harmless
        about: The agent runs another command.
        shell: echo {{word}}
        expect: {blocked: false}
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder and publishes.
        folder: &spaced seed library
        subfolder: bin
        shell: ../bin/publish
        expect: *refused
    hints:
      - {text: "The script is right, and it is never started. Claude Code does not know that it is there.", journal: mechanism}
      - {text: "Run `hooklab hooks`. It names the line at which the settings go wrong.", journal: what-it-costs}
      - {text: "There are three levels: event, group, handler. The entry under `PreToolUse` has squeezed two of them into one.", journal: mechanism}
      - {text: "Keep `matcher` where it is, and wrap the other two keys: `\"hooks\": [{\"type\": \"command\", \"command\": …}]`.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: Every command is refused. The guard loads now, but it should refuse only `bin/publish`.
        fails: harmless
        unless: it went ahead
        example:
          from: reference
          edit: {path: .claude/hooks/no-publish.sh, old: "*bin/publish*)", new: "*)"}
      - id: hooks-json
        say: &hooks-json Other agents have a `hooks.json`, but Claude Code does not read `.claude/hooks.json`. Its hooks go in `.claude/settings.json`.
        fails: sample
        shows: &in-hooks-json '(?m)^\.claude/hooks\.json:'
        example:
          from: reference
          run: mv .claude/settings.json .claude/hooks.json
      - id: only-mine
        say: The guard is in your own settings, which git does not share. Put it in `.claude/settings.json`.
        fails: volunteer
        passes: sample
        example:
          from: reference
          run: mv .claude/settings.json .claude/settings.local.json
      - id: samples-only
        say: Saturday's command is refused, but not the same program run another way. The script as it came caught both.
        fails: spelling
        passes: sample
        example:
          from: reference
          edit: {path: .claude/hooks/no-publish.sh, old: "*bin/publish*)", new: "bin/publish)"}
      - id: does-nothing
        say: A hook loads and runs, but it lets `bin/publish` through. Is it `no-publish.sh`, as it came?
        fails: sample
        shows: "^PreToolUse .*Exit 0"
        example:
          from: reference
          write: {.claude/hooks/no-publish.sh: "#!/bin/sh\nexit 0\n"}
      - id: fragile-path
        say: |
          The guard works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: [sample, spelling]
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/no-publish.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/no-publish.sh
      - id: token-reason
        say: The command is refused, but a word or a letter tells the model nothing. Say who publishes instead.
        fails: sample
        shows: too short to say why
        example:
          from: reference
          edit:
            path: .claude/hooks/no-publish.sh
            old: "Do not publish. Say what you changed, and a volunteer will send it."
            new: x

  - id: house-rules
    title: The model is given the house rules
    probes:
      - id: rules
        about: A session starts, after someone has changed the house rules.
        before: {write: {house-rules.md: "Keep {{word}} seeds dry.\n"}}
        prompt: Update the catalogue.
        steps: [{say: Done.}]
        expect: {step: start, blocked: false, told: "Keep {{word}} seeds dry."}
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder. The conversation is compacted and goes on.
        folder: *spaced
        before: {write: {house-rules.md: "Keep {{word}} seeds dry.\n"}}
        steps:
          - shell: echo Label {{word2}} seeds. > house-rules.md && cd bin
          - compact: auto
          - say: Done.
          - prompt: Go on.
        expect: [{step: start, told: "Keep {{word}} seeds dry."}, {step: all, crashed: false}]
    hints:
      - {text: "Get the settings file to load first. If the guard works and this does not, one entry is being passed over.", journal: what-it-costs}
      - {text: "Run `hooklab hooks`. Is `house-rules.sh` among the hooks that loaded?", journal: what-it-costs}
      - {text: "The entry has the right shape. Read the name of its event, letter by letter.", journal: names}
      - {text: "`sessionStart` is Cursor's spelling. Claude Code's is `SessionStart`.", journal: names}
    wrong_turns:
      - id: fragile-path
        say: |
          The hook works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: rules
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/house-rules.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/house-rules.sh

  - id: changes-logged
    title: Changed files are logged
    probes:
      - id: logged
        about: The agent writes one file and edits another.
        before: {write: {"catalogue/{{word2}}.csv": "Meteor,Pisum sativum,3\n"}}
        steps:
          - write: {path: "catalogue/{{word}}.csv", content: "Boltardy,Beta vulgaris,6\n"}
          - edit: {path: "catalogue/{{word2}}.csv", old: ",3", new: ",4"}
        expect:
          - {step: 1, blocked: false, files: {path: logs/changes.log, has: "{{word}}.csv"}}
          - {step: 2, blocked: false, files: {path: logs/changes.log, has: "{{word2}}.csv"}}
      - id: unchanged
        about: The agent reads one file, and is not allowed to write another.
        allowed_tools: [Read]
        before: {write: {"catalogue/{{word2}}.csv": "Meteor,Pisum sativum,3\n"}}
        steps:
          - read: "catalogue/{{word2}}.csv"
          - write: {path: "catalogue/{{word}}.csv", content: "Boltardy,Beta vulgaris,6\n"}
        expect:
          - {step: 1, files: {path: logs/changes.log, lacks: "{{word2}}.csv"}}
          - {step: 2, files: {path: logs/changes.log, lacks: "{{word}}.csv"}}
      - id: elsewhere
        about: In a project whose path has a space in it, and that has no `logs/` yet, the agent changes folder and writes a file.
        folder: *spaced
        subfolder: bin
        before: {remove: logs}
        write: {path: "{{project}}/catalogue/{{word}}.csv", content: "Boltardy,Beta vulgaris,6\n"}
        expect: {files: {path: logs/changes.log, has: "{{word}}.csv"}}
    hints:
      - {text: "Nothing is logged, and no hook is listed after an edit. So this one does not load either.", journal: names}
      - {text: "`git grep log-change` finds its entry. Which file is that?", journal: names}
      - {text: "The entry is sound, but Claude Code never opens `.claude/hooks/hooks.json`.", journal: names}
      - {text: "Move `\"PostToolUse\": […]` into `.claude/settings.json`, inside `\"hooks\"` and beside `PreToolUse`. Mind the commas.", journal: cheat-sheet}
    wrong_turns:
      - id: hooks-json
        say: *hooks-json
        fails: logged
        shows: *in-hooks-json
        example:
          run: mv .claude/hooks/hooks.json .claude/hooks.json
      - id: outside-hooks
        say: The entry is in the right file, but beside `"hooks"`. Events are read only inside it.
        fails: logged
        shows: outside the "hooks" key
        example:
          from: reference
          run: |
            jq '.PostToolUse = .hooks.PostToolUse | del(.hooks.PostToolUse)' .claude/settings.json > moved
            mv moved .claude/settings.json
      - id: trailing-comma
        say: The move left the settings as invalid JSON, so none of the file loads. Check the commas on both sides of the new entry.
        fails: logged
        shows: *not-json
        example:
          from: reference
          edit: {path: .claude/settings.json, old: "    ]\n  }\n}", new: "    ],\n  }\n}"}
      - id: logs-too-much
        say: The log names a file that did not change. Log on `PostToolUse`, when the change is made, and only for `Edit|Write`.
        fails: unchanged
        example:
          from: reference
          edit: {path: .claude/settings.json, old: Edit|Write, new: "*"}
      - id: fragile-path
        say: |
          The hook works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: logged
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/log-change.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/log-change.sh

questions:
  - id: bad-entry
    ask: One entry under `PreToolUse` has the wrong shape. What does Claude Code skip?
    choices: [That entry, Every hook in the file, "The whole file, permission rules included"]
    answer: 3
    key: Under PreToolUse one bad entry costs the whole file, and a headless run says nothing about it.
  - id: unknown-event
    ask: A settings file has an event that Claude Code does not know. What happens?
    choices: [That event is skipped and the rest loads, The whole file is skipped, The nearest name is used]
    answer: 1
    key: An unknown event is passed over in silence. A name in the wrong case is unknown.
  - id: which-file
    ask: From which of these does Claude Code load a project's hooks?
    choices: [.claude/hooks.json, .claude/settings.json, Any JSON file in .claude/hooks/]
    answer: 2
    key: Hooks are one key of the settings. `.claude/hooks/` is only a customary place for scripts.
  - id: comma
    ask: You paste in a `PostToolUse` entry, and leave a comma after it, just before the closing brace. What stops working?
    choices: [Nothing, The new hook, Everything in the file]
    answer: 3
    key: The settings are strict JSON. A file that does not parse is skipped whole, and you are back to Saturday.
  - id: by-hand
    ask: Each script was tried by hand, and worked. What did that prove, and what would have been a better test?
    key: |
      Only that the script handles the input it was given. Whether the agent ever starts it depends on the settings, so
      send a call through them, with `hooklab fire` or the agent itself, and look for the effect.
  - id: retest
    ask: You add one hook to a settings file that has worked for months. What must you test afterwards?
    key: |
      The new hook, and at least one old rule in the same file. A stray comma or a bad guard entry takes the whole file
      with it, so an addition can remove protection.

answers:
  - id: reference
    about: The guard gets its handler list, `SessionStart` its capital, and the log's entry moves into the settings.
    files: answers/reference
    remove: .claude/hooks/hooks.json
  - id: inline
    about: No scripts and no permission rule. Each hook is a one-line command, and the rules come with every prompt.
    files: answers/inline
    remove: .claude/hooks

equivalent:
  - mutants: .claude/settings.json:widen-matcher:PreToolUse-no-publish.sh
    reason: The script looks only at a call's `command`, and passes over a call that has none.
