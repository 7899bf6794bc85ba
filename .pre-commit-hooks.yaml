- id: hooklab-doctor
  name: hooklab doctor
  description: Says why the repository's coding-agent hooks will fail. It runs none of them.
  entry: hooklab doctor
  language: golang
  pass_filenames: false
  always_run: true

- id: hooklab-test
  name: hooklab test
  description: Runs the repository's coding-agent hooks against hooklab.test.yaml, in a copy.
  entry: hooklab test --yes --project-only
  language: golang
  pass_filenames: false
  always_run: true
