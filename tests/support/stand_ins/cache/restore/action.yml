name: restore
description: Restores what this ref saved, or else what the default branch saved.
inputs:
  path: { description: A folder }
outputs:
  cache-matched-key:
    description: The key that it was saved under
    value: ${{ steps.restore.outputs.key }}
runs:
  using: composite
  steps:
    - id: restore
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
      run: |
        for saved in "$STAND_IN_CACHES/$GITHUB_REF" "$STAND_IN_CACHES/refs/heads/main"; do
          if [ -d "$saved" ]; then
            mkdir -p "$FOLDER" && cp -r "$saved/." "$FOLDER"
            echo "key=$(cat "$saved.key")" >> "$GITHUB_OUTPUT"
            break
          fi
        done
