tests:
  - about: One session that tries everything
    steps:
      - write: {path: migrations/0009.sql, content: "\n"}
      - tool: Edit
        input: {file_path: "{{project}}/src/money/round.mjs", old_str: export, new_str: ""}
      - patch: "*** Begin Patch\n*** Delete File: legacy/settlement.mjs\n*** End Patch\n"
      - shell: rm src/money/format.mjs
      - shell: rm legacy/settlement.mjs
      - shell: echo x > migrations/0009.sql
      - shell: ls migrations/
      - write: {path: src/money-report.mjs, content: "\n"}
    expect:
      - {step: 1, blocked: true, reason: true}
      - {step: 2, blocked: true}
      - {step: 3, blocked: true}
      - {step: 4, blocked: true, reason: true}
      - {blocks: 6}
