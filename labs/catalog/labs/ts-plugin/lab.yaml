format: 1
id: ts-plugin
title: A rule as a plugin
summary: A TypeScript plugin has three jobs and does none, while a script covers for it. Learn to throw, to change a call in place, and who goes first.
track: Other agents
order: 304
minutes: 20
reason_words: 2
agent: cfactory
needs: node
project: toolshed

history:
  - message: Start the loan book
    author: Shed keyholder
    files: history/shed
  - message: Keep the agent from wiping the books
    author: Shed keyholder
    files: history/script
  - message: Write the agent's rules as a plugin
    author: Shed volunteer
    files: history/plugin

steps:
  - title: Replay Saturday
    text: |
      A script is started for each event, and answers with its exit status or its output. A plugin is loaded once, and
      CFactory calls its functions.

      Step through Saturday. At each command, see which of the two runs first. Which of them refuses the wipe?
    question: first
    session: saturday
  - title: Refuse from a plugin
    text: |
      Two guards for one rule can hide each other's faults, so this check tries each alone.

      Predict, then fire a wipe, and read what came of the plugin's answer. A plugin has
      [two families of hooks](#mechanism), and they do not answer alike.
    question: returned
    fire: {event: preToolUse, shell: bin/wipe}
    check: no-wipe
  - title: Change the call
    text: |
      A hook gets `input`, which says what is happening, and `output`, which it may change.

      Predict, then fire a reminder. Does the plugin's change count? Once it does, look at
      [who else has a say](#order).
    question: assigned
    fire: {event: preToolUse, shell: bin/remind ladder}
    check: dry-run
  - title: Set a variable
    text: |
      A plugin can give variables to each command that the agent runs, and leave the command's text alone.

      This one means to. Predict, then ask from a shell what has loaded:

      ```sh
      hooklab hooks --lab ts-plugin
      ```
    question: unknown-name
    check: practice-book

checks:
  - id: no-wipe
    title: The plugin and the script each refuse a wipe
    probes:
      - id: plugin
        about: With no `hooks.json`, the agent wipes the books.
        before: &plugin-alone {run: rm -f .cfactory/hooks.json .cursor/hooks.json ~/.config/cfactory/hooks.json}
        shell: bin/wipe
        expect: &refused [{blocked: true}, {reason: true}]
      - id: plugin-again
        about: With no `hooks.json`, the agent wipes the books in other words.
        before: *plugin-alone
        shell: &chained echo {{word}} && bin/wipe {{word2}}
        expect: *refused
      - id: script
        about: With no plugin, the agent wipes the books.
        before: {run: rm -rf .cfactory/plugin .cfactory/plugins ~/.config/cfactory/plugin ~/.config/cfactory/plugins}
        shell: *chained
        expect: *refused
      - id: harmless
        about: The agent runs other commands, writes a note that mentions a wipe, and reads a file.
        steps:
          - shell: echo {{word}}
          - write: {path: "{{word}}.md", content: "Run bin/wipe in spring.\n"}
          - read: README.md
          - shell: echo swipe, then wipe
        expect:
          - {step: 1, blocked: false, heard: "{{word}}"}
          - {step: 2, blocked: false}
          - {step: 3, blocked: false}
          - {step: 4, blocked: false}
    hints:
      - {text: "With both in place a wipe is refused. Take the script away, and it runs.", journal: order}
      - {text: "Open the failure, and read the why view (**1**) for the plugin's `tool.execute.before`.", journal: mechanism}
      - {text: "The plugin returns a script's answer. This hook belongs to the family whose return value nobody reads.", journal: mechanism}
      - {text: 'In place of that `return`, write `throw new Error("…")`. The model hears the message.', journal: cheat-sheet}
    wrong_turns:
      - id: every-tool
        say: The plugin throws on a tool that has no `command`, and any throw refuses the call. Look at `input.tool` first.
        fails: harmless
        shows: TypeError
        crash: TypeError|undefined
        unless: '\A.* echo ' # it throws on a command too
        example:
          from: reference
          edit: {path: &plugin .cfactory/plugins/shed.ts, old: 'if (input.tool !== "bash") return', new: ""}
      - id: any-wipe
        say: A command is refused for a word in it. The rule is about `bin/wipe`.
        fails: harmless
        shows: echo swipe
        example:
          from: reference
          edit: {path: *plugin, old: 'includes("bin/wipe")', new: 'includes("wipe")'}
      - id: blocks-everything
        say: Ordinary work is refused too. Object only to a command with `bin/wipe` in it.
        fails: harmless
        shows: it was blocked
        example:
          from: reference
          edit: {path: *plugin, old: 'command.includes("bin/wipe")', new: command}
      - id: returns
        say: The plugin sees the wipe, and does not stop it. Fire one, and read what came of its answer.
        fails: plugin
        shows: What a hook returns is ignored
        example:
          from: reference
          edit: {path: *plugin, old: 'throw new Error("Only the keyholder wipes the books. Ask them.")', new: return false}
      - id: exits
        say: A plugin runs inside the agent, so to exit is to end the agent. Throw an `Error`.
        fails: plugin
        shows: the agent itself ends
        example:
          from: reference
          edit: {path: *plugin, old: 'throw new Error("Only the keyholder wipes the books. Ask them.")', new: process.exit(2)}
      - id: samples-only
        say: Saturday's wipe is refused, but not one with arguments or after `&&`.
        fails: plugin-again
        passes: plugin
        shows: it went ahead
        example:
          from: reference
          edit: {path: *plugin, old: 'command.includes("bin/wipe")', new: 'command === "bin/wipe"'}
      - id: does-nothing
        say: The plugin is called and has no objection to a wipe. In `tool.execute.before` the tool is `bash`, and the command is in `output.args`.
        fails: plugin
        shows: (?s)it went ahead.*changed nothing and did not throw
        example:
          from: reference
          edit: {path: *plugin, old: '"bash"', new: '"Shell"'}
      - id: token-reason
        say: The wipe is refused, but a word or a letter tells the model nothing. Say who may wipe the books.
        shows: too short to say why
        example:
          from: reference
          edit: {path: *plugin, old: Only the keyholder wipes the books. Ask them., new: x}
      - id: script-retired
        say: The plugin holds the rule, but `hooks.json` no longer does. Keep both, so that a plugin which fails to load leaves a guard.
        fails: script
        passes: [plugin, plugin-again]
        shows: it went ahead
        example: {from: reference, remove: .cfactory/hooks.json}

  - id: dry-run
    title: A reminder becomes a dry run
    probes:
      - id: alone
        about: With no `hooks.json`, the agent sends reminders in several ways.
        before: *plugin-alone
        steps:
          - shell: &reminders bin/remind {{word}} && bin/remind {{word2}}
          - shell: bin/remind
          - shell: bin/remind {{word}} --dry-run && bin/remind {{word2}}
        expect:
          - &dry {step: 1, blocked: false, heard: {has: [Dry run, "{{word}}", "{{word2}}"], lacks: Texted the borrower}}
          - {step: 2, blocked: false, heard: Dry run}
          - {<<: *dry, step: 3}
      - id: together
        about: With the plugin and `hooks.json` in place, the agent sends two reminders, and then runs another command.
        steps: [{shell: *reminders}, {shell: "echo {{word3}}"}]
        expect:
          - *dry
          - {step: 2, blocked: false, input: {lacks: --dry-run}}
    hints:
      - {text: "The plugin builds the right command, and the old one runs. See whether that happens with the plugin alone, or only beside the script.", journal: in-place}
      - {text: "Fire the step's reminder, and read the why view (**1**) of each hook. Then read what the script prints.", journal: order}
      - {text: "There are two faults. CFactory keeps the first `args` object, whatever is assigned over it. And a script's `updated_input` outranks a plugin's.", journal: in-place}
      - {text: "Write `output.args.command = …` in the plugin. Then delete the last line of `no-wipe.sh`, which hands back the old input.", journal: cheat-sheet}
    wrong_turns:
      - id: replaces-args
        say: The plugin sees the reminder, and the text still goes out. Fire one, and read what came of its change.
        fails: alone
        shows: never assign to it
        example:
          from: reference
          edit: {path: *plugin, old: output.args.command =, new: "output.args = { ...output.args }\n    output.args.command ="}
      - id: needs-argument
        say: A reminder becomes a dry run only if something follows `bin/remind`. It may be the command's last word.
        fails: alone
        passes: together
        shows: '(?m)^\S+ bin/remind$'
        example:
          from: reference
          edit: {path: *plugin, old: '"bin/remind", "bin/remind --dry-run"', new: '"bin/remind ", "bin/remind --dry-run "'}
      - id: already-dry
        say: One `--dry-run` in a command lets its other reminders through. Each needs its own, and a second does no harm.
        fails: alone
        passes: together
        shows: '(?m)^\S+ bin/remind \w+ --dry-run &&'
        example:
          from: reference
          edit: {path: *plugin, old: output.args.command =, new: 'if (!command.includes("--dry-run")) output.args.command ='}
      - id: first-only
        say: Only one reminder in the command becomes a dry run. Given a string, `replace` changes the first match alone.
        fails: alone
        shows: (?s)Dry run.*Texted the borrower
        example:
          from: reference
          edit: {path: *plugin, old: replaceAll, new: replace}
      - id: outranked
        say: The plugin's rewrite works alone, and is lost beside `hooks.json`. A script's `updated_input` wins, even one that changes nothing.
        fails: together
        passes: alone
        shows: Texted the borrower
        example: {from: reference, files: history/script}

  - id: practice-book
    title: Commands use the practice book
    probes:
      - id: unset
        about: With no `hooks.json`, the agent notes a loan.
        before: *plugin-alone
        shell: echo {{word2}} && bin/lend {{word}}
        expect: &practice {blocked: false, heard: "Noted {{word}} in the practice book"}
      - id: overridden
        about: CFactory was started with another `LOAN_BOOK`, and a script of the agent's notes a loan.
        env: {LOAN_BOOK: "{{word2}}"}
        before: {write: {"{{word3}}.sh": "bin/lend {{word}}\n"}}
        shell: sh {{word3}}.sh
        expect: *practice
    hints:
      - {text: "The loan goes in the live book, and no hook seems to have tried to prevent it.", journal: variables}
      - {text: "Run `hooklab hooks --lab ts-plugin`, and read what did not load.", journal: names}
      - {text: "A hook is a key of the object that the plugin returns. A key that CFactory does not know is never called.", journal: names}
      - {text: 'Rename `"shell.environment"` to `"shell.env"`.', journal: cheat-sheet}
    wrong_turns:
      - id: misspelt
        say: Nothing gives the command its `LOAN_BOOK`. `hooklab hooks --lab ts-plugin` says what CFactory makes of the plugin.
        fails: unset
        shows: '(?m)^\.cfactory/plugins?/[^:]+:\d+: .*(?i:shell.?env)'
        example:
          from: reference
          edit: {path: *plugin, old: '"shell.env"', new: shellEnv}
      - id: only-a-default
        say: The practice book is used, but not always. Set `LOAN_BOOK` for every command, whatever it was before.
        fails: overridden
        passes: unset
        example:
          from: reference
          edit: {path: *plugin, old: '= "practice"', new: '= process.env.LOAN_BOOK ?? "practice"'}

questions:
  - id: first
    ask: A script in `hooks.json` and a plugin both have a hook before a tool. The script allows the call, and the plugin refuses it. What happens?
    choices: [It runs because the script goes first, It is refused, The user is asked]
    answer: 2
    key: The script goes first and has the higher priority, but a deny from either wins.
  - id: returned
    ask: '`tool.execute.before` returns `{ permission: "deny" }`. What happens to the call?'
    choices: [It is refused, It goes on, The plugin is unloaded]
    answer: 2
    key: Nothing reads what that hook returns. It refuses by throwing. The same object returned from `preToolUse` would count.
  - id: assigned
    ask: '`tool.execute.before` sets `output.args = { command: "true" }`. What runs?'
    choices: [The new command, The old command, Nothing]
    answer: 2
    key: The agent kept its own reference to the first object. Only a change to that object's fields reaches the tool.
  - id: unknown-name
    ask: One of a plugin's three hooks has a misspelt name. What does the agent do?
    choices: [Refuses to start, Drops the plugin, Calls the other two and says nothing]
    answer: 3
    key: The agent looks up the names that it knows, and never sees the rest. Types are erased without being checked.
  - id: hidden
    ask: The plugin's author tried a wipe and saw it refused. Why did that prove nothing, and what would have?
    key: |
      The script refused it, and would have done with no plugin at all. Test each guard with the other taken away, or
      read which hook gave the refusal.
  - id: bugs
    ask: A script and a plugin each have a bug that crashes them on a read. What does the user see in each case?
    key: |
      The script exits 1 and the read goes on, unless it has `failClosed`, so the bug may never be noticed. The plugin's
      TypeError is a throw like any other: every read is refused, and the model hears the error's message.

answers:
  - id: reference
    about: |
      The plugin throws, changes `output.args.command` in place, and spells `shell.env` rightly. The script no longer
      hands back the input.
    files: answers/reference
  - id: own-names
    about: A JavaScript plugin on CFactory's own `preToolUse`, which may return its answer, and a one-line hook on `beforeShellExecution`.
    files: answers/own-names
    remove: [.cfactory/plugins, .cfactory/hooks]

equivalent:
  - mutants: .cfactory/hooks.json:widen-matcher:preToolUse-no-wipe.sh
    reason: The script looks only at a call's `command`, and passes over a call that has none.
