# Sends one tiny request to each configured model every week, to find a retired model or key before a pull request does.
name: content-audit models

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions: {}

jobs:
  models:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment: content-audit # Only the Strict set-up needs this line.
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: OWNER/content-audit@REF # zizmor: ignore[unpinned-uses]
        with:
          command: models
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
