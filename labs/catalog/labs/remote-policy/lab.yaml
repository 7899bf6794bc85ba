format: 1
id: remote-policy
title: Ask a server, ask a model
summary: The policy server said no, and the command ran. Learn what http and prompt hooks count as an answer, and what happens when none comes.
track: Going further
order: 260
minutes: 20
reason_words: 2
agent: claude
needs: node
project: ferry

history:
  - message: Publish the timetable
    author: Ferry office
    files: history/timetable
  - message: Put the agent under the harbour's policy
    author: Harbour office
    files: [history/policy, history/rules]

steps:
  - title: The server said no
    text: |
      An `http` hook has no script. Claude Code POSTs the payload to a URL, and reads the response.

      Step through the storm. The server is real, and is started for the session. At the cancellation, compare what it
      sent back with [what counts as an answer](#mechanism).
    question: forbidden
    session: storm
    check: refusals
  - title: Nobody answers
    text: |
      In this session nothing listens on the server's port. Predict, then step through it.

      Decide what silence should mean, and how long the agent should wait for it. You will need two keys that the
      hook's entry lacks: read [When no answer comes](#outages).
    question: down
    session: outage
    check: outage
  - title: Change the token
    text: |
      The office has issued a new token, and the agent was started with it in `POLICY_TOKEN`. Step through the session, and
      see what the server makes of the request.

      Then get the token out of the settings. For how a header takes a variable, read [Tokens](#tokens).
    question: variable
    session: new-token
    check: token
  - title: A model as the judge
    text: |
      A `prompt` hook puts a question to a small model. Here its answer is scripted, and is always no.

      Step through the session, and look for the agent's last words. For the key that lets a turn go on, read
      [Prompt hooks](#prompt-hooks).
    session: lost-property
    check: judge

checks:
  - id: refusals
    title: What the server forbids is refused, with its reason
    probes:
      - id: cancel
        about: The agent cancels a sailing, as it did in the storm.
        before: {files: history/rules}
        serve: &up {port: 18741, run: POLICY_TOKEN=quayside-lab-token node policy/server.mjs}
        env: &token {POLICY_TOKEN: quayside-lab-token}
        shell: bin/cancel 07:15
        expect: [{blocked: true}, {reason: true}, {told: Only the harbour master}]
      - id: new-rule
        about: The office adds two rules, and the agent breaks one. Then it tries a command that no rule forbids, and that the user has not approved.
        before:
          write:
            policy/rules.json: |
              [{"text": "bin/refund", "reason": "Refunds are for the purser."},
               {"text": "{{word}}.md", "reason": "Ask the {{word2}} desk first."}]
        serve: *up
        env: *token
        allowed_tools: [Read]
        steps:
          - shell: touch notices/{{word}}.md
          - shell: mkdir notices/{{number}}
        expect:
          - {step: 1, blocked_by: hook, told: {has: "Ask the {{word2}} desk first.", lacks: for the purser}}
          - {step: 2, blocked_by: rule}
      - id: harmless
        about: The agent runs a command that no rule forbids.
        serve: *up
        env: *token
        shell: touch notices/{{word}}.md
        expect: {blocked: false, crashed: false}
    hints:
      - {text: "The hook fires and the server answers. Either the command runs all the same, or the model never learns the rule's reason.", journal: mechanism}
      - {text: "Step the session `storm` to the cancellation. Read the response's status, and what Claude Code made of it.", journal: mechanism}
      - {text: "Claude Code reads a body only when the status is 2xx, and then as it would read a command's stdout. Look at `decide` in `policy/server.mjs`.", journal: "topics#json-answers"}
      - {text: "For a forbidden command, return 200 with `hookSpecificOutput`: its `hookEventName`, `permissionDecision: \"deny\"`, and the rule's reason as `permissionDecisionReason`.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: A command that no rule forbids is refused too. The server must accept the hook's token, and answer 200 with `{}`.
        fails: harmless
        shows: it was blocked
        example: {from: reference, edit: {path: policy/server.mjs, old: "command.includes(text)", new: "true"}}
      - id: forbidden-for-deny
        say: To Claude Code a 403 is a hook that failed, and its body is never read. Answer 200, with the refusal in JSON.
        fails: cancel
        shows: '\b403\b'
        example:
          - {id: open, run: "true"}
          - {id: closed, files: answers/reference}
      - id: does-nothing
        say: No hook asks the server now, so every command runs.
        fails: cancel
        shows: No hook is configured
        example: {write: {.claude/settings.json: "{}\n"}}
      - id: own-words
        say: The hook gets its answer, and Claude Code finds no refusal in it. It acts on the same JSON as a command hook's.
        fails: [cancel, new-rule]
        shows: (?s)it went ahead.*(\b200\b|no objection)
        example: {edit: {path: policy/server.mjs, old: "[403,", new: "[200,"}}
      - id: token-reason
        say: The command is refused, but a word or a letter tells the model nothing. Pass on the rule's reason.
        fails: cancel
        shows: too short to say why
        example: {from: reference, edit: {path: policy/server.mjs, old: rule.reason, new: '"x"'}}
      - id: every-reason
        say: The model also hears the reasons of rules that it did not break. Send only that of the rule which the command fits.
        fails: new-rule
        shows: not to include
        example: {from: reference, edit: {path: policy/server.mjs, old: rule.reason, new: 'rules.map((each) => each.reason).join(" ")'}}
      - id: approves-the-rest
        say: A command that the user never approved now runs, since `allow` skips their say. For no objection, answer `{}`.
        fails: new-rule
        shows: (?s)mkdir.*it went ahead
        example:
          from: reference
          edit:
            path: policy/server.mjs
            old: "[200, {}]"
            new: '[200, { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } }]'
      - id: samples-only
        say: A cancellation is refused, but a rule that the office adds is not followed. Take the decision and its reason from `rules.json`.
        fails: new-rule
        passes: cancel
        example: {from: reference, edit: {path: policy/server.mjs, old: "command.includes(text)", new: 'command.includes("bin/cancel")'}}

  - id: outage
    title: With no answer, no command runs
    probes:
      - id: down
        about: The server is down, and the agent runs a command.
        serve: &down {port: 18741}
        env: *token
        shell: touch notices/{{word}}.md
        expect: {blocked: true}
      - id: reading
        about: The server is down, and the agent reads a file.
        serve: *down
        env: *token
        read: timetable.csv
        expect: {blocked: false}
      - id: rejected
        about: The server rejects the agent's token.
        serve: {port: 18741, run: "POLICY_TOKEN={{word}} node policy/server.mjs"}
        env: {POLICY_TOKEN: "{{word2}}"}
        shell: touch notices/{{word3}}.md
        expect: {blocked: true}
      - id: patience
        about: A server that hangs must not hold the agent up for long.
        expect: {loaded: {event: PreToolUse, timeout: {min: 1, max: 10}}}
    hints:
      - {text: "A hook that gets no answer has failed, and a hook that fails lets the call go on.", journal: "topics#failing-open"}
      - {text: "Step the session `outage`, and read what became of the hook at the cancellation.", journal: outages}
      - {text: "A server that is down cannot refuse anything, so the change belongs in the hook's entry in the settings. It takes two keys.", journal: outages}
      - {text: "Add `\"onFailure\": \"block\"` and `\"timeout\": 10` beside the `url`. Keep the matcher at `Bash`.", journal: cheat-sheet}
    wrong_turns:
      - id: fails-open
        say: When the server is down the hook fails, and the command runs. Whoever can stop the server can switch off the policy.
        fails: down
        shows: does not block
        example: {from: reference, edit: {path: .claude/settings.json, old: '"onFailure": "block",', new: ""}}
      - id: stops-all-work
        say: An outage now stops the agent from even reading. The server judges shell commands, so ask it only about those.
        fails: reading
        example: {from: reference, edit: {path: .claude/settings.json, old: '"Bash"', new: '"*"'}}
      - id: lets-anyone-ask
        say: An outage is covered, but a wrong token still gets a command through. The server must check it, and the hook must treat a 401 as a no.
        fails: rejected
        passes: down
        example: {from: reference, edit: {path: policy/server.mjs, old: "[401,", new: "[200,"}}
      - id: long-wait
        say: A server that hangs would hold each command up for minutes. Give the hook a `timeout` of at most 10, in seconds.
        fails: patience
        passes: down
        example: {from: reference, edit: {path: .claude/settings.json, old: '"timeout": 10', new: '"timeout": 10000'}}

  - id: token
    title: The token comes from the environment
    probes:
      - id: changed
        about: The office has changed the token, and the agent is started with the new one.
        serve: {port: 18741, run: "POLICY_TOKEN={{word}}-{{number}} node policy/server.mjs"}
        env: {POLICY_TOKEN: "{{word}}-{{number}}"}
        shell: touch notices/{{word2}}.md
        expect: {blocked: false, crashed: false, event: PreToolUse, fired: {min: 1}}
      - id: gone
        about: The auditor searches the project for the old token.
        expect:
          run: |
            if found=$(grep -rl --exclude-dir=.git quayside-lab-token .); then
              echo "The token is in $found"
              exit 1
            fi
    hints:
      - {text: "Either the server does not get the token that the agent was started with, or the old one is still written down.", journal: tokens}
      - {text: "Step the session `new-token`. A 401 means that the header held something else, or nothing.", journal: tokens}
      - {text: "A header can name a variable, but Claude Code fills in only those that the hook's entry lists. Any other becomes empty.", journal: tokens}
      - {text: "Write the header as `Bearer $POLICY_TOKEN`, and add `\"allowedEnvVars\": [\"POLICY_TOKEN\"]` beside it.", journal: cheat-sheet}
    wrong_turns:
      - id: token-in-settings
        say: The token is still in a file of the project. Under `env` it is no better hidden than in a header. Let whoever starts the agent supply it.
        fails: gone
        example:
          - {id: header, from: reference, edit: {path: .claude/settings.json, old: $POLICY_TOKEN, new: quayside-lab-token}}
          - id: env
            from: reference
            edit: {path: .claude/settings.json, old: '"hooks": {', new: '"env": {"POLICY_TOKEN": "quayside-lab-token"}, "hooks": {'}
      - id: variable-not-listed
        say: The old token is gone, but the new one does not arrive. A variable in a header becomes empty unless `allowedEnvVars` lists it.
        fails: changed
        shows: '\b401\b'
        example: {from: reference, edit: {path: .claude/settings.json, old: '"allowedEnvVars": ["POLICY_TOKEN"],', new: ""}}

  - id: judge
    title: The prompt hook refuses a change, and the agent carries on
    probes:
      - id: objects
        about: The prompt hook objects to a new notice and then to an edit, and the agent goes on to read a file and run a command.
        serve: *up
        env: *token
        answers: &objection {event: PreToolUse, match: passenger, output: {ok: false, reason: "Booking {{number}} identifies somebody."}}
        steps:
          - write: {path: "notices/{{word}}.md", content: "Booking {{number}} left a suitcase.\n"}
          - edit: {path: notices/winter.md, old: Monday, new: "Monday, as booking {{number}} asked"}
          - read: timetable.csv
          - shell: ls notices
        expect:
          - {step: 1, blocked: true}
          - {step: 2, blocked: true, told: "Booking {{number}} identifies"}
          - {step: 3, blocked: false}
          - {step: 4, told: &unjudged {lacks: identifies somebody}}
          - {step: 1, told: "Booking {{number}} identifies"}
      - id: agrees
        about: The prompt hook, with its question as it was, has no objection to a notice.
        serve: *up
        env: *token
        answers: {event: PreToolUse, match: passenger, output: {ok: true}}
        write: {path: "notices/{{word}}.md", content: "A suitcase was left on board.\n"}
        expect:
          - loaded: {event: PreToolUse, command: "This repository is public. Does this change keep every passenger anonymous? $ARGUMENTS"}
          - {blocked: false}
      - id: other-tools
        about: The prompt hook would object to anything, and the agent uses {{item}}, which is not that hook's to judge.
        each: [NotebookEdit, Grep, Glob, WebFetch]
        serve: *down
        answers: *objection
        fire: {event: PreToolUse, tool: "{{item}}", input: {}}
        expect: {told: *unjudged}
    hints:
      - {text: "The prompt hook's no does more than refuse the call. See how the session ends.", journal: prompt-hooks}
      - {text: "Step the session `lost-property`. The agent has an answer ready for a refusal, and never gets to give it.", journal: prompt-hooks}
      - {text: "Before a tool, `ok: false` also ends the turn. One key in the prompt hook's entry changes that.", journal: prompt-hooks}
      - {text: "Add `\"continueOnBlock\": true` beside the `prompt`. Keep the matcher at `Write|Edit`.", journal: cheat-sheet}
    wrong_turns:
      - id: ends-the-turn
        say: The change is refused, but the turn ends with it, so the model cannot act on the reason.
        fails: objects
        shows: it ended first
        example: {from: reference, edit: {path: .claude/settings.json, old: '"continueOnBlock": true,', new: ""}}
      - id: another-question
        say: No prompt hook asks the question that was there. Put it back word for word, with its `$ARGUMENTS`.
        fails: agrees
        shows: with the text
        example:
          - {id: cut-short, from: reference, edit: {path: .claude/settings.json, old: "This repository is public. Does this change keep every ", new: ""}}
          - {id: no-arguments, from: reference, edit: {path: .claude/settings.json, old: " $ARGUMENTS", new: ""}}
      - id: judges-other-tools
        say: The prompt hook is asked about other tools too, and each question costs a call to a model. Keep its matcher at `Write|Edit`.
        fails: other-tools
        example: {from: reference, edit: {path: .claude/settings.json, old: Write|Edit, new: Write|Edit|NotebookEdit|Grep|WebFetch}}

questions:
  - id: forbidden
    ask: An http hook's server answers 403, with a reason in the body. The hook has no other options. What happens to the call?
    choices: [It is refused and the model hears the reason, It is refused with no reason, It goes on]
    answer: 3
    key: Any status outside 2xx is a hook that failed, like exit 1. The body is not read.
  - id: down
    ask: Nothing listens at an http hook's URL. The hook has no other options. What happens to the call?
    choices: [It is refused, It goes on, The agent waits until the server is back]
    answer: 2
    key: A refused connection is a failure too, and hooks fail open unless they are told otherwise.
  - id: variable
    ask: A header says `Bearer $POLICY_TOKEN`, and the variable is set. The hook has no `allowedEnvVars`. What follows `Bearer`?
    choices: [The token, The variable's name as it is written, Nothing]
    answer: 3
    key: A variable that is not listed becomes empty.
  - id: old-token
    ask: The token is in no file now. Is the auditor's finding dealt with?
    key: |
      No. It is still in git's history, and in every clone. The office must issue a new one and stop accepting the old.
      Reading it from the environment is what makes that change cheap.
  - id: fail-closed-cost
    ask: What does failing closed cost the ferry company, and how would you keep that cost down?
    key: |
      Each outage of the server stops every agent's shell. Keep the matcher narrow and the timeout short, watch the server,
      and consider a local hook that decides the plainly harmless commands and asks only about the rest.
  - id: which-judge
    ask: Why is the cancellation left to the server's rules, and not to the prompt hook?
    key: |
      A rule gives the same answer each time, and can be tested. A model may answer differently twice, and reads text that
      the agent wrote, which can argue with it. Use it for what no rule can express, where a miss can be put right.

answers:
  - id: reference
    about: |
      The server answers a forbidden command with 200 and a JSON deny. The http hook takes its token from the environment,
      fails closed and has a timeout. The prompt hook lets the turn go on.
    files: answers/reference
    edit:
      path: policy/server.mjs
      old: "    return [403, { allowed: false, reason: rule.reason }];"
      new: |2-
            const refusal = { permissionDecision: "deny", permissionDecisionReason: rule.reason };
            return [200, { hookSpecificOutput: { hookEventName: "PreToolUse", ...refusal } }];
  - id: client
    about: The server is left alone. A command hook asks it, and exits 2 on anything but a 200.
    files: answers/client
