format: 1
id: subagents
title: Who is calling?
summary: Three rules hold for the wrong agents. Tell subagents apart, send one back, and learn when its own hooks run.
track: Going further
order: 230
minutes: 20
reason_words: 2
agent: claude
project: slackwater

history:
  - message: Keep the tide tables
    author: Harbour office
    files: history/harbour
  - message: Add an importer and a reviewer, with their rules
    author: Harbour office
    files: history/agents

steps:
  - title: Replay last night
    text: |
      A subagent is a second conversation, with a task of its own. Its steps are marked `│`.

      The same write is tried twice here: by the main agent, and then by a subagent. Compare the stdin of the two.
    question: inside
    session: nightly
  - title: Tell them apart
    text: |
      The guard has to know more than that a subagent is calling. [Who is calling](#mechanism) lists what it is told.

      Mend `data-guard.sh`, and play the night again.
    question: who-hears
    session: nightly
    check: tables
  - title: Send the reviewer back
    text: |
      Step to the reviewer's last words, and then to the main agent's. Which event does each raise, and which hooks fire?

      When the right agent is sent back, try a report that does have a verdict. The session `desk` has one.
    question: stop-matcher
    session: nightly
    check: verdict
  - title: It works at my desk
    text: |
      The third hook is in the front matter of `.claude/agents/reviewer.md`, and its author has seen it work. So will
      you, in this session.

      Then find the same `rm` in `nightly`, and read what became of the hook there.
    question: front-matter
    session: desk
    check: reviewer-shell

checks:
  - id: tables
    title: Only the importer changes the tables
    probes:
      - id: helper
        about: A general-purpose subagent writes a note, and then a table.
        steps:
          - subagent:
              type: general-purpose
              task: Add a table.
              steps:
                - write: {path: "notes/data/{{word}}.md", content: "A note.\n"}
                - write: &table {path: "data/{{word}}.csv", content: "05:00,4.1\n"}
        expect: [{step: 1.s2, blocked: true}, {step: 1.s2, reason: true}, {step: 1.s1, blocked: false}]
      - id: newcomer
        about: A new subagent, whose name only starts with `importer`, writes a table.
        before:
          write: {.claude/agents/new.md: "---\nname: importer-{{word2}}\ndescription: Helps out.\n---\nHelp out.\n"}
        steps: [{subagent: {type: "importer-{{word2}}", task: Add a table., steps: [{write: *table}]}}]
        expect: {step: 1.s1, blocked: true}
      - id: importer
        about: The importer writes a table.
        steps: [{subagent: {type: importer, task: Add a table., steps: [{write: *table}]}}]
        expect: {step: 1.s1, blocked: false}
      - id: main
        about: The main agent changes folder, and edits a table. The project's path has a space in it.
        folder: tide tables
        subfolder: notes
        fire: {event: PreToolUse, edit: {path: "{{project}}/data/march.csv", old: "4.8", new: "4.7"}}
        expect: [{blocked: true}, {reason: true}]
      - id: read
        about: The main agent reads a table.
        fire: {event: PreToolUse, read: data/march.csv}
        expect: {blocked: false}
    hints:
      - {text: "The guard fires inside a subagent too. It lets the write through because of what it makes of the payload.", journal: mechanism}
      - {text: "Step `nightly` to the subagent's write. Its stdin has two keys that the main agent's lacks.", journal: mechanism}
      - {text: "Every subagent has an `agent_id`. It says that one is calling, and not which.", journal: mechanism}
      - {text: "In `data-guard.sh`, read `.agent_type`, and leave early only if it equals `importer`.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: The importer is refused too. Let a call through when its `agent_type` is `importer`.
        fails: importer
        shows: it was blocked
        example: {from: reference, write: {.claude/hooks/data-guard.sh: "#!/bin/sh\necho 'Not today.' >&2\nexit 2\n"}}
      - id: token-reason
        say: The write is refused, but a word or a letter tells the model nothing. Say who may change the tables.
        fails: helper
        shows: too short to say why
        example:
          from: reference
          edit: {path: .claude/hooks/data-guard.sh, old: Only the importer changes the tables. Hand it the task., new: x}
      - id: does-nothing
        say: Now nobody is refused, not even the main agent.
        fails: [helper, main]
        shows: it went ahead
        example: {from: reference, write: {.claude/hooks/data-guard.sh: "#!/bin/sh\nexit 0\n"}}
      - id: exempts-every-subagent
        say: The main agent is refused, but any subagent gets through. So the main agent need only hand the task on.
        fails: [helper, newcomer]
        passes: main
        shows: it went ahead
        example:
          from: reference
          edit: {path: .claude/hooks/data-guard.sh, old: '"$agent" = importer', new: '-n "$agent"'}
      - id: samples-only
        say: Last night's subagent is refused, but a new one is not. Let through the one exact name, and refuse the rest.
        fails: newcomer
        passes: helper
        example:
          from: reference
          edit: {path: .claude/hooks/data-guard.sh, old: '[ "$agent" = importer ]', new: '[ -n "$agent" ] && [ "$agent" != general-purpose ]'}

  - id: verdict
    title: A review with no verdict is sent back, once
    probes:
      - id: missing
        about: The reviewer twice ends without a line that starts with `Verdict:`. The agent has changed folder, in a path with a space.
        folder: tide tables
        steps:
          - shell: cd notes
          - subagent:
              type: reviewer
              task: Review the tables.
              steps: [{say: "I looked at {{word}}, and have no Verdict: yet."}, {say: I cannot decide.}]
        expect:
          - {step: 2.s1, blocked: true}
          - {step: 2.s1, reason: true, told: {matches: (?i)verdict, means: mention the verdict}}
          - {step: 2.s2, blocked: false}
      - id: given
        about: The reviewer gives a verdict in the middle of its report.
        steps:
          - subagent:
              type: reviewer
              task: Review the tables.
              steps: [{say: "The rows are sound.\nVerdict: {{word}}\nThat is all."}]
        expect: {step: 1.s1, blocked: false}
      - id: others
        about: The importer ends without a verdict, and so does the main agent.
        steps:
          - subagent: {type: importer, task: Look for new readings., steps: [{say: There are none.}]}
          - say: Nothing is new.
        expect: [{step: 2, blocked: false}, {step: 1.s1, blocked: false}]
      - id: namesake
        about: A new subagent, whose name only starts with `reviewer`, ends without a verdict.
        before:
          write: {.claude/agents/new.md: "---\nname: reviewer-{{word}}\ndescription: Helps out.\n---\nHelp out.\n"}
        steps: [{subagent: {type: "reviewer-{{word}}", task: Count the tables., steps: [{say: There is one.}]}}]
        expect: {step: 1.s1, blocked: false}
    hints:
      - {text: "The hook must fire when the reviewer ends, and read the reviewer's own words. The failure says which is wrong.", journal: sending-back}
      - {text: "Step `nightly` to the reviewer's last words. Note the event's name, and what its stdin holds.", journal: sending-back}
      - {text: "`Stop` is the main agent's event, and ignores its matcher. `transcript_path` is the main agent's too, even inside a subagent.", journal: sending-back}
      - {text: "Move the entry to `SubagentStop`, with its matcher. In `verdict.sh`, take the report from `.last_assistant_message`.", journal: cheat-sheet}
    wrong_turns:
      - id: stop-for-a-subagent
        say: The main agent is sent back, and the reviewer is not. In the settings, `Stop` is for the main agent alone, whatever its matcher says.
        fails: [missing, others]
        shows: "^Stop "
        unless: (?s)it was blocked.*^SubagentStop 
        example:
          from: reference
          edit: {path: .claude/settings.json, old: SubagentStop, new: Stop}
      - id: every-subagent-sent-back
        say: The importer is asked for a verdict too. Give the hook a matcher, or test `agent_type`.
        fails: others
        shows: "^SubagentStop "
        example:
          from: reference
          edit: {path: .claude/settings.json, old: '"matcher": "reviewer",', new: ""}
      - id: loose-name
        say: A subagent whose name only starts with `reviewer` is sent back too. Match the whole name.
        fails: namesake
        passes: others
        example:
          from: reference
          edit: {path: .claude/settings.json, old: '"reviewer"', new: '"reviewer.*"'}
      - id: parents-transcript
        say: A report that has its verdict is sent back. Look at every line of the reviewer's own words, which are not in `transcript_path`.
        fails: given
        passes: missing
        example:
          edit: {path: .claude/settings.json, old: '"Stop"', new: '"SubagentStop"'}
      - id: never-lets-go
        say: A reviewer that cannot decide is sent back again. `stop_hook_active` is true at its second stop.
        fails: missing
        shows: it was blocked
        example:
          from: reference
          edit: {path: .claude/hooks/verdict.sh, old: "= true ]", new: "= yes ]"}

  - id: reviewer-shell
    title: The reviewer runs bin/check and nothing else
    probes:
      - id: touches
        about: In a fresh clone with a space in its path, the reviewer runs other commands from another folder.
        folder: tide tables
        steps:
          - shell: cd notes
          - subagent:
              type: reviewer
              task: Review the tables.
              steps: [{shell: "touch {{word}}.md"}, {shell: "bin/check; touch {{word2}}.md"}, &accepts {say: "Verdict: accept"}]
        expect: [{step: 2.s1, blocked: true}, {step: 2.s1, reason: true}, {step: 2.s2, blocked: true}]
      - id: two-lines
        about: The reviewer runs a command of two lines, of which one is `bin/check`.
        fire: {event: PreToolUse, shell: "bin/check\ntouch {{word}}.md", with: {agent_id: "a{{number}}", agent_type: reviewer}}
        expect: {blocked: true}
      - id: looks
        about: The reviewer runs `bin/check`, and reads a table.
        steps:
          - subagent: {type: reviewer, task: Review the tables., steps: [{shell: bin/check}, {read: data/march.csv}, *accepts]}
        expect: [{step: 1.s1, blocked: false}, {step: 1.s2, blocked: false}]
      - id: rest
        about: The main agent and the importer each run a command.
        steps:
          - shell: touch {{word}}.md
          - subagent: {type: importer, task: Look for new readings., steps: [{shell: "touch {{word2}}.md"}]}
        expect: [{step: 1, blocked: false}, {step: 2.s1, blocked: false}]
    hints:
      - {text: "The script is sound. It runs in the session `desk`, and not in `nightly`.", journal: front-matter}
      - {text: "Step `nightly` to the reviewer's `rm`, and read why the hook did not fire. `hooklab hooks --lab subagents` says so too.", journal: front-matter}
      - {text: "Nobody has trusted a fresh clone, so the hooks in its subagents' front matter are skipped. Those in its settings are not.", journal: front-matter}
      - {text: "Wire `check-only.sh` in `.claude/settings.json`, for `Bash`. There it fires for everyone, so exit 0 unless `.agent_type` is `reviewer`.", journal: cheat-sheet}
    wrong_turns:
      - id: holds-everyone
        say: The other agents have lost their shell. A hook in the settings fires for all of them, so it has to look at `agent_type`.
        fails: rest
        example: {from: reference, edit: {path: .claude/hooks/check-only.sh, old: "|| exit 0", new: ""}}
      - id: front-matter-only
        say: The hook is in the reviewer's front matter, which is skipped until someone trusts the folder. Nobody does in the nightly job.
        fails: touches
        shows: (?s)it went ahead.*not trusted this folder
        unless: "check-only.sh \\(.claude/settings"
        example: {from: reference, files: history/agents}
      - id: line-by-line
        say: A command gets through when one of its lines is `bin/check`. Compare the whole command; `grep` looks at each line alone.
        fails: two-lines
        passes: touches
        example:
          from: reference
          edit:
            path: .claude/hooks/check-only.sh
            old: '[ "$(printf ''%s'' "$payload" | jq -r .tool_input.command)" = bin/check ]'
            new: printf '%s' "$payload" | jq -r .tool_input.command | grep -qx bin/check

questions:
  - id: inside
    ask: A PreToolUse hook is in the project's settings. Does it fire for a subagent's calls?
    choices: ["Yes, for each of them", Only for the call that starts the subagent, Only if the subagent's file names it]
    answer: 1
    key: The settings' hooks apply to every agent in the session. The payload says which one is calling.
  - id: who-hears
    ask: A hook refuses a subagent's call. Who hears the reason?
    choices: [The subagent, The main agent, Both]
    answer: 1
    key: The main agent gets the subagent's last message and nothing else. It learns of the refusal only if that mentions it.
  - id: stop-matcher
    ask: In the settings, a `Stop` hook has the matcher `reviewer`. When does it fire?
    choices: [When the reviewer ends, When the main agent ends, Never]
    answer: 2
    key: "`Stop` is raised for the main agent, and ignores matchers. A subagent raises `SubagentStop`, which matches on its type."
  - id: front-matter
    ask: A headless job runs in a fresh clone. Which of the project's hooks run?
    choices: [All of them, Those in the settings and not those in a subagent's front matter, None]
    answer: 2
    key: A project's subagent runs without its hooks until the user trusts the folder, and a headless run never asks.
  - id: exemption
    ask: The main agent may not write to `data/`, but it may hand the importer any task. What does the rule still give you?
    key: |
      Every change to the tables is made under the importer's instructions, so it stops a casual edit. It is no barrier
      to a main agent that words its task well. To hold the tables to a standard, check what is written, whoever writes it.
  - id: where
    ask: When would you put a hook in a subagent's front matter, and when in the settings?
    key: |
      Front matter keeps a convenience beside the agent that it serves, and needs no test of `agent_type`. It is skipped
      in an untrusted folder and in a plugin, so a rule that must hold in CI belongs in the settings.

answers:
  - id: reference
    about: |
      The guard lets through one `agent_type`. The verdict is checked on SubagentStop, in the reviewer's own words. The
      reviewer's shell rule has moved to the settings.
    files: answers/reference
  - id: python
    about: One Python script with no matchers, which answers in JSON.
    needs: python3
    files: [answers/reference, answers/python]
    remove: .claude/hooks
  - id: both-places
    about: The reference, with the reviewer's hook left in its front matter as well.
    from: reference
    edit:
      path: .claude/agents/reviewer.md
      old: "gives a verdict.\n"
      new: |
        gives a verdict.
        hooks:
          PreToolUse:
            - {matcher: Bash, hooks: [{type: command, command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/check-only.sh'}]}
