name: save
description: Saves the folder for this ref.
inputs:
  path: { description: A folder }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        FOLDER: ${{ inputs.path }}
      run: |
        saved=$(mktemp -d "$STAND_IN_ARTIFACTS/../saved.XXXXXX")
        cp -r "$FOLDER/." "$saved"
        mkdir -p "$(dirname "$STAND_IN_CACHES/$GITHUB_REF")"
        ln -sfn "$saved" "$STAND_IN_CACHES/$GITHUB_REF"
