# The Strict set-up, 1 of 2. It has no key and judges nothing: it only wakes the workflow `content-audit`.
# A pull request that removes it gets no status, and cannot be merged.
name: content-audit trigger

on:
  pull_request:
    types: [opened, synchronize, reopened, edited] # `edited` covers a change of base branch.
  merge_group:

permissions: {}

jobs:
  wake:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - run: echo "The verdict will arrive as the status content-audit."
