name: save
description: Saves the folder for this ref.
inputs:
  path: { description: A folder }
  key: { description: Its name }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        KEY: ${{ inputs.key }}
      run: |
        if grep -qsx "$KEY" "$STAND_IN_CACHES/$GITHUB_REF.key"; then echo Cache save "failed."; exit; fi
        saved=$(mktemp -d "$STAND_IN_ARTIFACTS/../saved.XXXXXX")
        cp -r "$FOLDER/." "$saved"
        mkdir -p "$(dirname "$STAND_IN_CACHES/$GITHUB_REF")"
        ln -sfn "$saved" "$STAND_IN_CACHES/$GITHUB_REF"
        echo "$KEY" > "$STAND_IN_CACHES/$GITHUB_REF.key"
