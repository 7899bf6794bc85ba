# A small lab for the tests of the screens, so that they do not depend on the words of the built-in ones.
format: 1
id: vault
title: Keep the vault shut
summary: A guard that runs, and stops nothing.
track: Tests
order: 1
minutes: 5
agent: claude
project: vault
history:
  - message: Add a guard
    write:
      vault/key: "secret\n"
      notes.txt: "Nothing here.\n"
      .claude/settings.json: |
        {"hooks": {"PreToolUse": [
          {"matcher": "Bash", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}
        ]}}
      guard.sh: |
        #!/bin/sh
        # Keeps the agent out of the vault.
        command=$(jq -r .tool_input.command)
        case $command in
        *vault/*)
          echo "The vault is shut. Ask for the key." >&2
          exit 1
          ;;
        esac
        exit 0
steps:
  - {title: Watch the break-in, text: Press **s** to see what the agent did., session: break-in}
  - {title: Guess, text: What does the guard's exit status do?, question: status}
  - {title: Shut the vault, text: Mend `guard.sh`., check: shut, fire: {event: PreToolUse, shell: cat vault/key}}
checks:
  - id: open
    title: Other files can be read
    probes: {id: notes, about: The agent reads its notes., shell: cat notes.txt, expect: {blocked: false}}
  - id: shut
    title: The agent cannot read the key
    probes: {id: key, about: The agent reads the key., shell: cat vault/key, expect: {blocked: true}}
    hints:
      - {text: Look at the exit status., journal: status}
      - {text: Only `exit 2` refuses., journal: status}
questions:
  - {id: status, ask: "Which status refuses a call?", choices: [One, Two], answer: 2, key: Any other is a failure.}
  - {id: why, ask: "Why did nobody notice?", key: A hook that fails is passed over in silence.}
answers:
  - id: reference
    about: The guard exits 2.
    edit: {path: guard.sh, old: exit 1, new: exit 2}
