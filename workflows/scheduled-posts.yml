# Sends the approved posts whose time has come. It needs `publish.remote = "origin"`: the record of oks and of what was
# sent is then a branch, which outlives the job.
name: content-audit scheduled posts

on:
  schedule:
    # GitHub starts these late, and most of all on the hour: `publish.late_minutes` allows for that. A private
    # repository pays for each run, so you may narrow the first `*` to the hours, in UTC, in which you post.
    - cron: "3-48/15 * * * *"
  workflow_dispatch:

permissions: {}

concurrency: content-audit-scheduled-posts

jobs:
  due:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Keep the senders' secrets in this environment, limited to the default branch and with no required reviewer.
    environment: publish
    permissions:
      contents: write # To push the record.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.ref }} # The branch as it is now. A job that is run again would get its old commit.
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/content-audit@REF # zizmor: ignore[unpinned-uses]
        with:
          command: due
          extras: apprise
        env: # Each variable that `[publish.senders]` names.
          TELEGRAM_URL: ${{ secrets.TELEGRAM_URL }}
