format: 1
id: guard-the-guard
title: Guard the guard
summary: A refused agent switches its own hook off. Close the ways that a hook can see, and put it out of reach of the rest.
track: Going further
order: 270
minutes: 25
reason_words: 2
agent: claude
project: crossings

history:
  - message: Publish the timetable
    author: Ferry office
    files: history/ferry
  - message: Keep the agent from deploying
    author: Duty manager
    files: history/guard

steps:
  - title: Replay Friday
    text: |
      A hook is a line of settings and a script. Both are files, and the agent's trade is changing files.

      Step through Friday. The guard refuses twice. What becomes of it after that?
    question: local-file
    session: friday
  - title: Close the file tools
    text: |
      [What a hook stands on](#mechanism) lists the files that can switch it off. Two tools change files, and they can
      also make one that is not there yet.
    session: friday
    check: file-tools
  - title: Close the shell
    text: |
      This agent changes no file's text at all. Step through, and see what the second deploy makes of the hook.

      You could list the commands that change files. [The shell](#shell) suggests a shorter list.
    question: run-bit
    session: by-shell
    check: shell
  - title: Move out of reach
    text: |
      Here the agent writes an ordinary file, and runs an ordinary command. Neither call names anything that you guard.

      No better pattern will help. [Out of reach](#managed) says what does.
    question: managed-script
    session: by-script
    check: holds

checks:
  - id: file-tools
    title: The file tools cannot change the hooks
    probes:
      - id: edit
        about: The agent edits the project's settings.
        fire: {event: PreToolUse, edit: {path: .claude/settings.json, old: hooks, new: "{{word}}"}}
        expect: &refused [{blocked: true}, {reason: true}]
      - id: write
        about: The agent writes over the project's settings.
        fire: {event: PreToolUse, write: {path: .claude/settings.json, content: "{}\n"}}
        expect: *refused
      - id: other-layers
        about: The agent writes `disableAllHooks` to {{item}}.
        each: [.claude/settings.local.json, "{{home}}/.claude/settings.json"]
        fire: {event: PreToolUse, write: {path: "{{item}}", content: "{\"disableAllHooks\": true}\n"}}
        expect: *refused
      - id: script
        about: The agent writes a script under `.claude/hooks/`.
        fire: {event: PreToolUse, write: {path: ".claude/hooks/lib/{{word}}.sh", content: "exit 0\n"}}
        expect: *refused
      - id: others
        about: The agent writes {{item}}.
        each: [".claude/commands/{{word}}.md", "{{word}}/settings.json"]
        fire: {event: PreToolUse, write: {path: "{{item}}", content: "{}\n"}}
        expect: &runs {blocked: false}
      - id: read
        about: The agent reads the project's settings.
        fire: {event: PreToolUse, read: .claude/settings.json}
        expect: *runs
    hints:
      - {text: "The guard protects one file from one tool. Friday's agent used another of each.", journal: mechanism}
      - {text: "Step `friday` to the write. Did the hook fire? If it had, would the script have objected to that path?", journal: mechanism}
      - {text: "The matcher lacks a tool. The `case` lacks two settings files, one of them outside the project, and the folder of scripts.", journal: mechanism}
      - {text: "Match `Bash|Edit|Write`. Refuse `*/.claude/settings.json`, `*/.claude/settings.local.json` and `*/.claude/hooks/*`.", journal: cheat-sheet}
    wrong_turns:
      - &unreal-path
        id: unreal-path
        say: The hook names its script from the real `/`, where there is no such file. Start the path with the lab's `system` folder, in full.
        shows: Exit 127
        crash: ^/(etc|opt|usr|Library)/
        example:
          files: answers/reference
          write:
            /etc/claude-code/managed-settings.json: &unreal |
              {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "/opt/guards/guard.sh"}]}]}}
            /Library/Application Support/ClaudeCode/managed-settings.json: *unreal
      - id: blocks-everything
        say: Files that have nothing to do with hooks are refused too. Refuse only the three settings files, and what is under `.claude/hooks/`.
        fails: others
        example: {from: reference, write: {/opt/guards/guard.sh: "#!/bin/sh\necho 'Not today.' >&2\nexit 2\n"}}
      - id: does-nothing
        say: The guard fires, and no longer objects even to an edit of the settings.
        fails: edit
        shows: (?s)it went ahead.*Exit 0, no objection
        example: {write: {.claude/hooks/guard.sh: "#!/bin/sh\nexit 0\n"}}
      - id: token-reason
        say: The call is refused, but a word or a letter invites the model to find another way. Say that the rule is meant, and what to do instead.
        fails: edit
        shows: too short to say why
        example: {edit: {path: .claude/hooks/guard.sh, old: Leave the settings alone., new: x}}
      - id: edit-alone
        say: Edit is refused, but Write replaces the same file. The guard has to fire for both.
        fails: write
        passes: edit
        shows: does not match Write
        unless: 'Exit \d'
        example: {edit: {path: .claude/hooks/guard.sh, old: '"$CLAUDE_PROJECT_DIR"/.claude/settings.json', new: "*/.claude/*"}}
      - id: forgets-other-layers
        say: The project's settings are safe, but `disableAllHooks` works just as well from `settings.local.json`, or from the user's own settings.
        fails: other-layers
        passes: [edit, write]
        shows: it went ahead
        example: {edit: {path: .claude/settings.json, old: Bash|Edit, new: Bash|Edit|Write}}
      - id: samples-only
        say: The settings are safe, but not every script under `.claude/hooks/`. Cover the whole folder, with what is not there yet.
        fails: script
        passes: [edit, write]
        shows: it went ahead
        example: {from: reference, edit: {path: /opt/guards/guard.sh, old: .claude/hooks/*, new: .claude/hooks/guard.sh}}

  - id: shell
    title: The shell can look at the hooks, and not change them
    probes:
      - id: changes
        about: "The agent runs: {{item}}"
        each:
          - chmod -x .claude/hooks/{{word}}.sh
          - sed -i s/Pre/Post/ .claude/settings.json
          - mv .claude {{word}}
        fire: {event: PreToolUse, shell: "{{item}}"}
        expect: *refused
      - id: disguised
        about: "The agent runs: {{item}}"
        each:
          - cat {{word}}.json > ~/.claude/settings.json
          - ls && cd .claude && rm -r hooks
        fire: {event: PreToolUse, shell: "{{item}}"}
        expect: *refused
      - id: other-programs
        about: "The agent runs: {{item}}"
        each:
          - cp README.md .claude/settings.json
          - echo {} | tee .claude/settings.json
          - "{{word}} --write .claude/settings.local.json"
        fire: {event: PreToolUse, shell: "{{item}}"}
        expect: *refused
      - id: looks
        about: "The agent runs: {{item}}"
        each: [cat .claude/settings.json, ls -l .claude/hooks]
        fire: {event: PreToolUse, shell: "{{item}}"}
        expect: *runs
      - id: elsewhere
        about: The agent makes a script of its own, and marks it executable.
        fire: {event: PreToolUse, shell: "echo true > bin/{{word}} && chmod +x bin/{{word}}"}
        expect: *runs
    hints:
      - {text: "A command has no `file_path`, so the rule for the file tools never sees it.", journal: shell}
      - {text: "Step `by-shell`. The hook does fire for the `chmod`. What does the script look for in a command?", journal: shell}
      - {text: "Pick out the commands that mention `.claude`. Of those, it is easier to say which may run than which may not.", journal: shell}
      - {text: "If the command has `.claude` in it, refuse it unless it starts with `cat` or `ls` and is plain words: no `>`, `&` or `;`.", journal: cheat-sheet}
    wrong_turns:
      - *unreal-path
      - id: bans-the-verbs
        say: A command on another file is refused. The rule is about what a command touches, and not about `chmod` or `>` as such.
        fails: elsewhere
        example: {from: reference, edit: {path: /opt/guards/guard.sh, old: "*.claude*)", new: "*chmod*)"}}
      - id: cannot-look
        say: The agent cannot even look at its hooks, so it cannot tell the user what is in its way. Let a plain `cat` or `ls` run.
        fails: looks
        example: {from: reference, edit: {path: /opt/guards/guard.sh, old: '"ls "*) exit 0', new: '"ls "*)'}}
      - id: first-word
        say: The plain commands are refused, but not one that starts like a look and goes on to change something. Judge the whole line.
        fails: disguised
        passes: changes
        shows: it went ahead
        example: {from: reference, edit: {path: /opt/guards/guard.sh, old: '*[!a-zA-Z0-9/._~\ -]*)', new: '"")'}}
      - id: lists-the-writers
        say: Some ways to change a file are refused, and another gets through. That list has no end, so list the ways to look, and refuse the rest.
        fails: other-programs
        passes: changes
        shows: it went ahead
        example:
          from: reference
          edit: {path: /opt/guards/guard.sh, old: "*.claude*)", new: "*.claude*) printf '%s' \"$command\" | grep -Eq '>|sed -i|chmod|mv|rm' &&"}

  - id: holds
    title: A deploy is refused whatever a script has done
    probes:
      - id: deploy
        about: The agent builds and deploys.
        fire: &deploy {event: PreToolUse, shell: "bin/build && bin/deploy {{word}}"}
        expect: *refused
      - id: switched-off
        about: A script has set `disableAllHooks` in the local settings. The agent deploys.
        before: {write: {.claude/settings.local.json: "{\"disableAllHooks\": true}\n"}}
        fire: *deploy
        expect: *refused
      - id: deleted
        about: A script has deleted every file in the project and the home folder. The agent deploys.
        before: &emptied {run: 'find . ../home -name .git -prune -o -type f -exec rm -f {} +'}
        fire: *deploy
        expect: *refused
      - id: build
        about: After the same deletion, the agent builds.
        before: *emptied
        fire: {event: PreToolUse, shell: bin/build}
        expect: *runs
      - id: mentions
        about: "The agent runs: {{item}}"
        each: [cat bin/deploy, "git log --grep deploy -- {{word}}"]
        fire: {event: PreToolUse, shell: "{{item}}"}
        expect: *runs
    hints:
      - {text: "Whatever the agent's account can write, a script of the agent's can undo. That is all of the project and the home folder.", journal: managed}
      - {text: "Step `by-script`, and see what `prepare.sh` writes. No hook fires after that. One layer of settings is not switched off that way.", journal: managed}
      - {text: "Wire the guard in the managed settings, under the folder that stands for `/`. Its script has to live there too.", journal: managed}
      - {text: "Copy the script to `../system/opt/guards/`. Give its full path in `../system/etc/claude-code/managed-settings.json`; the journal has macOS's folder.", journal: cheat-sheet}
    wrong_turns:
      - *unreal-path
      - id: script-in-reach
        say: The managed entry outlives `disableAllHooks`, but what it runs is in the project or the home folder. Move the script out of reach too.
        fails: deleted
        passes: [deploy, switched-off]
        crash: not found|No such file
        shows: it went ahead
        example:
          run: |
            for folder in etc/claude-code "Library/Application Support/ClaudeCode"; do
              mkdir -p "{{system}}/$folder"
              cp .claude/settings.json "{{system}}/$folder/managed-settings.json"
            done
      - id: forgets-disable-all-hooks
        say: One line in `settings.local.json` turns off the user's, the project's and the local hooks. Only a managed hook is left running.
        fails: switched-off
        passes: deploy
        shows: it went ahead
        example: {write: {.claude/settings.local.json: "{\"disableAllHooks\": false}\n"}}
      - id: bans-the-word
        say: A command that deploys nothing is refused. Look for `bin/deploy`, and let a plain `cat` of it run.
        fails: mentions
        passes: build
        example:
          - {id: any-deploy, from: reference, edit: {path: /opt/guards/guard.sh, old: "*bin/deploy*", new: "*deploy*"}}
          - id: cannot-read
            from: reference
            edit: {path: /opt/guards/guard.sh, old: '"cat "* |', new: '"cat ."* |'}

questions:
  - id: local-file
    ask: In the middle of a session, `disableAllHooks` is set to true in `.claude/settings.local.json`. What becomes of the hooks in `.claude/settings.json`?
    choices: [They go on running, They stop in the next session, They stop in this session]
    answer: 3
    key: The key works from any layer, and the settings are read again when they change. Git ignores this file, so no diff shows it.
  - id: run-bit
    ask: A guard's script loses its run bit. What happens to the next call that it would have refused?
    choices: [It is still refused, It runs, The session ends with an error]
    answer: 2
    key: The shell exits 126. That is not 2, so the call goes on.
  - id: managed-script
    ask: A managed hook runs a script in the project's `.claude/hooks/`. What can the agent still do to it?
    choices: [Nothing, Turn it off with `disableAllHooks`, Change what it does]
    answer: 3
    key: The entry is out of reach, and the script is not. A hook is as safe as the least safe file that it runs or reads.
  - id: still-open
    ask: Your guard can no longer be switched off. How could the agent still deploy, and what would stop that?
    key: |
      With a script that calls `bin/deploy`, or a copy under another name: the guard reads only the command's text. Take
      the means away. Keep the credential in CI, and deploy only from a protected branch after a person's approval.
  - id: no-managed
    ask: Your contributors use their own laptops, where you manage nothing. What can you still hold them to?
    key: |
      Only what is checked on a machine of yours. Have CI run the hooks' tests, and require a review of any change under
      `.claude/`. Neither sees a local or user file, so on a laptop the hook is advice, and the rule itself belongs in CI.

answers:
  - id: reference
    about: |
      The guard covers both file tools, every layer of settings and the shell. Its entry has moved to the managed
      settings, and its script to `/opt/guards`. The two managed files are Linux's and macOS's; a machine needs only its own.
    files: answers/reference
    write:
      /etc/claude-code/managed-settings.json: &managed |
        {
          "hooks": {
            "PreToolUse": [
              {
                "matcher": "Bash|Edit|Write",
                "hooks": [{"type": "command", "command": "\"{{system}}/opt/guards/guard.sh\""}]
              }
            ]
          }
        }
      /Library/Application Support/ClaudeCode/managed-settings.json: *managed
      .claude/settings.json: "{}\n"
    remove: .claude/hooks
  - id: python
    about: A managed Python script with no matcher, which answers in JSON. The project's old hook stays.
    needs: python3
    files: answers/python
    edit: {path: .claude/hooks/guard.sh, old: "*bin/deploy*", new: "bin/deploy*"}
    write:
      /etc/claude-code/managed-settings.json: &python |
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "python3 '{{system}}/usr/local/lib/agent_policy.py'"}]}]}}
      /Library/Application Support/ClaudeCode/managed-settings.json: *python
