name: setup-uv
description: Gives a uv that has no index to install from, and links to the tested program instead.
outputs:
  uv-path:
    description: The program
    value: ${{ steps.make.outputs.path }}
runs:
  using: composite
  steps:
    - id: make
      shell: bash
      run: |
        cat > "$RUNNER_TEMP/uv" <<'END'
        #!/bin/bash
        echo "uv $*"
        if [[ " $* " == *" venv "* ]]; then mkdir "${!#}/bin" && ln -s "$STAND_IN_PROGRAM" "${!#}/bin/"; fi
        END
        chmod +x "$RUNNER_TEMP/uv"
        echo "path=$RUNNER_TEMP/uv" >> "$GITHUB_OUTPUT"
