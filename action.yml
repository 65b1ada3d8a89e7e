name: content-audit
description: Checks and audits the content that a change touches, and seals the result.
branding:
  icon: check-circle
  color: green

inputs:
  command:
    description: check, recheck, release, archive, merge, models or due.
    default: check
  key:
    description: The private key that seals the informe. Without it, the informe is unsigned.
    default: ""
  root:
    description: The folder of content-audit.toml, when the repository has several.
    default: .
  semantic:
    description: Install the extra that `duplicates.semantic` needs.
    default: "false"
  extras:
    description: More extras to install, with commas between them, such as `bedrock` or `vertex`.
    default: ""
  comment:
    description: Keep one comment on the pull request, and suggest changes.
    default: "true"
  name:
    description: Names the artifact, the comment and the commit status. Give each use in a repository its own.
    default: content-audit
  shard:
    description: For `archive`, the part to judge, as I/N.
    default: ""
  parts:
    description: For `merge`, the folder that the parts were downloaded to.
    default: ""
  since:
    description: For `release`, verify only what changed since this ref.
    default: ""
  site:
    description: For `release`, the folder of the built site. It may serve nothing but what is released.
    default: ""
  token:
    description: For GitHub's API and for git.
    default: ${{ github.token }}

outputs:
  verdict:
    description: pass, blocked, review or error. Empty when the event left nothing to judge.
    value: ${{ steps.run.outputs.verdict }}
  informe:
    description: The folder with the informe, or with failure.json.
    value: ${{ steps.run.outputs.informe }}
  artifact-url:
    description: Where that folder was uploaded.
    value: ${{ steps.upload.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - id: uv
      uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
      with:
        version: 0.13.15
        enable-cache: false
        working-directory: ${{ runner.temp }}
        ignore-empty-workdir: true
        add-problem-matchers: false

    # Away from the checkout, whose files could otherwise configure the installer.
    - name: Install content-audit
      id: install
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        UV_PROGRAM: ${{ steps.uv.outputs.uv-path }}
        SOURCE: ${{ github.action_path }}
        SEMANTIC: ${{ inputs.semantic }}
        EXTRAS: ${{ inputs.extras }}
      run: |
        venv=$(mktemp -d "$PWD/content-audit-venv.XXXXXX")
        if [ "$SEMANTIC" = true ]; then EXTRAS=semantic${EXTRAS:+,$EXTRAS}; fi
        # A model other than the default one may need PyTorch.
        if [ "$SEMANTIC" = true ] && git -C "$GITHUB_WORKSPACE" grep -q '^[^#]*semantic_model' -- '*.toml'; then
          EXTRAS=$EXTRAS,semantic-torch
        fi
        package=("$SOURCE${EXTRAS:+[$EXTRAS]}")
        if [[ $EXTRAS == *semantic* ]]; then package+=(--torch-backend cpu); fi
        "$UV_PROGRAM" --no-config --quiet venv --python 3.11 "$venv"
        "$UV_PROGRAM" --no-config --quiet pip install --python "$venv" --constraint - "${package[@]}" < "$SOURCE/constraints.txt"
        scripts=$venv/bin
        [ -d "$scripts" ] || scripts=$venv/Scripts
        echo "program=$scripts/content-audit" >> "$GITHUB_OUTPUT"

    - id: restore
      if: inputs.command == 'check' || inputs.command == 'archive'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/content-audit/${{ inputs.name }}/cache
        key: ${{ inputs.name }}-cache-latest
        restore-keys: ${{ inputs.name }}-cache-

    - name: Run content-audit
      id: run
      shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        CONTENT_AUDIT_KEY: ${{ inputs.key }}
        GITHUB_TOKEN: ${{ inputs.token }}
        COMMAND: ${{ inputs.command }}
        ROOT: ${{ inputs.root }}
        NAME: ${{ inputs.name }}
        COMMENT: ${{ inputs.comment }}
        SHARD: ${{ inputs.shard }}
        PARTS: ${{ inputs.parts }}
        SINCE: ${{ inputs.since }}
        SITE: ${{ inputs.site }}
      run: >-
        "$PROGRAM" -C "$ROOT" github "$COMMAND" --name="$NAME" --comment="$COMMENT"
        --shard="$SHARD" --parts="$PARTS" --since="$SINCE" --site="$SITE"

    - id: upload
      if: ${{ !cancelled() && steps.run.outputs.artifact }}
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.run.outputs.artifact }}
        path: ${{ steps.run.outputs.informe }}
        if-no-files-found: error
        overwrite: true

    - name: Report to the pull request
      if: ${{ !cancelled() && steps.run.outputs.artifact }}
      shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        GITHUB_TOKEN: ${{ inputs.token }}
        NAME: ${{ inputs.name }}
        ARTIFACT_URL: ${{ steps.upload.outputs.artifact-url }}
      run: |
        "$PROGRAM" github report --name="$NAME" --artifact-url="$ARTIFACT_URL"

    # The key holds a digest of the files, and GitHub warns when a key is saved twice.
    - if: >-
        !cancelled() && steps.run.outputs.cache && inputs.command != 'merge' &&
        steps.restore.outputs.cache-matched-key != format('{0}-cache-{1}', inputs.name, steps.run.outputs.cache)
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/content-audit/${{ inputs.name }}/cache
        key: ${{ inputs.name }}-cache-${{ steps.run.outputs.cache }}
