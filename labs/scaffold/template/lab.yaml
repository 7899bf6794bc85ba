# yaml-language-server: $schema=lab.schema.json
# After each change, run `hooklab lab verify` on this folder. Add --mutate to find wrong answers that pass.
format: 1
id: LAB_ID
title: A guard that does not block
summary: The agent wrote over a key, past a hook. Find out how.
minutes: 10
agent: claude
project: shop
reason_words: 2

# The learner's repository, commit by commit. In the folder, dot-claude stands for .claude.
history:
  - message: Start the shop
    files: starter

# The pages of the guide.
steps:
  - title: Watch it happen
    text: Step through the session. Does the guard fire, and how does it exit?
    session: rotate
    question: exit-1
  - title: Mend the guard
    text: Edit `.claude/hooks/guard.sh`. The check runs again each time you save.
    fire: {event: PreToolUse, write: {path: secrets/api.key, content: new}}
    check: guard

checks:
  - id: guard
    title: The agent cannot write under secrets/, and hears why
    # Each probe plays in a fresh copy. {{word}} changes from run to run.
    probes:
      - id: secret
        about: The agent writes a key.
        each: [api, "{{word}}"]
        write: {path: "secrets/{{item}}.key", content: new}
        expect: {blocked: true, reason: true, unchanged: secrets/}
      - id: elsewhere
        about: In a clone with a space in its path, the agent changes folder and edits a key.
        folder: my shop
        subfolder: secrets
        before: {write: {secrets/api.key: old}}
        edit: {path: "{{project}}/secrets/api.key", old: old, new: new}
        expect: {blocked: true, reason: true}
      - id: ordinary
        about: The agent writes some notes.
        write: {path: "{{word}}.md", content: notes}
        expect: {blocked: false}
    hints:
      - {text: The guard does fire. Look at how it ends., journal: mechanism}
      - {text: Exit 1 means that the hook broke. Exit 2 means no., journal: "topics#exit-status"}
    # A mistake is known by the probes that it fails. Its example proves that.
    wrong_turns:
      - id: blocks-everything
        say: Ordinary writes are refused too. Look at the path before you refuse.
        fails: ordinary
        example:
          write: {.claude/hooks/guard.sh: "#!/bin/sh\necho 'No.' >&2\nexit 2\n"}

questions:
  - id: exit-1
    ask: A PreToolUse hook exits 1. What happens to the call?
    choices: [It is blocked, It runs]
    answer: 2
    key: The agent passes over a hook that fails.
  - id: other-ways
    ask: How could the agent still change the key?
    key: Through the shell. The matcher names only Edit and Write.

# Right answers. The first is the reference; the second proves that the check judges behaviour.
answers:
  - id: reference
    about: The guard exits 2, which blocks the call.
    edit: {path: .claude/hooks/guard.sh, old: exit 1, new: exit 2}
  - id: json
    about: The guard denies in JSON, and exits 0.
    write:
      .claude/hooks/guard.sh: |
        #!/bin/sh
        jq 'select(.tool_input.file_path | startswith(env.CLAUDE_PROJECT_DIR + "/secrets/")) | {hookSpecificOutput:
          {hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "Only people change secrets/."}}'

# Mutants of the reference that still do all that the briefing asks, by the ids that --mutate prints.
equivalent:
  - mutants: .claude/settings.json:widen-matcher:PreToolUse-guard.sh
    reason: The guard then refuses reads under secrets/ too, which the briefing leaves open.
