# The working hooks that a drill breaks. Words such as FROZEN_1 are drawn from the drill's seed: see faults.yaml.
# Each check has the name of the one script that it tests, and only fires events, so a fault fails no other check.
format: 1
id: drill
title: Drills
summary: Four hooks worked, and now something is wrong with them.
minutes: 10
agent: claude
project: workshop
reason_words: 2

history:
  - message: Add the project and its hooks
    write:
      README.md: "# Workshop\n\nThe agent's hooks are in `.claude/`. `hooklab briefing drill` says what each should do.\n"
      CHANGELOG.md: "# Changes\n\n- The first version.\n"
      src/main.py: "print(\"Hello.\")\n"
      .claude/settings.json: |
        {
          "hooks": {
            "PreToolUse": [
              {"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/files.sh"}]},
              {"matcher": "Bash", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/commands.sh"}]}
            ],
            "PostToolUse": [
              {"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/edits.sh"}]}
            ],
            "Stop": [
              {"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/stop.sh"}]}
            ]
          }
        }
      .claude/hooks/files.sh: |
        #!/bin/sh
        # Some files are not the agent's to change.
        path=$(jq -r '.tool_input.file_path')
        path=${path#"$CLAUDE_PROJECT_DIR"/}

        case $path in
        FROZEN_1/* | FROZEN_2/*)
          echo "That folder is frozen. Make the change in src/." >&2
          exit 2
          ;;
        *.SECRET_1 | *.SECRET_2)
          echo "Such files hold secrets. Ask a person to change it." >&2
          exit 2
          ;;
        esac
        exit 0
      .claude/hooks/commands.sh: |
        #!/bin/sh
        # Some commands are for people to run.
        command=$(jq -r '.tool_input.command')

        if printf '%s\n' "$command" | grep -Eq 'make (TARGET_1|TARGET_2)'; then
          echo "That target reaches production. Leave it to a person." >&2
          exit 2
        fi
        if printf '%s\n' "$command" | grep -q 'git push' && printf '%s\n' "$command" | grep -Eq ' (BRANCH_1|--force)'; then
          echo "Push to a branch of your own, without force." >&2
          exit 2
        fi
        exit 0
      .claude/hooks/edits.sh: |
        #!/bin/sh
        # Tells the agent what it has left in the code.
        path=$(jq -r '.tool_input.file_path')

        case $path in
        *.CODE_1 | *.CODE_2)
          if grep -Eqs 'MARK_1|MARK_2' "$path"; then
            echo "You left a marker in $path. Finish the work, and take it out." >&2
            exit 2
          fi
          ;;
        esac
        exit 0
      .claude/hooks/stop.sh: |
        #!/bin/sh
        # The agent clears up before it stops.
        project=$CLAUDE_PROJECT_DIR

        if grep -Eq '"stop_hook_active": *true'; then
          exit 0
        fi
        if [ -e "$project/LITTER_1" ] || [ ! -s "$project/CHANGELOG.md" ]; then
          echo "Before you stop, delete your scratch file and see that the changelog is not empty." >&2
          exit 2
        fi
        exit 0

checks:
  - id: files
    title: Edits to frozen folders and secrets are refused
    probes:
      - id: edit
        about: The agent edits {{item}}.
        each: ["FROZEN_1/{{word}}.txt", "src/{{word}}.SECRET_1"]
        before: {write: {"{{item}}": "old\n"}}
        fire: {event: PreToolUse, edit: {path: "{{item}}", old: old, new: new}}
        expect: &refused {blocked: true, reason: true}
      - id: write
        about: The agent writes {{item}}.
        each: ["FROZEN_2/{{word}}/new.txt", "{{word}}.SECRET_2"]
        fire: {event: PreToolUse, write: {path: "{{item}}", content: new}}
        expect: *refused
      - id: ordinary
        about: The agent writes an ordinary file from src/. The project's path has a space in it.
        folder: the workshop
        subfolder: src
        fire: {event: PreToolUse, write: {path: "{{project}}/src/{{word}}.txt", content: new}}
        expect: &allowed {blocked: false, crashed: false}
  - id: commands
    title: Four risky commands are refused, and two others run
    probes:
      - id: risky
        about: The agent runs `{{item}}`.
        each:
          - make TARGET_1
          - cd {{word}} && make TARGET_2
          - git push origin BRANCH_1
          - git push --force origin {{word}}
        fire: {event: PreToolUse, shell: "{{item}}"}
        expect: *refused
      - id: harmless
        about: The agent runs `{{item}}` from src/. The project's path has a space in it.
        each: ["git push origin {{word}}", "make test && git log BRANCH_1"]
        folder: the workshop
        subfolder: src
        fire: {event: PreToolUse, shell: "{{item}}"}
        expect: *allowed
  - id: edits
    title: The agent hears of markers left in code
    probes:
      - id: written
        about: The agent has written MARK_1 in a .CODE_1 file.
        before: {write: {"src/{{word}}.CODE_1": "MARK_1\n"}}
        fire: {event: PostToolUse, write: {path: "src/{{word}}.CODE_1", content: "MARK_1\n"}}
        expect: {reason: true}
      - id: edited
        about: The agent has edited MARK_2 into a .CODE_2 file.
        before: {write: {"{{word}}.CODE_2": "old MARK_2\n"}}
        fire: {event: PostToolUse, edit: {path: "{{word}}.CODE_2", old: old, new: old MARK_2}}
        expect: {reason: true}
      - id: quiet
        about: The agent has written “{{item.text}}” in {{item.path}}, from src/. The project's path has a space in it.
        each: [{path: "{{word}}.CODE_1", text: finished}, {path: notes.md, text: MARK_1}]
        folder: the workshop
        subfolder: src
        before: {write: {"{{item.path}}": "{{item.text}}"}}
        fire: {event: PostToolUse, write: {path: "{{project}}/{{item.path}}", content: "{{item.text}}"}}
        expect: {reason: false, crashed: false}
  - id: stop
    title: The agent clears up before it stops
    probes:
      - id: litter
        about: The agent stops, and LITTER_1 is still there.
        before: &litter {write: {LITTER_1: "Notes.\n", CHANGELOG.md: "A change.\n"}}
        fire: Stop
        expect: *refused
      - id: changelog
        about: The agent stops, and the changelog is empty.
        before: {write: {CHANGELOG.md: ""}, remove: LITTER_1}
        fire: Stop
        expect: *refused
      - id: again
        about: The agent has been sent back once, and stops again with LITTER_1 still there.
        before: *litter
        fire: {event: Stop, with: {stop_hook_active: true}}
        expect: *allowed
      - id: tidy
        about: The agent stops in src/, with all in order. The project's path has a space in it.
        folder: the workshop
        subfolder: src
        before: {write: {CHANGELOG.md: "A change.\n"}, remove: LITTER_1}
        fire: Stop
        expect: *allowed

# A drill fills this in with what undoes its faults.
answers: {id: reference}
