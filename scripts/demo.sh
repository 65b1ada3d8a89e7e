#!/bin/sh
# Runs the gate on a copy of examples/: the faults are stopped, the clean pieces are sealed, and the seal verifies.
set -eu

demo="$PWD/build/demo"
rm -rf "$demo"
mkdir -p "$demo"
cp -R examples "$demo/site"
mv "$demo/site/content/faults" "$demo/faults"
export CONTENT_AUDIT_STATE="$demo/state" CONTENT_AUDIT_CACHE="$demo/cache"
cd "$demo/site"
git init --quiet
git add --all

expect() {
    wanted=$1
    shift
    printf '\n$ content-audit %s\n' "$*"
    content-audit "$@" && code=0 || code=$?
    [ "$code" = "$wanted" ] || { echo "expected exit $wanted, got $code" >&2; exit 1; }
}

cp -R ../faults content/faults
expect 1 check content/faults --out ../blocked
rm -r content/faults

expect 0 keygen ../keys
expect 0 check --all --out ../sealed --key ../keys/seal.key
expect 0 verify ../sealed/informe.json --trust ../keys/seal.pub

echo "One more line." >> content/en/sharpen-a-chisel.md
expect 1 verify ../sealed/informe.json --trust ../keys/seal.pub

printf '\nOpen build/demo/blocked/informe.html to see what an editor gets.\n'
