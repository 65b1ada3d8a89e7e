# The Simple set-up: one workflow, with the keys as repository secrets. Require the check `content-audit`.
name: content-audit

# Add no `paths` filter: a required check that never starts blocks the merge for ever.
on:
  pull_request:
    types: [opened, synchronize, reopened, edited] # `edited` covers a change of base branch.
  merge_group:
  push:
    branches: [main]
  issue_comment: # zizmor: ignore[dangerous-triggers] A comment only repeats a run, with no key.

permissions: {}

jobs:
  content-audit:
    # Add no other condition: GitHub counts a skipped job as passed.
    if: github.event_name != 'issue_comment'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # One run at a time, so that the second reuses the answers that the first paid for.
    concurrency: content-audit-${{ github.workflow }}-${{ github.event.pull_request.number || github.ref }}
    permissions:
      actions: read # Earlier informes.
      contents: write # The branch of seals, after a merge.
      pull-requests: write # The comment and the suggested changes.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/content-audit@REF # zizmor: ignore[unpinned-uses]
        with:
          key: ${{ secrets.CONTENT_AUDIT_KEY }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}

  # A pasted approval repeats the job above, so the check turns green with no new push.
  recheck:
    if: >-
      github.event.issue.pull_request &&
      (contains(github.event.comment.body, '/content-audit ') || contains(github.event.changes.body.from, '/content-audit '))
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      actions: write # To repeat the run, and to start the release after it.
      contents: read
      pull-requests: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: OWNER/content-audit@REF # zizmor: ignore[unpinned-uses]
        with:
          command: recheck
