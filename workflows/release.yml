# Builds the site, verifies it, and publishes those same files. It needs no key and no model.
name: content-audit release

on: # zizmor: ignore[dangerous-triggers] It runs the default branch's own commit, and takes nothing from the other run.
  workflow_run: # After the run that keeps a merge's seals.
    workflows: [content-audit]
    types: [completed]
    branches: [main]
  workflow_dispatch:

permissions: {}

env:
  SITE: _site # The folder that the build writes.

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
      - name: Build
        run: echo "Replace this line with the commands that build the site into $SITE."
      - uses: OWNER/content-audit@REF # zizmor: ignore[unpinned-uses]
        with:
          command: release
          site: ${{ env.SITE }}
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: verified-site
          path: ${{ env.SITE }}
          include-hidden-files: true
          if-no-files-found: error
          overwrite: true

  publish:
    needs: verify
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Keep the publishing secrets in this environment, limited to the default branch, so that no other can skip `verify`.
    environment: publish
    concurrency: publish
    steps:
      # Do not build again here: these are the files that were verified.
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: verified-site
          path: ${{ env.SITE }}
      - name: Publish
        run: echo "Replace this line with the commands that publish $SITE."
