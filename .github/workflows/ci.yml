name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Lint and test
        # As root, because act and the Claude Code CLI run in a loopback-only network namespace.
        run: |
          sudo git config --system --add safe.directory "$PWD"
          sudo env CI=true "PATH=$PATH:$CONDA/condabin" bash .ci/run

  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          python-version: ${{ matrix.python }}
          activate-environment: true
      - name: Install with no compiler
        run: 'uv pip install --only-binary :all: --constraint constraints.txt . pytest hypothesis pre-commit prek lefthook'
      - name: Test what differs between systems
        run: python -m pytest tests/systems
