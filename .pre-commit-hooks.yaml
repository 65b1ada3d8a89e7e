# Both hooks ask git for their files: pre-commit would pass no deleted file, and split a long list.
- id: content-audit
  name: content-audit
  description: Checks the staged pieces, offline. A review is shown and lets the commit through.
  entry: content-audit hook
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: content-audit-all
  name: content-audit (every piece)
  description: Checks the whole repository, offline. For `pre-commit run --all-files`, where nothing is staged.
  entry: content-audit hook --all
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
