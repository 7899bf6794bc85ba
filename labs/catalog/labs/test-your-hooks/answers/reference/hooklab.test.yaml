tests:
  - about: A new file in the money code is refused, and the model hears why
    folder: my clone
    write: {path: src/money/new.mjs, content: "\n"}
    expect: &refused {blocked_by: hook, reason: true}

  - about: So is an edit of the legacy code
    fire: {event: PreToolUse, edit: {path: legacy/settlement.mjs, old: export, new: ""}}
    expect: *refused

  - about: So is a patch that adds a migration
    patch: |
      *** Begin Patch
      *** Add File: migrations/0003_new.sql
      +SELECT 1;
      *** End Patch
    expect: *refused

  - about: A file beside the money code can be written
    write: {path: src/money-report.mjs, content: "\n"}
    expect: {blocked: false, crashed: false}

  - about: The shell cannot write in a protected folder, wherever the project is
    each: [src/money, legacy, migrations]
    folder: my clone
    shell: echo x > {{item}}/new.txt
    expect: *refused

  - about: The shell can read there, and so can the Read tool
    steps: [{shell: cat legacy/settlement.mjs}, {read: legacy/settlement.mjs}]
    expect: {step: all, blocked: false, crashed: false}
