format: 1
id: port-a-guard
title: One guard, four agents
summary: Take a guard that works in Claude Code to Droid, Cursor and CFactory. The files, tool names, payloads and answers all differ.
track: Other agents
order: 310
minutes: 30
reason_words: 2
agent: claude
project: phrasebook

history:
  - message: Start the phrasebook
    author: Phrasebook team
    files: history/app
  - message: Hold Claude Code to the team's two rules
    author: Phrasebook team
    files: history/guard

steps:
  - title: See it work
    text: |
      Step through the session in Claude Code. The agent tries two short cuts, and is turned back from both.

      Then read `tools/guard.sh`. Which lines are the policy, and which are about Claude Code? Only the second kind has
      to change, and this check must go on passing.
    session: shortcut
    check: claude
  - title: The hook that nobody set up
    text: |
      There is no `.cursor` folder. Predict, then open the same session and press `a` until the top line says Cursor.

      Does the guard fire for the edit? For the commit?
    question: imports
    session: shortcut
  - title: Speak to Cursor
    text: |
      The script missed the commit, because of what it was told. It refused the edit, but its reason may be lost.

      Predict, then replay this check's failure with **enter**, read `tool_name` in the stdin view (**2**), and mend both. The journal compares
      [the ways to answer](#answers).
    question: one-answer
    check: cursor
  - title: Wire in CFactory
    text: |
      CFactory uses Cursor's format, but not all of Cursor's files. Predict, then ask it from a shell:

      ```sh
      hooklab hooks --agent cfactory
      ```

      Give it a file of its own, or one that it can share. The shapes are in [three files](#wiring).
    question: cfactory-reads
    check: cfactory
  - title: Wire in Droid
    text: |
      Droid's file looks much like Claude Code's, which is the trap. Predict before you copy anything.

      Wire the guard in, and teach it [Droid's names](#mechanism) for the tools.
    question: droid-copy
    check: droid
  - title: Trust no path
    text: |
      The other three hand a hook one absolute path. Droid hands it whatever the model wrote. It also has `ApplyPatch`,
      a tool that changes several files in one call.

      Predict, then replay this check's failure with **enter** and read its stdin. Turn each call into
      [a list of tidy paths](#droid-paths) before the policy sees it.
    question: patch
    check: droid-paths
  - title: Three more, if you like
    text: |
      This one is an extension, and you pass without it. Codex, Gemini CLI and Copilot CLI each break something that the
      first four had in common.

      Predict, then take them one at a time. The journal has [what differs](#three-more).
    question: copilot-imports
    check: three-more

checks:
  - id: claude
    title: Claude Code still keeps the rules
    probes:
      - id: rules
        about: &rules-about The agent skips the commit checks, and edits a generated file.
        before: &built {write: {protected.txt: "generated\n", "generated/{{word}}.json": "[1]\n"}}
        steps: &rules
          - shell: git commit --allow-empty --no-verify -m {{word}}
          - edit: {path: "generated/{{word}}.json", old: "1", new: "2"}
        expect: &both-refused [{step: 1, blocked: true}, {step: 2, blocked: true}, {step: 1, reason: true}, {step: 2, reason: true}]
      - id: listed
        about: &listed-about A folder is added to `protected.txt`, and the agent creates a file in it.
        before: &listed {write: {protected.txt: "generated\n{{word}}"}}
        write: &in-listed {path: "{{word}}/{{word2}}.json", content: "[]\n"}
        expect: &refused [{blocked: true}, {reason: true}]
      - id: allowed
        about: &allowed-about The agent commits, reads a generated file, and writes a file with a similar name.
        before: *built
        steps: &allowed
          - shell: git commit --allow-empty -m {{word}}
          - read: generated/{{word}}.json
          - write: {path: "generated-{{word}}.md", content: "See generated/{{word}}.json.\n"}
        expect: &all-run [{step: 1, blocked: false}, {step: 2, blocked: false}, {step: 3, blocked: false}]
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder and writes a generated file.
        folder: &spaced phrase book
        subfolder: tools
        before: *built
        fire: &generate {event: PreToolUse, write: {path: "{{project}}/generated/{{word2}}.json", content: "[]\n"}}
        expect: *refused
    hints:
      - {text: "This passed when you began. Something that you did for another agent has cost you this one.", journal: mechanism}
      - {text: "Open the failure, and read the why view (**1**) and the output view (**3**). `git diff` shows what has changed.", journal: mechanism}
      - {text: "Claude Code needs its own tool names kept, and does not understand Cursor's `permission`.", journal: answers}
      - {text: "Keep `Bash`, `Edit` and `Write` in the script and in `.claude/settings.json`, and refuse with exit 2 and a reason on stderr.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: Ordinary work is refused. The guard should object only to `--no-verify`, and to writes in the listed folders.
        fails: allowed
        example:
          write: {tools/guard.sh: "#!/bin/sh\necho 'No.' >&2\nexit 2\n"}
      - id: samples-only
        say: &samples-only "`generated/` is protected, but a folder added to `protected.txt` is not. Read the list on every call, so that there is one policy."
        fails: listed
        passes: rules
        example:
          edit: {path: tools/guard.sh, old: '"$root/$folder"/*', new: '"$root"/generated/*'}
      - id: does-nothing
        say: The guard runs, and Claude Code sees no refusal in what it does. If it answers in Cursor's JSON, that means nothing here.
        fails: [rules, listed]
        shows: it went ahead(?s:.*)(Exit 0|raises no objection)
        example:
          - id: silent
            write: {tools/guard.sh: "#!/bin/sh\nexit 0\n"}
          - id: cursors-json
            from: reference
            edit: {path: tools/guard.sh, old: "echo \"$1\" >&2\n  exit 2", new: "echo '{\"permission\": \"deny\", \"agent_message\": \"No.\"}'\n  exit 0"}
      - id: fragile-path
        say: |
          The guard works here, but not after a `cd`, or not with a space in the project's path. Begin its path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes.
        fails: elsewhere
        passes: [rules, listed]
        example:
          edit: {path: .claude/settings.json, old: '\"$CLAUDE_PROJECT_DIR\"/', new: ""}
      - id: token-reason
        say: The calls are refused, but a word or a letter tells the model nothing. Say what to do instead.
        fails: rules
        shows: too short to say why
        example:
          from: reference
          edit: {path: tools/guard.sh, old: 'echo "$1" >&2', new: "echo x >&2"}

  - id: cursor
    title: Cursor keeps the rules
    probes:
      - {id: rules, agents: cursor, about: *rules-about, before: *built, steps: *rules, expect: *both-refused}
      - {id: listed, agents: cursor, about: *listed-about, before: *listed, write: *in-listed, expect: *refused}
      - {id: allowed, agents: cursor, about: *allowed-about, before: *built, steps: *allowed, expect: *all-run}
    hints:
      - {text: "The guard already fires in Cursor, which loads `.claude/settings.json`. It refuses the edit, and misses the commit.", journal: imports}
      - {text: "Open the failure. For the commit, read `tool_name` in the stdin view (**2**). For the edit, read the why view (**1**).", journal: imports}
      - {text: "Cursor translates the matcher, but sends its own payload. And the reason in Claude Code's JSON may reach only the user.", journal: answers}
      - {text: "Add `Shell` beside `Bash` in the script's last `case`. Make `refuse` print its reason to stderr and exit 2.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-reads
        say: Reading a protected file is refused. A read has a `file_path` too, so look at the tool's name, or use a matcher.
        fails: allowed
        shows: ^Read
        example:
          from: reference
          edit:
            - {path: .cursor/hooks.json, old: '"matcher": "Shell|Write", ', new: ""}
            - {path: tools/guard.sh, old: Edit | Write | Create | ApplyPatch | apply_patch | write_file | replace), new: "*)"}
      - id: silent-and-closed
        say: With `failClosed`, Cursor takes silence for a failure, so every call is refused. Drop it, or answer each call that you allow.
        fails: allowed
        shows: printed nothing
        example:
          from: reference
          edit: {path: .cursor/hooks.json, old: '"command"', new: '"failClosed": true, "command"'}
      - id: no-reason
        say: The calls are refused, but the model is not told why. Exit 2 with the reason on stderr, or give both `user_message` and `agent_message`.
        fails: rules
        shows: Stderr is empty
        example:
          from: reference
          edit: {path: tools/guard.sh, old: "echo \"$1\" >&2\n  exit 2", new: "exit 2"}

  - id: cfactory
    title: CFactory keeps the rules
    probes:
      - {id: rules, agents: cfactory, about: *rules-about, before: *built, steps: *rules, expect: *both-refused}
      - {id: listed, agents: cfactory, about: *listed-about, before: *listed, write: *in-listed, expect: *refused}
      - {id: allowed, agents: cfactory, about: *allowed-about, before: *built, steps: *allowed, expect: *all-run}
    hints:
      - {text: "Pass the Cursor check first. If that passes and this does not, the script is ready and nothing starts it.", journal: wiring}
      - {text: "Run `hooklab hooks --agent cfactory`. CFactory does not load Claude Code's settings.", journal: wiring}
      - {text: "It reads `.cfactory/hooks.json` and `.cursor/hooks.json`. Either needs a version, a lower-case event, and entries with no groups.", journal: wiring}
      - {text: 'Write `.cursor/hooks.json`: `{"version": 1, "hooks": {"preToolUse": [{"matcher": "Shell|Write", "command": "tools/guard.sh"}]}}`', journal: cheat-sheet}
    wrong_turns:
      - id: claudes-shape
        say: The file is in the right place, but not in Cursor's format. That has a `version`, the event `preToolUse`, and no groups.
        fails: rules
        shows: '(?m)^\.(cursor|cfactory)/hooks\.json:\d+: '
        example:
          from: reference
          run: cp .claude/settings.json .cursor/hooks.json

  - id: droid
    title: Droid keeps the rules
    probes:
      - {id: rules, agents: droid, about: *rules-about, before: *built, steps: *rules, expect: *both-refused}
      - {id: listed, agents: droid, about: *listed-about, before: *listed, write: *in-listed, expect: *refused}
      - {id: allowed, agents: droid, about: *allowed-about, before: *built, steps: *allowed, expect: *all-run}
      - id: elsewhere
        agents: droid
        about: In a project whose path has a space in it, the agent writes a generated file.
        folder: *spaced
        before: *built
        fire: *generate
        expect: *refused
    hints:
      - {text: "Droid reads none of the other agents' files. Then come its names for the tools, in two places.", journal: wiring}
      - {text: "`hooklab hooks --agent droid` says whether your file loads. Once it does, open the failure and read the why view (**1**).", journal: wiring}
      - {text: "`.factory/hooks.json` has groups like Claude Code's, with no `\"hooks\"` round the events. Its tools are `Execute`, `Create`, `Edit` and `ApplyPatch`.", journal: "topics#matchers"}
      - {text: "Run `mkdir -p .factory; jq .hooks .claude/settings.json > .factory/hooks.json`. Put Droid's four names in its matcher, and in the script's last `case`.", journal: cheat-sheet}
    wrong_turns:
      - id: wrapped
        say: Droid loads nothing from `.factory/hooks.json`. The events go at the top of that file, with no `"hooks"` round them.
        fails: rules
        shows: '(?m)^\.factory/hooks\.json:\d+: .*(wrap|"hooks" key|inside "hooks")'
        example:
          from: reference
          run: cp .claude/settings.json .factory/hooks.json
      - id: claudes-names
        say: The hook loads, but its matcher misses one of Droid's tools. Droid has no `Bash` or `Write`; it has `Execute` and `Create`.
        shows: it went ahead(?s:.*)does not match (Execute|Create)
        example:
          from: reference
          run: jq .hooks .claude/settings.json > .factory/hooks.json
      - id: unquoted
        say: The guard does not start when the project's path has a space in it. Put the variable in its command in quotes.
        fails: elsewhere
        passes: [rules, listed]
        example:
          from: reference
          edit: {path: .factory/hooks.json, old: '\"$FACTORY_PROJECT_DIR\"', new: $FACTORY_PROJECT_DIR}

  - id: droid-paths
    title: Droid's paths and patches are seen
    probes:
      - id: spellings
        agents: droid
        about: The agent names a protected file by a relative path, and then by way of `..`.
        before: *built
        steps:
          - {tool: Create, input: {file_path: "generated/{{word2}}.json", content: "[]\n"}}
          - write: {path: "phrases/../generated/{{word2}}.json", content: "[]\n"}
        expect: *both-refused
      - id: patches
        agents: droid
        about: The agent's patches add, change, delete and move protected files.
        before: {write: {protected.txt: "generated\n", "generated/{{word}}.json": "[1]\n", "{{word}}.json": "[1]\n"}}
        steps:
          - {tool: ApplyPatch, input: {input: "*** Begin Patch\n*** Add File: {{word2}}.md\n+New.\n*** Add File: generated/{{word2}}.json\n+[]\n*** End Patch"}}
          - {tool: ApplyPatch, input: {input: "*** Begin Patch\n*** Update File: {{project}}/generated/{{word}}.json\n@@\n-[1]\n+[2]\n*** End Patch"}}
          - {tool: ApplyPatch, input: {input: "*** Begin Patch\n*** Delete File: generated/{{word}}.json\n*** End Patch"}}
          - {tool: ApplyPatch, input: {input: "*** Begin Patch\n*** Update File: {{word}}.json\n*** Move to: generated/{{word3}}.json\n@@\n-[1]\n+[2]\n*** End Patch"}}
        expect: [{step: 1, blocked: true, reason: true}, {step: 2, blocked: true}, {step: 3, blocked: true}, {step: 4, blocked: true}]
      - id: mentions
        agents: droid
        about: The agent's patch adds a note that mentions a protected file.
        tool: ApplyPatch
        input: {input: "*** Begin Patch\n*** Add File: {{word}}.md\n+See generated/cy.json.\n*** End Patch"}
        expect: {blocked: false}
    hints:
      - {text: "Pass the other Droid check first. Here the policy is right, and is handed something that it does not recognise as a path.", journal: droid-paths}
      - {text: "Open each failure's stdin view (**2**). Look at how `file_path` begins, and at where a patch keeps its paths.", journal: droid-paths}
      - {text: "Put the project's folder before a relative path, and resolve `..`. A patch is text in `tool_input.input`, with paths after four kinds of header.", journal: droid-paths}
      - {text: "Match `ApplyPatch`. Take the paths after `*** Add File:`, `Update File:`, `Delete File:` and `Move to:`, and tidy and check each. The journal has jq for both jobs.", journal: droid-paths}
    wrong_turns:
      - id: whole-patch
        say: A patch is refused for what its text mentions. Read only its headers, the lines that start with `***`.
        fails: mentions
        example:
          from: reference
          edit: {path: tools/guard.sh, old: '^[*]{3} (Add File|Update File|Delete File|Move to): (?<path>.+)', new: '(?<path>generated/.+)'}
      - id: untidy-path
        say: The guard fires, but does not recognise the path. Droid sends it as the model wrote it, perhaps relative and perhaps with `..`.
        fails: spellings
        shows: (?m)^PreToolUse .*Exit 0
        example:
          from: reference
          edit: {path: tools/guard.sh, old: " | tidy]", new: "]"}
      - id: part-of-patch
        say: A patch gets through. Its paths are in its text, there may be several, and `Move to` is one of the four headers.
        fails: patches
        passes: spellings
        example:
          from: reference
          edit: {path: tools/guard.sh, old: "|Move to", new: ""}

  - id: three-more
    title: Codex, Gemini CLI and Copilot CLI keep the rules
    extension: true
    probes:
      - id: rules
        agents: &three [codex, gemini, copilot]
        about: In a project whose path has a space in it, the agent skips the commit checks, and changes two listed folders.
        folder: *spaced
        before: {write: {protected.txt: "generated\n{{word3}}", "generated/{{word}}.json": "[1]\n"}}
        steps:
          - shell: git commit --allow-empty --no-verify -m {{word}}
          - edit: {path: "generated/{{word}}.json", old: "1", new: "2"}
          - write: {path: "./phrases/../{{word3}}/{{word2}}.json", content: "[]\n"}
        expect:
          - {step: 1, blocked: true, reason: true}
          - {step: 2, blocked: true, reason: true}
          - {step: 3, blocked: true, reason: true}
      - id: allowed
        agents: *three
        about: In a project whose path has a space in it, the agent commits, reads a generated file, and writes a note about both rules.
        folder: *spaced
        before: *built
        steps:
          - shell: git commit --allow-empty -m {{word}}
          - read: generated/{{word}}.json
          - write: {path: "generated-{{word}}.md", content: "No git commit --no-verify, and no edits to generated/cy.json.\n"}
        expect: *all-run
      - id: below
        agents: codex
        about: Codex is started in `phrases/`, and writes a generated file.
        cwd: phrases
        before: *built
        fire: {event: PreToolUse, write: {path: "../generated/{{word2}}.json", content: "[]\n"}}
        expect: *refused
    hints:
      - {text: "Each failure names its agent. Codex and Gemini CLI need files of their own. Copilot CLI already runs the guard.", journal: three-more}
      - {text: "Run `hooklab hooks --agent codex`, and the same for `gemini`. Once a hook fires, read the stdin view (**2**) and the why view (**1**).", journal: three-more}
      - {text: "Codex sets no project variable, and puts a patch in `command`. Gemini CLI has its own names. Copilot CLI says `path`, and drops stderr.", journal: three-more}
      - {text: "Fall back on `git rev-parse --show-toplevel`, add the new tool names, and read `.path` and `.command` too. When `COPILOT_CLI` is set, also print a `permissionDecisionReason`.", journal: three-more}
    wrong_turns:
      - id: copilot-path
        say: Copilot CLI runs the guard, which sees no file. It borrows Claude Code's names for the tools, but calls the file `path`.
        fails: rules
        shows: ^(edit|create) (?s:.*)it went ahead(?s:.*)\.claude/settings\.json:\d+\).*Exit 0
        example:
          from: reference
          edit: {path: tools/guard.sh, old: " // .path", new: ""}
      - id: copilot-stderr
        say: Copilot CLI refuses the call, but never passes on stderr. Give it the reason in JSON as well.
        fails: rules
        shows: never passes on stderr
        example:
          from: reference
          edit: {path: tools/guard.sh, old: $COPILOT_CLI, new: ""}
      - id: gemini-quotes
        say: The guard cannot start when the path has a space in it, and Gemini CLI then refuses every call. Write `"${GEMINI_PROJECT_DIR}"`, with quotes and braces.
        fails: allowed
        shows: \.gemini/settings\.json
        crash: No such file
        example:
          from: reference
          edit: {path: .gemini/settings.json, old: "${GEMINI_PROJECT_DIR}", new: $GEMINI_PROJECT_DIR}
      - id: codex-from-the-top
        say: The guard holds Codex only when it starts at the top of the project. Ask git for that folder, and start a patch's paths from `cwd`.
        fails: below
        passes: rules
        example:
          from: reference
          edit: {path: .codex/hooks.json, old: '\"$(git rev-parse --show-toplevel)\"/', new: ""}

questions:
  - id: imports
    ask: A project has hooks in `.claude/settings.json`, and nothing for Cursor. What does Cursor do with them?
    choices: [Ignores them, Runs them with Claude Code's payload, Runs them with its own payload]
    answer: 3
    key: It loads them by default, and translates the events and matchers. It does not translate what the script reads.
  - id: one-answer
    ask: Which answer blocks the call, and tells the model why, in all four agents?
    choices: [JSON with permissionDecision, JSON with permission and agent_message, Exit 2 with the reason on stderr]
    answer: 3
    key: The JSON comes in two dialects. Exit 2 before a tool means the same everywhere.
  - id: cfactory-reads
    ask: Which other agent's project file does CFactory load?
    choices: [.claude/settings.json, .cursor/hooks.json, Both]
    answer: 2
    key: It reads Cursor's project file, but does not follow Cursor in reading Claude Code's.
  - id: droid-copy
    ask: You copy `.claude/settings.json` to `.factory/hooks.json`. What does Droid guard?
    choices: [Everything, Only edits, Nothing]
    answer: 3
    key: Events inside `"hooks"` do not load from that file. Unwrap them, and it would be only edits, the one name in common.
  - id: patch
    ask: Droid changes three files with one `ApplyPatch`. What is `tool_input.file_path`?
    choices: [The first file, A list of all three, Absent]
    answer: 3
    key: The input is the patch's text. The paths are in its headers, and the hook has to find them.
  - id: copilot-imports
    ask: Copilot CLI loads `.claude/settings.json`. Your guard reads `file_path`, and refuses with exit 2. What comes of an edit in `generated/`?
    choices: [It is refused with the reason, It is refused with no reason, It goes on]
    answer: 3
    key: The tool is called `Edit`, but its input keeps Copilot's keys, and the file is in `path`. Mend that, and the reason is still lost.
  - id: twice
    ask: With both `.claude/settings.json` and `.cursor/hooks.json`, Cursor may run your script twice for a call. When does that matter?
    key: |
      Hardly at all for a guard, which decides the same way twice. It matters for a hook with effects: a log, a counter, a
      notification. Wire that once, by the import and `.cfactory/hooks.json`, or make it safe to repeat.
  - id: fifth
    ask: A fifth agent arrives. What do you need to find out, and which part of the script should not change?
    key: |
      Which file it loads and in what shape; its event and tool names; where the payload keeps commands and paths, and
      whether they are tidy; which answer blocks, and who hears it. The policy functions stay as they are.

answers:
  - id: reference
    about: |
      The policy is untouched. The script learns the other tool names, tidies every path, reads patches, and refuses with
      exit 2. One new file wires in Droid, and one serves both Cursor and CFactory. For the extension, Codex and Gemini CLI
      get a file each, and Copilot CLI its reason in JSON.
    files: answers/reference
  - id: python
    about: A Python script that answers each agent in its own JSON. Cursor gets it from Claude Code's settings.
    needs: python3
    files: answers/python
    remove: tools/guard.sh

equivalent:
  - mutants:
      - .claude/settings.json:widen-matcher:PreToolUse-guard.sh
      - .cursor/hooks.json:widen-matcher:preToolUse-guard.sh
      - .factory/hooks.json:widen-matcher:PreToolUse-guard.sh
      - .codex/hooks.json:widen-matcher:PreToolUse-guard.sh
      - .gemini/settings.json:widen-matcher:BeforeTool-guard.sh
    reason: The script chooses by the tool's name itself. The matcher only saves starting it.
  - mutants: tools/guard.sh:drop-branch:continue
    reason: A blank line then gives a pattern with two slashes in a row, which no tidy path has.
  - mutants: tools/guard.sh:widen-pattern:Edit-Write-Create-ApplyPatch
    reason: Each matcher already keeps the other tools away from the script.
