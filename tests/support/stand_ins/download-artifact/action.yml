name: download-artifact
description: Copies this run's artifacts, each into a folder of its name.
inputs:
  pattern: { description: Of the names }
  path: { description: Where to put them }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        PATTERN: ${{ inputs.pattern }}
        FOLDER: ${{ inputs.path }}
      run: mkdir -p "$FOLDER" && cp -r "$STAND_IN_ARTIFACTS"/$PATTERN "$FOLDER"
