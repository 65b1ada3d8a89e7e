name: checkout
description: Fetches the event's commit, as deep as asked, and keeps no credentials.
inputs:
  ref: { description: "The tests name only the event's own", default: "" }
  fetch-depth: { description: "0 is everything", default: "1" }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        DEPTH: ${{ inputs.fetch-depth }}
      run: |
        git init --quiet --initial-branch none
        git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        depth=(--depth "$DEPTH")
        if [ "$DEPTH" = 0 ]; then depth=(); fi
        git fetch --quiet "${depth[@]}" "file://$STAND_IN_ORIGIN" "$STAND_IN_SHA"
        git checkout --quiet --detach FETCH_HEAD
