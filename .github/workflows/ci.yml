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
