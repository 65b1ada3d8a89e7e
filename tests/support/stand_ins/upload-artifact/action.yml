name: upload-artifact
description: Copies the folder to where the loopback GitHub finds it.
inputs:
  name: { description: Of the artifact }
  path: { description: A folder with files }
outputs:
  artifact-url:
    description: A link
    value: ${{ github.server_url }}/artifacts/${{ inputs.name }}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        FOLDER: ${{ inputs.path }}
      run: mkdir "$STAND_IN_ARTIFACTS/$NAME" && cp -r "$FOLDER"/* "$STAND_IN_ARTIFACTS/$NAME"
