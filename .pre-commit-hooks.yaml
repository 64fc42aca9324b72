- id: demur
  name: demur
  description: Reviews the branch that is being pushed, and remembers its findings
  entry: demur hook pre-push
  language: node
  stages: [pre-push]
  pass_filenames: false
  # A push that only deletes files is a change too.
  always_run: true
  # Otherwise the warnings of a review that passed would not be shown.
  verbose: true
  minimum_pre_commit_version: 3.2.0
