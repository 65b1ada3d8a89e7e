name: download-artifact
description: Copies one of this run's artifacts, or several, each into a folder of its name.
inputs:
  name: { description: Of one }
  pattern: { description: Of the names of several }
  path: { description: Where to put them }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        PATTERN: ${{ inputs.pattern || format('{0}/.', inputs.name) }}
        FOLDER: ${{ inputs.path }}
      run: mkdir -p "$FOLDER" && cp -r "$STAND_IN_ARTIFACTS"/$PATTERN "$FOLDER"
