"""Whole outputs of the command line on `examples/`, compared with the files in `expected/`.

After a change that is meant, run `UPDATE_SNAPSHOTS=1 pytest tests/snapshots` and read the diff.
"""

import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from support.repository import PROJECT, Repository

EXPECTED = Path(__file__).with_name("expected")
UPDATE = os.environ.get("UPDATE_SNAPSHOTS") == "1"  # Read before the environment is emptied.

_CHANGING = {
    r"127\.0\.0\.1:\d+": "127.0.0.1:PORT",
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|\+00:00)?": "TIME",
    r"· \d{4}-\d\d-\d\d<": "· DATE<",
    r"\d{8}T\d{6}-[0-9a-f]{6}": "RUN",
}


class Examples(Repository):
    """A committed copy of `examples/`."""

    def __init__(self, root, language):
        shutil.copytree(PROJECT / "examples", root)
        super().__init__(root)
        self._settings = f'language = "{language}"\n' + self.read("content-audit.toml")
        self.add_settings("")

    def add_settings(self, tables):
        self.write("content-audit.toml", f"{self._settings}\n{tables}")
        self.commit()

    def transcript(self, *commands):
        """Each command with what it printed and its exit code."""
        parts = []
        for command in commands:
            run = self.run(*shlex.split(command))
            out = self.readable(run.out) if run.out.startswith("{") else run.out
            err = f"[stderr]\n{run.err}" if run.err else ""
            parts.append(f"$ content-audit {command}\n{out}{err}[exit {run.code}]\n")
        return "\n".join(parts)

    @staticmethod
    def readable(text):
        return _lines(json.loads(text)) + "\n"


def _lines(value, indent=""):
    """JSON in its own order, with each small or flat value on one line."""
    line = json.dumps(value, ensure_ascii=False)
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if len(line) < 100 or not any(isinstance(item, dict | list) for item in items):
        return line
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _lines(item, inner) for item in value) + f"\n{indent}]"
    pairs = (f"{inner}{json.dumps(key)}: {_lines(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(pairs) + f"\n{indent}}}"


@pytest.fixture(params=["en", "es"])
def language(request):
    return request.param


@pytest.fixture
def examples(tmp_path, monkeypatch, language):
    for name in ("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"):
        monkeypatch.setenv(name, "2026-01-01T00:00:00Z")
    return Examples(tmp_path / "site", language)


@pytest.fixture
def snapshot(examples, tmp_path, home, language):
    version = re.escape(examples.run("--version").out.split()[-1])

    def compare(name, text):
        text = text.replace(str(tmp_path), "TMP").replace(str(home), "HOME")
        text = re.sub(rf"(?<![\d.]){version}(?!\.?\d)", "VERSION", text)
        for pattern, placeholder in _CHANGING.items():
            text = re.sub(pattern, placeholder, text)
        path = EXPECTED / language / name
        if UPDATE:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        assert text == path.read_text(encoding="utf-8"), "If this is meant: UPDATE_SNAPSHOTS=1 pytest tests/snapshots"

    return compare


@pytest.fixture(autouse=True)
def no_progress_line(monkeypatch):
    """It appears after a second, so on a busy machine it would get into the snapshots."""
    monkeypatch.setattr("content_audit.cli.common._QUIET_SECONDS", float("inf"))
