# A lab that grades quickly, so that tests can review many classes.
format: 1
id: tiny
title: One guard
history:
  - name: sound
    write:
      guard.sh: "#!/bin/sh\necho No. >&2\nexit 1\n"
      data: "sound\n"
  - write: {data: "spoilt\n"}
uncommitted:
  write:
    ~/.claude/settings.json: '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "{{project}}/guard.sh"}]}]}}'
checks:
  - id: guard
    title: The call is refused
    probes: {id: call, shell: "echo {{word}}", expect: {told: No., blocked: true}}
    wrong_turns: {id: silent, say: "Say why, in {{project}}/guard.sh.", shows: Stderr is empty}
  - id: data
    title: The data is restored
    probes: {id: same, expect: {files: {path: data, same_as: sound}}}
questions:
  - {id: guess, ask: "Which status blocks?", choices: [One, Two], answer: 2, key: Only that one.}
  - {id: why, ask: "Why?", key: Any other is a failure.}
answers:
  - id: reference
    edit: {path: guard.sh, old: exit 1, new: exit 2}
    write: {data: "sound\n"}
