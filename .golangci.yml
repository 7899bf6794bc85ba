version: "2"

run:
  allow-serial-runners: true
  build-tags: [live]

linters:
  enable:
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    thelper:
      tb:
        name: false # t reads as well as tb
    nolintlint:
      require-explanation: true
      require-specific: true
    forbidigo:
      forbid:
        - pattern: ^exec\.Command(Context)?$
          msg: start processes through sessions/proc, which bounds and ends them
    # Imports point down the list: cmd, tui, playground, grader, labs, sessions.
    depguard:
      rules:
        sessions:
          files: ["${base-path}/sessions/**"]
          deny: [{pkg: hooklab/labs}, {pkg: hooklab/grader}, {pkg: hooklab/playground}, {pkg: hooklab/tui}]
        agents: # an agent is tables and functions, and the engine does the running
          files: ["${base-path}/sessions/agents/**", "!$test"]
          deny: [{pkg: context}, {pkg: os/exec}, {pkg: hooklab/sessions/engine}, {pkg: hooklab/sessions/handlers}]
        labs:
          files: ["${base-path}/labs/**"]
          deny: [{pkg: hooklab/grader}, {pkg: hooklab/playground}, {pkg: hooklab/tui}]
        grader:
          files: ["${base-path}/grader/**"]
          deny: [{pkg: hooklab/playground}, {pkg: hooklab/tui}]
        playground:
          files: ["${base-path}/playground/**"]
          deny: [{pkg: hooklab/tui}]
  exclusions:
    presets:
      - std-error-handling # Close and Fprint, whose errors leave nothing to do
    rules:
      - path: _test\.go
        linters: [forbidigo] # tests start the built binary, and kill it

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [hooklab]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
