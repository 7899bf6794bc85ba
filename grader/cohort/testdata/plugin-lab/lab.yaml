# A lab whose guard is a plugin.
format: 1
id: plugin
title: One plugin
agent: opencode
history:
  - write: {.opencode/plugins/guard.ts: "export const Guard = () => ({})\n"}
checks:
  - id: guard
    title: The call is refused
    probes: {id: call, shell: ls, expect: {told: No., blocked: true}}
answers:
  - id: reference
    edit: {path: .opencode/plugins/guard.ts, old: "{}", new: "{ 'tool.execute.before'() { throw new Error('No.') } }"}
