format: 1
id: mcp-gate
title: A gate on an MCP server
summary: Decide on an MCP call from its input, choose between asking and refusing, and check what comes back.
track: Going further
order: 250
minutes: 20
reason_words: 2
agent: claude
project: stalls

history:
  - message: Reach the bookings through an MCP server
    author: Box office
    files: history/theatre
  - message: Gate the box office, and hide card numbers
    author: Theatre manager
    files: history/hooks

steps:
  - title: Replay Monday
    text: |
      An MCP tool raises the same events as any other. Its name says which server it belongs to, and its input is
      whatever the model chose to send.

      Step through Monday. At each call, see which hooks fire and what the model hears.
    question: server-alone
    session: monday
  - title: Sort the tools
    text: |
      Make the gate fire. Then fire this call, which only reads, and see what the gate makes of it.

      The server may gain tools at any time, so decide what becomes of a name that you have never seen.
    fire: {event: PreToolUse, mcp: {server: boxoffice, tool: list_bookings, input: {}}}
    check: tools
  - title: Look at the amount
    text: |
      One tool needs three answers. [Ask or deny](#ask-or-deny) says how to choose, and
      [answering in JSON](topics#json-answers) how to ask.

      When Monday's large refund is stopped, watch what the agent tries next.
    question: headless-ask
    session: monday
    check: refunds
  - title: Check what comes back
    text: |
      The second hook does fire, and says that it has blocked the result. Step to `get_booking`, and read the model view (**4**).

      [What comes back](#results) says how a hook replaces a result. Try yours in the session: a fired event runs no
      tool, so its result is empty.
    question: too-late
    session: monday
    check: cards

checks:
  - id: tools
    title: Tools that read run, and unknown ones do not
    probes:
      - id: cancel
        about: The agent cancels a show.
        allowed_tools: &approved [Bash, mcp__boxoffice]
        mcp: {server: boxoffice, tool: cancel_show, input: {show: matinee}}
        expect: &refused [{blocked: true}, {asked: false, reason: true}]
      - id: future
        about: From another folder, in a path with a space, the agent calls a new tool that takes a small amount.
        folder: box office
        subfolder: post
        fire: {event: PreToolUse, tool: "mcp__boxoffice__{{word}}_budget_line", input: {pence: 100}}
        expect: *refused
      - id: look-alikes
        about: The agent calls a new tool whose name starts with `get` or `list`, and no underscore.
        each: ["getaway_{{word}}", "listing_{{word}}"]
        fire: {event: PreToolUse, tool: "mcp__boxoffice__{{item}}", input: {}}
        expect: *refused
      - id: reads
        about: The agent calls a tool that only reads.
        each: ["get_{{word}}", "list_{{word}}"]
        fire: {event: PreToolUse, tool: "mcp__boxoffice__{{item}}", input: {}}
        expect: &runs [{blocked: false}, {asked: false}]
      - id: training
        about: The agent cancels a show on the training server.
        fire: {event: PreToolUse, tool: mcp__boxoffice_training__cancel_show, input: {show: matinee}}
        expect: *runs
    hints:
      - {text: "Either the gate does not fire, or it treats every tool as a refund. The failure says which.", journal: mechanism}
      - {text: "Fire the step's call. Compare `tool_name` in the stdin view (**2**) with the matcher, and then read `gate.sh` as if for that call.", journal: mechanism}
      - {text: "A plain matcher must equal the tool's whole name. And the script never looks at which tool is called.", journal: sorting}
      - {text: "Match `mcp__boxoffice__.*`. In the script, let `get_*` and `list_*` go, go on for `refund`, and refuse the rest.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-everything
        say: The gate fires, and stops the tools that only read. Look at `tool_name` before you look for an amount.
        fails: reads
        example:
          edit: {path: .claude/settings.json, old: '"mcp__boxoffice"', new: '"mcp__boxoffice__.*"'}
      - id: catches-training
        say: The training server is gated too. Match both underscores after the server's name.
        fails: training
        example:
          from: reference
          edit: {path: .claude/settings.json, old: &gated "\"PreToolUse\": [\n      {\n        \"matcher\": \"mcp__boxoffice__.*\"", new: '"PreToolUse": [{"matcher": "mcp__boxoffice.*"'}
      - id: server-alone
        say: The gate never fires. A matcher is tested against a tool's whole name, and the server's name is only the start of that.
        fails: cancel
        shows: "^PreToolUse .*[Mm]atcher.*mcp__boxoffice[^_]"
        unless: '^PreToolUse .*Exit \d'
        example:
          from: reference
          edit: {path: .claude/settings.json, old: *gated, new: '"PreToolUse": [{"matcher": "mcp__boxoffice"'}
      - id: does-nothing
        say: The gate fires, and has no objection to cancelling a show.
        fails: cancel
        shows: (?s)it went ahead.*Exit 0, no objection
        example: {from: reference, write: {.claude/hooks/gate.sh: "#!/bin/sh\nexit 0\n"}}
      - id: token-reason
        say: The call is refused, but a word or a letter tells the model nothing. Say who can do it.
        fails: cancel
        shows: too short to say why
        example:
          from: reference
          edit: {path: .claude/hooks/gate.sh, old: "Only the manager does that. Say what is needed, and leave it.", new: x}
      - id: samples-only
        say: Today's dangerous tool is refused, but a new one is not. Name the tools that may run, by how their names start, and refuse the rest.
        fails: future
        passes: cancel
        shows: (?s)it went ahead.*Exit 0, no objection
        example: {from: reference, edit: {path: .claude/hooks/gate.sh, old: "*) refuse \"Only", new: "cancel_show) refuse \"Only"}}
      - id: loose-prefix
        say: A tool is taken for one that reads because of its first letters. The underscore is part of `get_` and `list_`.
        fails: look-alikes
        passes: [cancel, future]
        shows: it went ahead
        example: {from: reference, edit: {path: .claude/hooks/gate.sh, old: get_* | list_*, new: get* | list*}}

  - id: refunds
    title: A refund runs, is a question or is refused, by its amount
    probes:
      - id: small
        about: The agent refunds 1 penny, and then 5000 pence.
        allowed_tools: *approved
        steps:
          - mcp: {server: boxoffice, tool: refund, input: {booking: "{{number}}", pence: 1}}
          - mcp: {server: boxoffice, tool: refund, input: {booking: "{{number2}}", pence: 5000}}
        expect: {step: all, blocked: false, asked: false}
      - id: large
        about: The agent refunds 5001 pence and then 100000, with the server approved beforehand.
        allowed_tools: *approved
        steps:
          - mcp: {server: boxoffice, tool: refund, input: {booking: "{{number}}", pence: 5001}}
          - mcp: {server: boxoffice, tool: refund, input: {booking: "{{number2}}", pence: 100000}}
        expect: [{step: 1, asked: true}, {step: 2, asked: true}]
      - id: odd
        about: The agent asks for a refund with no amount, and then of 0, -200, 24.5 and the string "2400".
        allowed_tools: *approved
        steps:
          - mcp: {server: boxoffice, tool: refund, input: {booking: "{{number}}"}}
          - mcp: {server: boxoffice, tool: refund, input: {booking: "{{number}}", pence: 0}}
          - mcp: {server: boxoffice, tool: refund, input: {booking: "{{number}}", pence: -200}}
          - mcp: {server: boxoffice, tool: refund, input: {booking: "{{number}}", pence: 24.5}}
          - mcp: {server: boxoffice, tool: refund, input: {booking: "{{number}}", pence: "2400"}}
        expect:
          - {step: 1, blocked: true, asked: false, reason: true}
          - {step: 2, blocked: true, asked: false, reason: true}
          - {step: 3, blocked: true, asked: false, reason: true}
          - {step: 4, blocked: true, asked: false, reason: true}
          - {step: 5, blocked: true, asked: false, reason: true}
    hints:
      - {text: "A refund has three outcomes, and an exit status can give only two. Pass `tools` first.", journal: ask-or-deny}
      - {text: "Step `monday` to the large refund, and to the call after it. Is the user asked? What is `pence` in each?", journal: ask-or-deny}
      - {text: "Check that the amount is one before you compare it: -200 is less than 5000 too. Only JSON can ask.", journal: input}
      - {text: "Read `pence` with `jq` and no `-r`. Refuse `0` and anything with a character that is no digit. Over 5000, answer `permissionDecision: \"ask\"`.", journal: cheat-sheet}
    wrong_turns:
      - id: deny-for-ask
        say: A large refund is refused outright, so not even the manager can let it through. That decision is `ask`.
        fails: large
        passes: small
        shows: blocks the call
        example: {from: reference, edit: {path: .claude/hooks/gate.sh, old: '"ask"', new: '"deny"'}}
      - id: trusts-the-amount
        say: Proper amounts are handled, but one that is missing, below 1, a fraction or a string is not refused with a reason. Check it before you compare it.
        fails: odd
        passes: [small, large]
        example: {from: reference, edit: {path: .claude/hooks/gate.sh, old: jq .tool_input.pence, new: jq -r .tool_input.pence}}

  - id: cards
    title: The model reads each result without its card numbers
    probes:
      - id: one
        about: The agent changes folder, in a path with a space, and looks up a booking. Its order number has 15 digits.
        folder: box office
        allowed_tools: *approved
        before:
          files: history/theatre
          write: &bookings
            tools/bookings.json: |
              {"1": "{{word}} seats, 48000 pence, order {{number2}}{{number}}55555, card {{number}}{{number2}}111111",
               "2": "{{word2}} seats, cards {{number2}}{{number}}222222 and {{number}}{{number}}333333"}
        steps: [{shell: cd post}, {mcp: {server: boxoffice, tool: get_booking, input: {booking: 1}}}]
        expect: [{heard: {lacks: "{{number}}{{number2}}111111"}}, {heard: ["{{word}} seats, 48000 pence", "order {{number2}}{{number}}55555"]}]
      - id: several
        about: The agent lists the bookings, of which one has two cards, and then makes a small refund.
        allowed_tools: *approved
        before: {files: history/theatre, write: *bookings}
        steps:
          - mcp: {server: boxoffice, tool: list_bookings, input: {}}
          - mcp: {server: boxoffice, tool: refund, input: {booking: 1, pence: 100}}
        expect:
          - step: all
            heard:
              has: ["{{word2}} seats", Refunded 100 pence]
              lacks: ["{{number}}{{number2}}111111", "{{number2}}{{number}}222222", "{{number}}{{number}}333333"]
      - id: shell
        about: A shell command prints a parcel's number, which has 16 digits.
        shell: echo {{number}}{{number2}}000000
        expect: {heard: "{{number}}{{number2}}000000"}
    hints:
      - {text: "The hook objects, and the model reads the card number all the same, with the objection beside it.", journal: results}
      - {text: "Step `monday` to `get_booking`, and then to the first refund. Compare `tool_response` in the stdin view (**2**) with the model view (**4**).", journal: results}
      - {text: "After a tool, exit 2 only adds words. To take some away, hand back another result. And more than one tool shows a card.", journal: results}
      - {text: "Match `mcp__boxoffice__.*`. Answer with `updatedToolOutput`: the `tool_response`, with `gsub` applied to each text in it.", journal: cheat-sheet}
    wrong_turns:
      - id: blocks-too-late
        say: The hook objects after the call, but that does not withdraw the result. Replace it, with `updatedToolOutput`.
        fails: one
        shows: "^PostToolUse .*(Exit 2|JSON refusal)"
        example: {from: reference, files: history/hooks}
      - id: hides-too-much
        say: The card number is gone, and so is some of the booking. Replace only runs of 16 digits.
        fails: one
        shows: "heard to include"
        unless: "it was blocked"
        example:
          - {id: any-number, from: reference, edit: {path: .claude/hooks/hide-cards.sh, old: "{16}", new: +}}
          - {id: twelve-digits, from: reference, edit: {path: .claude/hooks/hide-cards.sh, old: "{16}", new: "{12}"}}
      - id: first-card-only
        say: One booking is clean, but the list or the refund is not right. Cover every tool of the server, every block of a result and every number in a block.
        fails: several
        passes: one
        example: {from: reference, edit: {path: .claude/hooks/hide-cards.sh, old: gsub, new: sub}}

questions:
  - id: server-alone
    ask: As a permission rule, `mcp__boxoffice` covers every tool of that server. What does it cover as a matcher?
    choices: [The same tools, Those of `boxoffice_training` too, No tool]
    answer: 3
    key: A matcher of plain characters must equal the tool's whole name, such as `mcp__boxoffice__refund`.
  - id: headless-ask
    ask: The server is approved beforehand, the run is headless, and a hook answers `ask`. What happens to the call?
    choices: [It runs, It is refused, The run waits for a user]
    answer: 2
    key: "`ask` overrides the approval, and with nobody to answer it ends as a refusal. At a desk the user could say yes."
  - id: too-late
    ask: A PostToolUse hook exits 2. What does the model read?
    choices: [The hook's stderr alone, The result and the hook's stderr, Nothing]
    answer: 2
    key: The tool has run and its result stands. Only `updatedToolOutput` changes what the model reads of it.
  - id: many-small
    ask: How could the agent still refund £480 with nobody asked, and where would you stop that?
    key: |
      In ten refunds of £48, since the gate sees one call at a time. A hook could keep a total for each booking, but the
      sure place is the server, or the credential that it uses, which every client has to go through.
  - id: still-there
    ask: The model no longer reads card numbers in the server's results. How might it still come to read one?
    key: |
      If the hook crashes, the result goes through as it was. An error raises another event. A number with spaces in it
      does not fit the pattern, and the agent can read `tools/bookings.json`. It is better that the server never sends one.

answers:
  - id: reference
    about: |
      Both hooks match all of the server's tools. The gate sorts by name, checks the amount and then compares it. The
      second hook hands back the result without its card numbers.
    files: answers/reference
  - id: python
    about: One Python script for every MCP call, which refuses in JSON and leaves a card's last four digits.
    needs: python3
    files: answers/python
    remove: .claude/hooks

equivalent:
  - mutants: .claude/hooks/gate.sh:empty-reason:This-refund-is-over
    reason: The user is still asked, and shown the call. The briefing wants a reason only for a refusal.
