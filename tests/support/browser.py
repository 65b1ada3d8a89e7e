import html
import json
import os
import re
import subprocess
from contextlib import contextmanager

from support.programs import need

_QUIET = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]


@contextmanager
def browser():
    """Chromium under Playwright, able to reach only this machine."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        options = [*_QUIET[1:], "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=need("chromium"), args=options)


def chromium(folder, *arguments):
    options = [*_QUIET, "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--no-sandbox")
    command = [need("chromium"), *options, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


def look_at(page, width, expression):
    """Lays the page out at that width, and returns the value of a JavaScript expression about `page`, its document."""
    script = f"const page = this.contentDocument; document.body.textContent = JSON.stringify({expression})"
    frame = f'<iframe width="{width}" srcdoc="{html.escape(page.read_text())}" onload="{html.escape(script)}"></iframe>'
    viewer = page.with_name("viewer.html")
    viewer.write_text(f'<!doctype html><meta charset="utf-8"><body>{frame}')
    dom = chromium(page.parent, "--dump-dom", viewer.as_uri())
    return json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))
