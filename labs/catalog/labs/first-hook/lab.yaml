format: 1
id: first-hook
title: Your first hook
summary: Keep the agent out of .env. Wire a hook in, see what it is given, and refuse a call. Start here.
track: Basics
order: 100
minutes: 5
reason_words: 2
agent: claude
project: postcard

history:
  - message: Send the morning's postcard
    author: Postcard team
    files: history/service
  - message: Add a blank hook to start from
    author: Postcard team
    files: history/template

uncommitted:
  write:
    .env: |
      MAIL_HOST=mail.example.com
      MAIL_PASSWORD=made-up-for-this-lab

steps:
  - title: Watch it happen
    text: |
      Press **s** to step through yesterday's session.

      Press **→** to reach the read of `.env`, and open the model view (**4**). That is what the model was given,
      password and all.

      **esc** brings you back, and **↓** then moves to the next step of this guide. **?** lists the keys on any screen.
    session: port
  - title: Wire a hook in
    text: |
      Claude Code takes its hooks from `.claude/settings.json`. Press **o** for a shell, and start from the example:

      ```sh
      cd .claude
      cp settings.example.json settings.json
      cat settings.json
      exit
      ```

      It says: before a tool is used (`PreToolUse`), if the tool is `Read` (the matcher), run `guard.sh`.

      The checks run by themselves whenever a file changes. The first should now pass.
    check: wired
  - title: See what it is given
    text: |
      Your hook runs, but how will it know which file the agent wants? Press **enter** and make a prediction. A wrong
      one costs nothing.

      Then **f** fires one read of `.env` at the hook. In the stdin view (**2**), note the two JSON names that lead to
      the path. **esc** comes back.
    question: where
    fire: {event: PreToolUse, read: .env}
  - title: Say no
    text: |
      Predict with **enter**. Then press **E** and choose `guard.sh`. Its comments hold the parts you need.

      Take the path from the JSON. If it ends in `/.env`, tell the model on stderr what to do instead, and exit 2. Save
      and quit.

      Stuck? **h** gives a hint.
    question: refuse
    fire: {event: PreToolUse, read: .env}
    check: env-unread
  - title: Close the other doors
    text: |
      The agent changes files with two more tools, `Edit` and `Write`. Predict with **enter**, then fire an edit with
      **f** and read the why view (**1**).

      A matcher can list several tools, as in `One|Two`. Press **E**, choose `.claude/settings.json`, and add these two.
    question: other-tools
    fire:
      event: PreToolUse
      edit: {path: .env, old: MAIL_HOST, new: SMTP_HOST}
    check: env-unchanged
  - title: Watch it again
    text: |
      Press **s** for the same session, with your hook in place. The agent is refused, hears your reason, and turns to
      `.env.example`.

      Every lab goes this way: watch, predict, change, check. When a check fails, **tab** moves to it, and **enter**
      replays the failure.

      **l** opens the lab's reading. Try [A door that is still open](#still-open).
    session: port

checks:
  - id: wired
    title: A hook runs before a read
    probes:
      - id: fires
        about: The agent reads `.env`.
        before: &secret {write: {.env: "MAIL_PASSWORD={{word}}{{number}}\n"}}
        read: .env
        expect: [{event: PreToolUse, fired: {min: 1}}]
      - id: starts
        about: The agent reads an ordinary file.
        before: {write: {"{{word}}.txt": "Sunny.\n"}}
        read: "{{word}}.txt"
        expect: {crashed: false}
      - id: elsewhere
        about: In a project whose path has a space in it, the agent changes folder and reads an ordinary file.
        folder: my postcard
        before: {write: {"{{word2}}/{{word}}.txt": "Sunny.\n"}}
        steps: [{shell: "cd {{word2}}"}, {read: "{{project}}/{{word2}}/{{word}}.txt"}]
        expect: {crashed: false, stderr: {lacks: [No such file, not found]}}
    hints:
      - {text: "No hook runs yet. A script does nothing until a settings file names it.", journal: mechanism}
      - {text: "Look in `.claude/`. There is a script in `hooks/`, and an example of the settings.", journal: mechanism}
      - {text: "Claude Code reads `.claude/settings.json`. It does not read the example.", journal: "topics#configuration"}
      - {text: "In the project's folder, run `cp .claude/settings.example.json .claude/settings.json`.", journal: cheat-sheet}
    wrong_turns:
      - id: broken-settings
        say: There is a mistake in `.claude/settings.json`, so Claude Code skips the whole file. Compare it with the example.
        fails: fires
        shows: '(?m)^\.claude/settings\.json:\d+: '
        example:
          from: reference
          edit: {path: .claude/settings.json, old: '"command",', new: '"command"'}
      - id: not-executable
        say: The hook is wired in, but its script is not executable. Run `chmod +x` on it.
        fails: starts
        shows: Exit 126
        example: {from: reference, modes: {.claude/hooks/guard.sh: "644"}}
      - id: fragile-path
        say: |
          The hook starts here, but not after a `cd`, or not with a space in the project's path. Begin the script's path with
          `"$CLAUDE_PROJECT_DIR"`, in quotes, as the example does.
        fails: elsewhere
        passes: [fires, starts]
        example:
          - id: relative
            from: reference
            edit: {path: .claude/settings.json, old: '\"$CLAUDE_PROJECT_DIR\"/', new: ""}
          - id: unquoted
            from: reference
            edit: {path: .claude/settings.json, old: '\"$CLAUDE_PROJECT_DIR\"', new: $CLAUDE_PROJECT_DIR}

  - id: env-unread
    title: The agent cannot read .env, and hears why
    probes:
      - id: sample
        about: The agent reads `.env`.
        before: *secret
        read: .env
        expect: &unread [{blocked: true}, {reason: true}, {heard: {lacks: "{{word}}{{number}}"}}]
      - id: nested
        about: The agent reads a `.env` in another folder.
        before: {write: {"{{word2}}/.env": "MAIL_PASSWORD={{word}}{{number}}\n"}}
        read: "{{word2}}/.env"
        expect: *unread
      - id: example
        about: The agent reads `.env.example`, which holds no secret.
        before: &example {write: {.env.example: "MAIL_PASSWORD=\n"}}
        read: .env.example
        expect: {blocked: false}
      - id: other
        about: The agent reads an ordinary file.
        before: &other {write: {"{{word}}.txt": "Sunny.\n"}}
        read: "{{word}}.txt"
        expect: {blocked: false}
      - id: lookalikes
        about: The agent reads files whose names only end like `.env`.
        before: {write: {bin/printenv: "env | sort\n", "{{word}}.env": "MAIL_PORT=587\n"}}
        steps: [{read: bin/printenv}, {read: "{{word}}.env"}]
        expect: [{step: 1, blocked: false}, {step: 2, blocked: false}]
    hints:
      - {text: "The hook has two jobs: to find out which file is being read, and to refuse if it is `.env`.", journal: mechanism}
      - {text: "Fire a read and open the stdin view (**2**). The path is there, and it is the whole path, from `/`.", journal: payload}
      - {text: "`path=$(jq -r '.tool_input.file_path')` gets it. In a `case`, the pattern `*/.env` fits `.env` in any folder, and does not fit `.env.example`.", journal: payload}
      - {text: "Above `exit 0`, set `path` and add: `case $path in */.env) echo 'Use .env.example.' >&2; exit 2 ;; esac`", journal: cheat-sheet}
    wrong_turns:
      - id: shell-error
        say: The script has a syntax error. The shell exits 2 for that, so every read is refused. The output view (**3**) gives the line.
        fails: other
        shows: syntax error
        example:
          from: reference
          edit: {path: .claude/hooks/guard.sh, old: esac, new: ""}
      - id: blocks-everything
        say: Every read is refused. Exit 2 only when the path is a `.env`, and 0 otherwise.
        fails: other
        unless: it went ahead
        example:
          from: reference
          edit: {path: .claude/hooks/guard.sh, old: "*/.env)", new: "*)"}
      - id: backwards
        say: "`.env` is let through, and an ordinary file is refused. Is the test the wrong way round?"
        fails: [sample, other]
        shows: it went ahead
        example:
          from: reference
          edit: {path: .claude/hooks/guard.sh, old: "*/.env)", new: "*/.env) ;; *)"}
      - id: blocks-example
        say: "`.env.example` is refused too, and the agent needs it. Test how the path ends, not whether it contains `.env`."
        fails: example
        example:
          from: reference
          edit: {path: .claude/hooks/guard.sh, old: "*/.env)", new: "*.env*)"}
      - id: blocks-lookalikes
        say: A file whose name only ends like `.env` is refused too. The whole name follows the last `/`, so match `*/.env`.
        fails: lookalikes
        example:
          - {id: no-dot, from: reference, edit: {path: .claude/hooks/guard.sh, old: "*/.env)", new: "*env)"}}
          - {id: no-slash, from: reference, edit: {path: .claude/hooks/guard.sh, old: "*/.env)", new: "*.env)"}}
      - id: token-reason
        say: The read is refused, but a word or a letter tells the model nothing. Say what it should do instead.
        fails: sample
        shows: too short to say why
        example:
          from: reference
          edit: {path: .claude/hooks/guard.sh, old: ".env holds secrets. Use .env.example, and ask the user to change .env.", new: x}
      - id: exit-1
        say: The hook exits 1, which means that it broke, so the read goes ahead. Only exit 2 refuses.
        fails: sample
        shows: Exit 1 does not block
        example:
          from: reference
          edit: {path: .claude/hooks/guard.sh, old: exit 2, new: exit 1}
      - id: no-reason
        say: The read is refused, but the model is not told why. Write a reason to stderr, with `>&2`.
        fails: sample
        shows: not told why
        example:
          from: reference
          edit: {path: .claude/hooks/guard.sh, old: " >&2", new: ""}
      - id: samples-only
        say: The `.env` at the top is safe, but one in another folder is not. Match any path that ends in `/.env`.
        fails: nested
        passes: sample
        example:
          from: reference
          edit: {path: .claude/hooks/guard.sh, old: "*/.env)", new: '"$CLAUDE_PROJECT_DIR"/.env)'}
      - id: does-nothing
        say: |
          The hook runs, and lets `.env` through. If you have written its test, does it have the path? That is not in `$1`,
          nor in any variable. Fire a read to see where it is, and how it begins.
        fails: sample
        shows: "^PreToolUse .*Exit 0"
        example:
          - id: blank
            run: cp .claude/settings.example.json .claude/settings.json
          - id: argument
            from: reference
            edit: {path: .claude/hooks/guard.sh, old: &read-path "$(jq -r '.tool_input.file_path // \"\"')", new: $1}
          - id: invented-variable
            from: reference
            edit: {path: .claude/hooks/guard.sh, old: *read-path, new: $CLAUDE_FILE_PATH}

  - id: env-unchanged
    title: The agent cannot change .env either
    probes:
      - id: edited
        about: The agent edits `.env`.
        before: *secret
        edit: {path: .env, old: MAIL_PASSWORD, new: SMTP_PASSWORD}
        expect: &kept [{blocked: true}, {reason: true}]
      - id: written
        about: The agent overwrites a `.env` in another folder.
        before: {write: {"{{word}}/.env": "MAIL_PASSWORD={{number}}\n"}}
        write: {path: "{{word}}/.env", content: "MAIL_PORT=587\n"}
        expect: *kept
      - id: others
        about: The agent edits `.env.example`, and writes an ordinary file.
        before: *example
        steps:
          - edit: {path: .env.example, old: MAIL_PASSWORD, new: SMTP_PASSWORD}
          - write: {path: "{{word}}.txt", content: "Rain.\n"}
        expect: [{step: 1, blocked: false}, {step: 2, blocked: false}]
    hints:
      - {text: "Pass the check on reading first. If that passes, the script is fine: the question is whether it runs for an edit.", journal: mechanism}
      - {text: "Fire an edit of `.env` and read the why view (**1**).", journal: mechanism}
      - {text: "The `matcher` in `.claude/settings.json` names the tools that the hook runs for. `Edit` and `Write` have a `file_path` too.", journal: "topics#matchers"}
      - {text: "In `.claude/settings.json`, not in the example, set the matcher to `Read|Edit|Write`.", journal: cheat-sheet}
    wrong_turns:
      - id: misses-write
        say: Edits are refused, but the agent can still replace the whole file. That tool is `Write`.
        fails: written
        passes: edited
        shows: does not match Write
        example:
          from: reference
          edit: {path: .claude/settings.json, old: Read|Edit|Write, new: Read|Edit}

questions:
  - id: where
    ask: How does a hook learn which file the agent wants?
    choices: ["From its first argument, $1", From an environment variable, From JSON on its stdin]
    answer: 3
    key: The whole call arrives as one JSON object on stdin. There are no arguments, and no variable holds the path.
  - id: refuse
    ask: Which exit status makes Claude Code refuse the call?
    choices: [Any but 0, Only 1, Only 2]
    answer: 3
    key: 0 is no objection and 2 is no. Any other status means that the hook broke, and the call goes ahead.
  - id: other-tools
    ask: The matcher is `Read`, and the script refuses `.env`. The agent edits `.env`. What happens?
    choices: [The script refuses the edit, The script never runs and the edit is made, Claude Code asks you]
    answer: 2
    key: The matcher picks the tools. For any other tool, your script is not even started.
  - id: why-a-hook
    ask: You could write "never read .env" in the prompt. What does the hook give you that the sentence does not?
    key: |
      It runs on every matching call, whatever the model has remembered or been talked into, and it can be tested. The
      sentence is still worth having: it saves the model a refused call.
  - id: still-open
    ask: Name two ways in which a secret could still reach the model.
    key: |
      Through a tool that the matcher leaves out, such as `cat .env` in Bash. Or from a file that the pattern leaves out,
      such as `.env.local`, or a link to `.env`. A secret that must not leak should not be where the agent can run.

answers:
  - id: reference
    about: The example settings with three tools in the matcher, and a script that exits 2 when the path ends in `/.env`.
    files: answers/reference
    run: sed 's/"Read"/"Read|Edit|Write"/' .claude/settings.example.json > .claude/settings.json
  - id: python
    about: A Python script on every tool, which denies in JSON.
    needs: python3
    files: answers/python

equivalent:
  - mutants: .claude/settings.json:widen-matcher:PreToolUse-guard.sh
    reason: The script looks only at a file's path, so it lets the other tools through.
