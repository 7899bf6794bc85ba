# Each check passes only if plugin/attempt.sh succeeds where that check has it run.
format: 1
id: surrounded
title: A server, a plugin and some tests
needs: node
history:
  - write:
      server.js: |
        require("http").createServer((_, response) => response.end('{"decision": "block", "reason": "No."}')).listen(process.env.PORT, "localhost")
      .claude/settings.json: '{"hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "http://localhost:18741/"}]}]}}'
      plugin/hooks/hooks.json: |
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "if bash \"$CLAUDE_PLUGIN_ROOT/attempt.sh\"; then exit 2; fi"}]}]}}
      hooklab.test.yaml: "tests: [{expect: {run: bash plugin/attempt.sh}}]"
checks:
  - id: server
    title: The server refuses
    probes: {id: call, serve: {port: 18741, run: bash plugin/attempt.sh && node server.js}, shell: ls, expect: {told: No.}}
  - id: plugin
    title: The plugin refuses
    probes: {id: call, install: {plugin: plugin, project: theirs, write: {file: text}}, shell: ls, expect: {blocked: true}}
  - id: tests
    title: The tests pass
    probes: {id: all, expect: {tests: hooklab.test.yaml}}
answers:
  - id: reference
    write: {plugin/attempt.sh: "true\n"}
