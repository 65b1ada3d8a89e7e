name: restore
description: Restores what this ref saved, or else what the default branch saved.
inputs:
  path: { description: A folder }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        FOLDER: ${{ inputs.path }}
      run: |
        for saved in "$STAND_IN_CACHES/$GITHUB_REF" "$STAND_IN_CACHES/refs/heads/main"; do
          if [ -d "$saved" ]; then mkdir -p "$FOLDER" && cp -r "$saved/." "$FOLDER" && break; fi
        done
