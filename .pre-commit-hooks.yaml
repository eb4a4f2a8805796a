# Both check the whole project on every commit: deleting a skill breaks files that did not change.

- id: specls
  name: specls
  description: Find dead skill references and incomplete requirements. Builds specls, which needs Rust.
  entry: specls check
  # pre-commit's `rust` cannot install from a Cargo workspace.
  language: python
  pass_filenames: false
  always_run: true

- id: specls-system
  name: specls
  description: Find dead skill references and incomplete requirements, with the specls on your PATH.
  entry: specls check
  language: system
  pass_filenames: false
  always_run: true
