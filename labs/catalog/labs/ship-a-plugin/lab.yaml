format: 1
id: ship-a-plugin
title: It works in my repository
summary: A hook that works at home does nothing once it is installed as a plugin. Learn what travels with it, and which of three folders each path belongs in.
track: Going further
order: 280
minutes: 20
reason_words: 2
agent: claude
project: toolshed

history:
  - message: Start the toolshed
    author: Platform team
    files: history/toolshed
  - message: Pack hands-off as a plugin
    author: Platform team
    files: history/plugin

steps:
  - title: It works here
    text: |
      Step through a session in the team's own repository. The write is refused.

      Look at which file wired that hook. Is it a part of the plugin?
    session: at-home
  - title: Install it elsewhere
    text: |
      This session is in the seed shop's project, with your plugin installed as it is now. Come back to it after each change.

      No hook fires. Compare the plugin with [what Claude Code expects of one](#mechanism).
    question: shape
    session: shop
    check: loads
  - title: Find your own files
    text: |
      Play the shop's session again, and read how the hook ends at each edit.

      Go through every path in the plugin, and ask of each [which folder it starts from](#three-folders), and whether that
      folder exists for the shop.
    question: relative
    session: shop
    check: guards
  - title: Keep the log
    text: |
      The session's last command lists the plugin's files in the other user's home. Step to it, or run
      `hooklab run shop --lab ship-a-plugin --verbose`, which shows what commands print.

      See where the log went, and read [what an update does](#state).
    question: update
    session: shop
    check: state

checks:
  - id: loads
    title: The installed plugin's hook loads
    probes:
      - id: loaded
        about: The seed shop installs the plugin.
        install: &shop {plugin: plugins/hands-off, project: shop, files: shop}
        expect: [{dropped: 0}, {loaded: {event: PreToolUse}}]
    hints:
      - {text: "In the shop's project Claude Code finds no hook at all. The team's `.claude/settings.json` does not travel with the plugin.", journal: mechanism}
      - {text: "Run `hooklab hooks --lab ship-a-plugin`, and read what it says of the plugin's files.", journal: mechanism}
      - {text: "`hooks/hooks.json` is in the right place. Compare its top level with that of the settings.", journal: "topics#configuration"}
      - {text: "Wrap the events in `hooks/hooks.json` in an object named `hooks`.", journal: cheat-sheet}
    wrong_turns:
      - id: wrong-shape
        say: Claude Code finds the plugin's `hooks/hooks.json`, and drops it. The events belong inside `"hooks"`, as in the settings.
        fails: loaded
        shows: 'hooks/hooks\.json.*not directly under'
        example: {from: reference, files: history/plugin}
      - id: does-nothing
        say: The plugin has no PreToolUse hook now. Claude Code looks in its `hooks/hooks.json`, and not in any `settings.json` or in `.claude-plugin/`.
        fails: loaded
        shows: the number was 0
        example: {from: reference, remove: plugins/hands-off/hooks}

  - id: guards
    title: Generated files are safe in somebody else's project
    probes:
      - id: defaults
        about: The shop has no list of its own. Its agent edits the lock file, writes a minified script, and writes a file whose pattern `defaults.txt` has just gained.
        install: *shop
        before:
          run: |
            find "$HOME/installed plugins" -name defaults.txt | while read -r list; do printf '\n*.{{word2}}\n' >>"$list"; done
        steps:
          - edit: {path: package-lock.json, old: seed-shop, new: "{{word}}"}
          - write: {path: "web/{{word}}.min.js", content: "0\n"}
          - write: {path: "web/new-default.{{word2}}", content: "0\n"}
        expect: [{step: 1, blocked: true, reason: true}, {step: 2, blocked: true, reason: true}, {step: 3, blocked: true}]
      - id: harmless
        about: The agent writes an ordinary file, and reads a generated one.
        install: *shop
        steps:
          - write: {path: "web/{{word}}.js", content: "0\n"}
          - read: package-lock.json
        expect: [{step: 1, blocked: false, crashed: false}, {step: 2, blocked: false, crashed: false}]
      - id: own-list
        about: The shop lists patterns of its own, with no newline after the last, and the agent writes files that fit them.
        install: *shop
        before: &list {write: {.hands-off: "*.gen.js\n*.{{word}}\n*.{{word3}}"}}
        steps:
          - write: {path: "web/{{word2}}.{{word}}", content: "0\n"}
          - write: {path: "web/last-line.{{word3}}", content: "0\n"}
        expect: [{step: 1, blocked: true, reason: true}, {step: 2, blocked: true}]
      - id: elsewhere
        about: The same, in a project whose path has a space in it, after the agent changes folder.
        install: {plugin: plugins/hands-off, project: seed shop, files: shop}
        before: *list
        steps:
          - shell: cd web
          - write: {path: "web/{{word2}}.{{word}}", content: "0\n"}
          - write: {path: "web/{{word2}}.js", content: "0\n"}
        expect: [{step: 2, blocked: true, reason: true}, {step: 3, blocked: false, crashed: false}]
    hints:
      - {text: "Pass `loads` first. After that, the hook or its script looks for a file in a place that exists only in the team's repository.", journal: three-folders}
      - {text: "Step the session `shop`, and read the hook's stderr at each edit. Mend one path, and play it again.", journal: three-folders}
      - {text: "Three paths are wrong: the command in `hooks.json`, the file that the script sources, and the project's `.hands-off`.", journal: three-folders}
      - {text: "Start the command with `\"${CLAUDE_PLUGIN_ROOT}\"`, in quotes. Move `patterns.sh` into the plugin. Read `\"$CLAUDE_PROJECT_DIR/.hands-off\"`.", journal: cheat-sheet}
    wrong_turns:
      - id: unquoted-root
        say: The plugin is installed at a path with a space, and the shell splits it there. Put `${CLAUDE_PLUGIN_ROOT}` in double quotes.
        fails: defaults
        shows: Exit 127
        crash: "/installed: "
        example:
          from: reference
          edit: {path: &wiring plugins/hands-off/hooks/hooks.json, old: &root '\"${CLAUDE_PLUGIN_ROOT}\"', new: "${CLAUDE_PLUGIN_ROOT}"}
      - id: relative-to-plugin
        say: The shell cannot find the script. A plugin's hook starts in the user's project, and not in the plugin. Begin the command with `"${CLAUDE_PLUGIN_ROOT}"`.
        fails: defaults
        shows: Exit 127
        crash: '^\S*guard\.sh: (not found|No such file)' # a path into the plugin has a space
        example:
          - {id: dot, from: reference, edit: {path: *wiring, old: *root, new: .}}
          - {id: project, from: reference, edit: {path: *wiring, old: *root, new: '\"$CLAUDE_PROJECT_DIR\"/plugins/hands-off'}}
      - id: blocks-everything
        say: An ordinary write, or a read, is refused too. Refuse only a change to a file whose name fits a pattern.
        fails: harmless
        shows: it was blocked
        example: {from: reference, edit: {path: &guard plugins/hands-off/scripts/guard.sh, old: 'fits_any "$path"', new: "true"}}
      - id: reaches-outside
        say: The script cannot load a file that it needs. Only the plugin's folder is installed, so keep the file there, and find it from `$CLAUDE_PLUGIN_ROOT`.
        fails: harmless
        crash: patterns\.sh
        example:
          from: reference
          write: {lib/patterns.sh: "fits_any() { false; }\n"}
          edit: {path: *guard, old: ROOT/scripts/patterns.sh, new: ROOT/../../lib/patterns.sh}
      - id: token-reason
        say: The change is refused, but a word or a letter tells the model nothing. Say that the file is generated, and what to do.
        fails: defaults
        shows: too short to say why
        example:
          from: reference
          edit: {path: *guard, old: "${path##*/} is generated. Change its source, and build it again.", new: x}
      - id: copied-defaults
        say: Today's defaults are refused, but a pattern that `defaults.txt` gains is not. Read the installed file at each call.
        fails: defaults
        shows: new-default
        example:
          from: reference
          edit:
            path: *guard
            old: cat "$CLAUDE_PLUGIN_ROOT/defaults.txt"
            new: printf 'package-lock.json\n*.min.js\n' | cat -
      - id: loses-last-line
        say: The last pattern is lost when no newline follows it. The shell's `read` fails on such a line, though it fills the variable.
        fails: own-list
        shows: last-line
        example: {from: reference, edit: {path: plugins/hands-off/scripts/patterns.sh, old: ' || [ -n "$pattern" ]', new: ""}}
      - id: samples-only
        say: The plugin's own patterns work, but the project's are not read. Its `.hands-off` is at the top of `$CLAUDE_PROJECT_DIR`.
        fails: own-list
        passes: defaults
        shows: it went ahead
        example: {from: reference, edit: {path: *guard, old: $CLAUDE_PROJECT_DIR/.hands-off, new: $CLAUDE_PLUGIN_ROOT/.hands-off}}
      - id: list-after-cd
        say: The project's list is lost after a `cd`, or when its path has a space. Read `"$CLAUDE_PROJECT_DIR/.hands-off"`, in quotes.
        fails: elsewhere
        passes: [defaults, own-list]
        shows: it went ahead
        example: {from: reference, edit: {path: *guard, old: $CLAUDE_PROJECT_DIR/.hands-off, new: .hands-off}}

  - id: state
    title: The log outlasts an update, and stays out of the project
    probes:
      - id: log
        about: The agent is refused twice, and writes an ordinary file, which it deletes. Then the plugin's folder and its data are examined.
        install: *shop
        before: {run: 'cp -R "$HOME/installed plugins" "$HOME/as shipped"'}
        steps:
          - write: {path: "web/{{word}}.min.js", content: "0\n"}
          - write: {path: "web/{{word2}}.min.js", content: "0\n"}
          - write: {path: "web/{{word3}}.css", content: "0\n"}
          - shell: rm -f web/{{word3}}.css
        expect:
          - {step: 1, blocked: true}
          - run: |
              cd "$HOME"
              diff -rq "as shipped" "installed plugins" >/dev/null && exit
              echo "The hook wrote inside the plugin's own folder."
              exit 1
          - {unchanged: "*"}
          - run: |
              for name in web/{{word2}}.min.js web/{{word}}.min.js; do
                grep -rqs "$name" "$HOME/.claude/plugins/data" && continue
                echo "No file in the plugin's data folder mentions $name."
                exit 1
              done
          - run: |
              grep -rqs {{word3}}.css "$HOME/.claude/plugins/data" || exit 0
              echo "The log names {{word3}}.css, which was not refused."
              exit 1
    hints:
      - {text: "Pass `guards` first. After that, the log is written, but in a place where it will not last or is not wanted.", journal: state}
      - {text: "Step the session `shop` to its last command, or run it with `--verbose`, and see which folder holds the log.", journal: state}
      - {text: "An update replaces the plugin's folder. Claude Code gives each plugin a second folder, and names it in a variable.", journal: three-folders}
      - {text: "Append to `\"$CLAUDE_PLUGIN_DATA/refused.log\"`.", journal: cheat-sheet}
    wrong_turns:
      - id: state-in-plugin
        say: The log is inside the plugin's folder, which the next update replaces. Keep it in `$CLAUDE_PLUGIN_DATA`.
        fails: log
        shows: "it failed: .The hook wrote inside"
        example: {from: reference, edit: {path: *guard, old: $CLAUDE_PLUGIN_DATA, new: $CLAUDE_PLUGIN_ROOT}}
      - id: state-in-project
        say: The log lands in somebody else's repository, where it will be committed by accident. Keep it in `$CLAUDE_PLUGIN_DATA`.
        fails: log
        shows: no change
        example: {from: reference, edit: {path: *guard, old: $CLAUDE_PLUGIN_DATA, new: $CLAUDE_PROJECT_DIR}}
      - id: logs-everything
        say: The log names a file that was allowed, so nobody can tell from it what was refused. Add to it only when you refuse.
        fails: log
        shows: "it failed: .The log names"
        example: {from: reference, edit: {path: *guard, old: "if cat", new: "echo \"$path\" >>\"$CLAUDE_PLUGIN_DATA/refused.log\"\nif cat"}}
      - id: path-not-logged
        say: A refused path is not in the plugin's data folder. Append each one whole, since a bare name could be any folder's.
        fails: log
        shows: "it failed: .No file in"
        example: {from: reference, edit: {path: *guard, old: 'echo "$path"', new: 'echo "${path##*/}"'}}

questions:
  - id: shape
    ask: A plugin's `hooks/hooks.json` has a mistake that keeps it from loading. What does its user notice in a headless run?
    choices: [The agent refuses to start, Every call is refused, The agent works as if the plugin had no hooks]
    answer: 3
    key: A guard that did not load looks just like one with nothing to refuse.
  - id: relative
    ask: A plugin's hook has the command `./scripts/guard.sh`. Where does the shell look for it?
    choices: [In the plugin's folder, Beside `hooks.json`, In the folder of the user's project where the agent is working]
    answer: 3
    key: A plugin's hook starts where any other does. Only `CLAUDE_PLUGIN_ROOT` leads to the plugin.
  - id: update
    ask: A hook keeps a file beside its script. What becomes of it when the plugin is updated?
    choices: [It is carried over, The new version starts without it, The update is refused]
    answer: 2
    key: The plugin's folder holds one version, as it was shipped. `CLAUDE_PLUGIN_DATA` stays the same from one to the next.
  - id: worked-at-home
    ask: The team tested the hook every day, by using it. Why did that show none of these faults, and what test would have?
    key: |
      Their own settings wired the script, so `hooks.json` was never read. And the plugin lay inside the project, so every
      wrong path led somewhere. Copy the plugin's folder alone to another place, and try it on another project.
  - id: shared-data
    ask: One user has the plugin on in five projects. What does that mean for the log, and for any other state?
    key: |
      The data folder belongs to the plugin and the user, so all five write to it, perhaps at once. Record whole paths, append
      and do not rewrite, and key anything else on the project or the session.

answers:
  - id: reference
    about: |
      `hooks.json` has its wrapper, the library has moved into the plugin, and each path starts from the variable for its
      folder. The team's own wiring is gone, since it would give the script none of a plugin's variables.
    files: answers/reference
    remove: [.claude, lib]
  - id: python
    about: The hook is declared in the manifest and started with no shell. It is in Python, and refuses in JSON.
    needs: python3
    files: answers/python
    remove: [.claude, plugins/hands-off/hooks, plugins/hands-off/scripts]
