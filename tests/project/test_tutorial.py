"""Follows each tutorial in a shell, and compares what it prints with what the page shows."""

import re
import subprocess

import pytest

from support.repository import PROJECT, Repository

STEP = re.compile(r"(?:`([^`\n]+)`:\n\n```markdown|^```console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def is_shown(shown, printed):
    """On a line of its own, `...` stands for any lines. Within a line, it stands for any part of that line."""
    lines = (
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in shown.splitlines()
    )
    return re.fullmatch("".join(lines), printed) is not None


def follow(page, folder):
    """Yields each command with its output on the page and in the shell."""
    for path, block in STEP.findall(page.read_text(encoding="utf-8")):
        if path:
            (folder / path).write_text(block, encoding="utf-8")
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            if command.startswith("git push"):
                blog = Repository(folder, git=False)
                blog.git("init", "--bare", "../origin.git")
                blog.git("remote", "add", "origin", "../origin.git")
            output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
            yield command, shown, subprocess.run(["bash", "-c", command], cwd=folder, **output).stdout


@pytest.fixture(autouse=True)
def installed_from_a_wheel(tmp_path, monkeypatch):
    """Otherwise, in a clone from GitHub, `init` would have pre-commit download the hook from there."""
    record = tmp_path / "packages/content_audit-0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: content-audit\nVersion: 0\n")
    monkeypatch.setenv("PYTHONPATH", str(record.parent))


@pytest.mark.parametrize("page", ["tutorial.md", "tutorial.es.md"])
def test_each_step_prints_what_the_tutorial_shows(page, tmp_path):
    for command, shown, printed in follow(PROJECT / "docs" / page, tmp_path):
        assert is_shown(shown, printed), f"$ {command}\n{printed}"

    origin = Repository(tmp_path / "origin.git", git=False)
    assert origin.git("rev-list", "--count", "main") == "2"
    origin.git("clone", "--branch", "main", ".", "../clone")
    assert Repository(tmp_path / "clone", git=False).run("verify", "--all").code == 0


def test_the_readme_shows_a_real_finding(repo):
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    shown = re.search(r"^```text\n(.*?)^```$", readme, re.MULTILINE | re.DOTALL)[1]
    path = re.search(r"--> ([^:]+)", shown)[1]
    for file in (PROJECT / "examples" / path).parent.glob(f"{(PROJECT / path).stem}.*"):
        repo.write(file.relative_to(PROJECT / "examples"), file.read_bytes())
    assert shown in repo.run("check", path).out
