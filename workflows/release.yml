# Publishes the default branch, only when a trusted key has sealed every piece in it. It needs no key and no model.
name: content-audit release

on: # zizmor: ignore[dangerous-triggers] It runs the default branch's own commit, and takes nothing from the other run.
  workflow_run: # After the run that keeps a merge's seals.
    workflows: [content-audit]
    types: [completed]
    branches: [main]
  workflow_dispatch:

permissions: {}

jobs:
  verify:
    if: github.event_name == 'workflow_dispatch' || github.event.workflow_run.event == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/content-audit@REF # zizmor: ignore[unpinned-uses]
        with:
          command: release

  publish:
    needs: verify
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Keep the publishing secrets in this environment, limited to the default branch, so that no other can skip `verify`.
    environment: publish
    concurrency: publish
    permissions:
      contents: read
    steps:
      # With no `ref`, this is the very commit that was verified.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Publish
        run: echo "Replace this line with the commands that build and publish the site."
