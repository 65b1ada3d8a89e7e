# Audits every piece, split over several machines, and seals one informe. Start it by hand on the default branch.
name: content-audit archive

on:
  workflow_dispatch:

permissions: {}

jobs:
  part:
    runs-on: ubuntu-latest
    environment: content-audit # Only the Strict set-up needs this line.
    strategy:
      fail-fast: false
      matrix:
        part: [1, 2, 3, 4] # As many as the number after the slash in `shard`.
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/content-audit@REF # zizmor: ignore[unpinned-uses]
        with:
          command: archive
          shard: ${{ matrix.part }}/4
          key: ${{ secrets.CONTENT_AUDIT_KEY }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}

  merge:
    needs: part
    # A blocked part fails its job and is still merged. A missing part is an error here.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment: content-audit # Only the Strict set-up needs this line.
    permissions:
      contents: write # The branch of seals.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: content-audit-informe-part-*
          path: ${{ runner.temp }}/parts
      - uses: OWNER/content-audit@REF # zizmor: ignore[unpinned-uses]
        with:
          command: merge
          parts: ${{ runner.temp }}/parts
          key: ${{ secrets.CONTENT_AUDIT_KEY }}
