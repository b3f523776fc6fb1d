- id: wiresmith-lint
  name: wiresmith lint
  description: Check the project's schemas.
  entry: wiresmith lint
  language: python
  pass_filenames: false
  files: \.(ya?ml|json|toml)$

- id: wiresmith-generate-check
  name: wiresmith generate --check
  description: Fail if the generated code is not what the schemas give.
  entry: wiresmith generate --check
  language: python
  pass_filenames: false
  always_run: true
