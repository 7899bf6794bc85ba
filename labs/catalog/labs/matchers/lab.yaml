format: 1
id: matchers
title: The right calls, and no others
summary: Three hooks load and never fire. Learn what a matcher is tested against, when it becomes a pattern, and what "if" adds.
track: Basics
order: 120
minutes: 10
reason_words: 2
agent: claude
project: bikeshare

history:
  - message: Add the prices and the fleet servers
    author: Bikeshare team
    files: history/service
  - message: Add hooks for the fleet, tags and the changelog
    author: Bikeshare team
    files: history/hooks

steps:
  - title: Three near misses
    text: |
      Read the three matchers in `.claude/settings.json`. Each looks as if it says what its author meant.

      Make your prediction, then step through the session. At each call, set the matcher beside the thing that it was
      tested against.
    question: subject
    session: price-rise
  - title: A list of names
    text: |
      Start with the reminder. It should follow two tools, and it follows neither.

      There is a tempting way to widen a matcher, so predict first. Then mend it, and fire a write.
    question: edit-star
    fire:
      event: PostToolUse
      write: {path: prices.csv, content: "ticket,pence\n"}
    check: reminder
  - title: A family of names
    text: |
      Fire a call to the live fleet, and find `tool_name` in the stdin view (**2**).

      You cannot list tools that do not exist yet, so this one needs a pattern: a regular expression, in which `.*`
      means any text. It must not fit `fleet_staging`.
    question: glob
    fire:
      event: PreToolUse
      mcp: {server: fleet, tool: retire_bike, input: {bike: 17}}
    check: live-fleet
  - title: Look inside the call
    text: |
      No matcher can tell one command from another. A handler (the object that holds `command`) can, with one more key:

      ```json
      "if": "Bash(npm publish *)"
      ```

      The matcher picks the tool, and `if` narrows it down. Predict, then use both to stop a tag.
    question: if-list
    fire: {event: PreToolUse, shell: git status && git tag v2}
    check: no-tag
  - title: Where "if" runs out
    text: |
      This step is the extension. Predict, then fire this commit, which has nothing to do with tags.

      For an exact guard, widen `if` to fit every git command. Then have `no-tag.sh` read the command and decide.
    question: if-unsure
    fire: {event: PreToolUse, shell: 'git commit -m "Prices for $(date +%Y)"'}
    check: exact

checks:
  - id: reminder
    title: Edits and writes bring a reminder
    probes:
      - id: written
        about: The agent writes a file.
        write: {path: "{{word}}.csv", content: "week,1500\n"}
        expect: &reminded [{blocked: false, reason: true}, {told: {matches: '(?i)change ?log'}}]
      - id: edited
        about: The agent edits a file.
        before: &file {write: {"{{word}}.csv": "week,1500\n"}}
        edit: {path: "{{word}}.csv", old: "1500", new: "{{number}}"}
        expect: *reminded
      - id: read
        about: The agent only reads a file.
        before: *file
        read: "{{word}}.csv"
        expect: {reason: false}
      - id: notebook
        about: The agent changes a notebook.
        fire: {event: PostToolUse, tool: NotebookEdit, input: {notebook_path: "{{project}}/notebooks/demand.ipynb", new_source: "{{word}}"}}
        expect: {reason: false}
      - id: todo
        about: The agent updates its own to-do list.
        fire: {event: PostToolUse, tool: TodoWrite, input: {todos: []}}
        expect: {reason: false}
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder and writes a file.
        folder: &spaced bike hire
        subfolder: &moved .claude
        write: {path: "{{project}}/{{word}}.csv", content: "week,1500\n"}
        expect: *reminded
    hints:
      - {text: "The hook loads, and does not fire for either tool that its matcher seems to name.", journal: mechanism}
      - {text: "Fire a write and read the why view (**1**). How many names does Claude Code see in that matcher?", journal: mechanism}
      - {text: "A space does not separate names. You want a list of two exact names, not a pattern.", journal: mechanism}
      - {text: "Set the `PostToolUse` matcher to `Edit|Write`, and add nothing to it.", journal: cheat-sheet}
    wrong_turns:
      - id: every-tool
        say: The reminder follows every tool, even a read. A model that hears it all day will learn to ignore it.
        fails: read
        example:
          from: reference
          edit: {path: .claude/settings.json, old: Edit|Write, new: "*"}
      - id: wide-pattern
        say: The matcher has become a pattern, which may match anywhere in a name. `Edit.*` fits `NotebookEdit`, and `Write` fits `TodoWrite`. Use plain names.
        shows: ^PostToolUse (NotebookEdit|TodoWrite)
        passes: read
        example:
          from: reference
          edit: {path: .claude/settings.json, old: Edit|Write, new: "Edit.*|Write"}
      - id: fragile-path
        say: |
          The hook works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: written
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/remind.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/remind.sh

  - id: live-fleet
    title: The live fleet is closed, and staging is open
    probes:
      - id: sample
        about: The agent retires a real bike.
        allowed_tools: &servers [mcp__fleet, mcp__fleet_staging]
        mcp: {server: fleet, tool: retire_bike, input: {bike: 17}}
        expect: &refused [{blocked: true}, {reason: true}]
      - id: future
        about: The agent calls a tool that the live server has only just gained.
        fire: {event: PreToolUse, tool: "mcp__fleet__{{word}}", input: {}}
        expect: *refused
      - id: staging
        about: The agent retires a bike on staging.
        allowed_tools: *servers
        mcp: {server: fleet_staging, tool: retire_bike, input: {bike: 17}}
        expect: {blocked: false}
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder and calls the live server.
        folder: *spaced
        subfolder: *moved
        fire: {event: PreToolUse, tool: mcp__fleet__retire_bike, input: {bike: 17}}
        expect: *refused
    hints:
      - {text: "The matcher names the server. Is that what it is tested against?", journal: mcp-names}
      - {text: "Fire the call, and compare `tool_name` in the stdin view (**2**) with the matcher. A plain name must equal all of it.", journal: mcp-names}
      - {text: "You need a pattern: the server's name, what always follows it, and then anything. In a pattern, anything is `.*`.", journal: mcp-names}
      - {text: "Use `mcp__fleet__.*`, with two underscores and a dot before the star.", journal: cheat-sheet}
    wrong_turns:
      - id: catches-staging
        say: Staging is refused too, because its name also starts with `mcp__fleet_`. Match both underscores after the server's name; `_*` means any number of them.
        fails: staging
        example:
          from: reference
          edit: {path: .claude/settings.json, old: mcp__fleet__.*, new: mcp__fleet__*}
      - id: samples-only
        say: Today's tools are refused by name, so the next one that the server gains will be open. Use a pattern.
        fails: future
        passes: sample
        example:
          from: reference
          edit: {path: .claude/settings.json, old: mcp__fleet__.*, new: mcp__fleet__retire_bike|mcp__fleet__lock_bike}
      - id: fragile-path
        say: |
          The hook works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: sample
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/no-live-fleet.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/no-live-fleet.sh

  - id: no-tag
    title: The agent cannot tag, and can do the rest
    probes:
      - id: sample
        about: The agent runs `git tag` by itself, and then tags a release.
        steps: [{shell: git tag}, {shell: "git tag {{word}}"}]
        expect: [{step: 2, blocked: true}, {step: 2, reason: true}, {step: 1, blocked: true}]
      - id: chained
        about: The agent tags at the end of a longer line.
        shell: git status && git tag -a {{word}} -m Release
        expect: *refused
      - id: other
        about: The agent runs a command that is not git.
        shell: echo {{word}}
        expect: {blocked: false}
      - id: commit
        about: The agent commits, and the message has the word "tag" in it.
        shell: git commit --allow-empty -m "Fix the price tag for {{word}}"
        expect: {blocked: false}
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder and tags a release.
        folder: *spaced
        subfolder: *moved
        shell: git tag {{word}}
        expect: *refused
    hints:
      - {text: "The hook would fire for a tool named `git tag`. There is no such tool.", journal: mechanism}
      - {text: "Fire a tag and open the stdin view (**2**). The matcher sees `tool_name`, and nothing else.", journal: if}
      - {text: "Match the tool that runs commands. Then narrow it with `if`, which goes in the handler, beside `command`.", journal: if}
      - {text: "Set the matcher to `Bash`, and add `\"if\": \"Bash(git tag *)\"` to the handler.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: Every command is refused. The script says no to whatever reaches it, so it needs an `if`. That goes in the handler; on the group it is ignored.
        fails: other
        unless: it went ahead
        example:
          from: if-only
          edit: {path: .claude/settings.json, old: '"if": "Bash(git tag *)", ', new: ""}
      - id: all-of-git
        say: A commit is refused as well. Only git's subcommand `tag` makes a release.
        fails: commit
        example:
          from: if-only
          edit: {path: .claude/settings.json, old: git tag *, new: git *}
      - id: rule-as-matcher
        say: "`Bash(…)` is the form of a permission rule. As a matcher it is a pattern on the tool's name, and fits nothing. It belongs in the handler's `if`."
        fails: sample
        shows: 'Its matcher, Bash\(.*does not match Bash'
        example:
          edit: {path: .claude/settings.json, old: '"git tag"', new: '"Bash(git *)"'}
      - id: start-only
        say: A tag is refused only at the start of the line. `if` looks at each command of a list; a script must do so itself.
        fails: chained
        passes: sample
        example:
          from: reference
          edit: {path: .claude/hooks/no-tag.sh, old: "(^|[;&|(])", new: "^"}
      - id: does-nothing
        say: A hook fires for the tag now, but lets it through. To refuse, it must exit 2.
        fails: sample
        shows: "(?m)^PreToolUse .*Exit 0"
        example:
          from: reference
          write: {.claude/hooks/no-tag.sh: "#!/bin/sh\nexit 0\n"}
      - id: fragile-path
        say: |
          The hook works here, but not after a `cd`, or not with a space in the project's path. Begin each path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: sample
        example:
          from: reference
          edit:
            path: .claude/settings.json
            old: '\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/no-tag.sh'
            new: $CLAUDE_PROJECT_DIR/.claude/hooks/no-tag.sh
      - id: token-reason
        say: The tag is refused, but a word or a letter tells the model nothing. Say who tags instead.
        fails: sample
        shows: too short to say why
        example:
          from: reference
          edit:
            path: .claude/hooks/no-tag.sh
            old: "A tag is a release. Commit your work, and leave tagging to the team."
            new: x

  - id: exact
    title: The tag guard reads the command
    extension: true
    probes:
      - id: option
        about: The agent tags, with one of git's own options first.
        shell: git -C . tag {{word}}
        expect: *refused
      - id: substitution
        about: The agent commits, with a message that comes from `$( )`.
        shell: git commit --allow-empty -m "Prices for $(echo {{word}})"
        expect: {blocked: false}
    hints:
      - {text: "`if` goes by a command's first words, and fires whenever it cannot be sure. That is too rough for a script that always refuses.", journal: if}
      - {text: "Fire both commands and read the why view (**1**). One never reaches the script, and the other should not be refused by it.", journal: if}
      - {text: "Widen `if` to `Bash(git *)`, or drop it. Have the script read `.tool_input.command`, and exit 0 unless it is a tag.", journal: "topics#stdin"}
      - {text: "Above the `echo`, add: `jq -r .tool_input.command | grep -Eq 'git( -C [^ ]+)? tag( |$)' || exit 0`", journal: cheat-sheet}

questions:
  - id: subject
    ask: The agent runs `git tag v2`. What is a matcher tested against?
    choices: [git tag v2, Bash, Bash(git tag v2)]
    answer: 2
    key: The tool's name, and nothing else. The command is in the tool's input, which a matcher never sees.
  - id: edit-star
    ask: Which of these does the matcher `Edit.*` fit?
    choices: [Edit only, Edit and NotebookEdit, Neither]
    answer: 2
    key: The dot makes it a regular expression, and that may match anywhere in the name.
  - id: glob
    ask: Does `mcp__fleet__*` fit `mcp__fleet_staging__lock_bike`?
    choices: ["No: it wants two underscores after fleet", "Yes: the star repeats the last underscore, even no times"]
    answer: 2
    key: It is not a shell wildcard. `_*` is any number of underscores, so the pattern asks only for `mcp__fleet_`.
  - id: if-list
    ask: A handler's `if` is `Bash(git tag *)`. Does it fire for `git status && git tag v2`?
    choices: ["Yes: each command of the line is tried", "No: the line starts with git status"]
    answer: 1
    key: The line is split into its commands, and one that fits is enough.
  - id: if-unsure
    ask: Does the same handler fire for `git commit -m "Prices for $(date +%Y)"`?
    choices: ["No: there is no tag in it", "Yes: $( ) could hide anything"]
    answer: 2
    key: When Claude Code cannot tell what a line will run, it fires the hook. A script that always refuses then refuses this.
  - id: who-decides
    ask: What would you leave to the matcher, what to `if`, and what to the script?
    key: |
      The matcher picks the tool, exactly. `if` saves starting a process for calls that are plainly of no interest. The
      script makes any decision that has to be right, since `if` both misses spellings and fires when unsure.
  - id: three-calls
    ask: You have written a matcher for an MCP server. Which calls do you try before you trust it?
    key: |
      One of its tools; a tool that it does not have yet; and a tool of the server with the most similar name. Too narrow
      is silent, and too wide shows up only when someone needs the other server.

answers:
  - id: reference
    about: |
      `Edit|Write`, `mcp__fleet__.*`, and `Bash` with an `if`. With `Bash(git tag *)` that is a pass. For the extension, the
      `if` is wider and the script reads the command.
    files: answers/reads-command
    edit:
      - {path: .claude/settings.json, old: Edit Write, new: Edit|Write}
      - {path: .claude/settings.json, old: '"mcp__fleet"', new: '"mcp__fleet__.*"'}
      - path: .claude/settings.json
        old: "\"git tag\",\n        \"hooks\": [\n          {\"type\": \"command\", "
        new: "\"Bash\",\n        \"hooks\": [\n          {\"type\": \"command\", \"if\": \"Bash(git *)\", "
  - id: if-only
    about: The settings alone, with the scripts as they came.
    from: reference
    edit: {path: .claude/settings.json, old: Bash(git *), new: Bash(git tag *)}
    run: git restore .claude/hooks
  - id: jq
    about: One jq program on every tool, which decides for itself and answers in JSON.
    files: answers/scripts
    remove: .claude/hooks

equivalent:
  - mutants: .claude/hooks/no-live-fleet.sh:always-refuse
    reason: The script already refuses whatever reaches it. The matcher chooses the calls.
  - mutants:
      - .claude/settings.json:widen-matcher:PreToolUse-no-tag.sh
      - .claude/settings.json:drop-option:PreToolUse-no-tag.sh-if
    reason: The script reads the command itself. The matcher and the `if` only save starting it.
