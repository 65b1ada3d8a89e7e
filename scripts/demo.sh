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

# A second copy for the panel, with a post for tomorrow. Its sender only copies the text to a file.
cd "$demo"
cp -R ../../examples workshop
cd workshop
printf '\n[publish.senders]\ntelegram = ["cp", "{file}", "../sent.txt"]\nmastodon = ["cp", "{file}", "../sent.txt"]\n' \
    >> content-audit.toml
nine=$(python -c 'import datetime as d; print(d.date.today() + d.timedelta(days=1), "09:00")')
cat > content/en/open-bench.md <<POST
---
title: The open bench is back
audit:
  schedule: {telegram: $nine, mastodon: $nine}
---

The **open bench** is back this weekend. Bring something that wobbles, drips or will not switch on, and we will look at it together.
POST
git init --quiet
git add --all
content-audit check --all --out ../workshop-informe > ../workshop.log 2>&1 || [ $? = 1 ]
printf 'Run "make demo-panel" to see the publishing panel on the same examples.\n'
