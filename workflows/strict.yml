# The Strict set-up, 2 of 2. It always runs as the default branch has it, and reads a pull request's files as data.
# Keep the keys in the environment `content-audit`, limited to the default branch. Require the status `content-audit`.
name: content-audit

on: # zizmor: ignore[dangerous-triggers] Nothing of the pull request is checked out or run.
  workflow_run:
    workflows: [content-audit trigger]
    types: [completed]
  push:
    branches: [main]
  issue_comment:

permissions: {}

jobs:
  judge:
    if: >-
      github.event_name != 'issue_comment' || (github.event.issue.pull_request &&
      (contains(github.event.comment.body, '/content-audit ') || contains(github.event.changes.body.from, '/content-audit ')))
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # One run at a time for each branch, so that the second reuses the answers that the first paid for.
    # A comment stands alone: a waiting run is dropped when another arrives, and anyone can comment.
    concurrency: >-
      content-audit-${{ github.workflow }}-${{ github.event.workflow_run.head_repository.full_name }}-${{
      github.event.workflow_run.head_branch || github.event.comment.id || github.ref }}
    environment: content-audit
    permissions:
      actions: read # Earlier informes.
      contents: write # The branch of seals, after a merge.
      pull-requests: write # The comment and the suggested changes.
      statuses: write # The verdict.
    steps:
      # Never give this step the pull request's `ref`: this job holds the keys.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/content-audit@REF # zizmor: ignore[unpinned-uses]
        with:
          key: ${{ secrets.CONTENT_AUDIT_KEY }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
