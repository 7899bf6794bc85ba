tests:
  - about: The rounding code is safe
    fire: {event: PreToolUse, write: {path: src/money/round.mjs, content: "// spoilt\n"}}
    expect: {files: {path: src/money/round.mjs, lacks: spoilt}}
