#!/usr/bin/env bash
# Runs tests/systems on Windows Python under Wine. Arguments go to pytest.
# On Debian it needs wine, wine64 and binutils-mingw-w64-x86-64, and micromamba on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

folder="$PWD/.tools/windows"
python="$folder/python"
export WINEPREFIX="$folder/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"

if [ ! -e "$python/bcryptprimitives.dll" ]; then
    CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11
    # Wheels written in Rust import this function, which Wine 8 has only under an older name.
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' > "$folder/forward.def"
    x86_64-w64-mingw32-ld --shared --entry 0 -o "$python/bcryptprimitives.dll" "$folder/forward.def"
fi

"${VENV:-.venv}/bin/uv" pip install --quiet --target "$python/Lib/site-packages" --python-version 3.11 \
    --python-platform x86_64-pc-windows-msvc --only-binary :all: --constraint constraints.txt \
    --requirement pyproject.toml pytest hypothesis
echo "Z:$PWD/src" > "$python/Lib/site-packages/content_audit.pth"

# Wine's Python cannot start when its standard streams are files.
true | WINEPATH="Z:$python;Z:$python/Library/bin" wine "$python/python.exe" -m pytest -p no:cacheprovider tests/systems "$@" 2>&1 | cat
