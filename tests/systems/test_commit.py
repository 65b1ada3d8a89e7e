"""A real commit, through each program that runs git hooks."""

import shutil
import subprocess

import pytest

from support.posts import BANNED, post

LOCAL_HOOK = """repos:
  - repo: local
    hooks:
      - {id: content-audit, name: content-audit, entry: content-audit hook, language: system, pass_filenames: false}
"""
RUNNERS = {
    "pre-commit": (".pre-commit-config.yaml", LOCAL_HOOK),
    "prek": (".pre-commit-config.yaml", LOCAL_HOOK),
    "lefthook": ("lefthook.yml", "pre-commit:\n  jobs:\n    - run: content-audit hook\n"),
}


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_fault_stops_the_commit_until_it_is_mended(repo, runner):
    repo.configure(BANNED)
    repo.write(*RUNNERS[runner])
    repo.commit()
    assert "commits are not checked" in repo.run("doctor").out
    subprocess.run([shutil.which(runner), "install"], cwd=repo.root, check=True, capture_output=True)
    assert "each commit is checked" in repo.run("doctor").out

    def commit(text):
        repo.git("add", repo.write("content/año.md", text))
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.run(["git", "commit", "-m", "post"], cwd=repo.root, **output)

    stopped = commit(post("a", "Pura sinergia."))
    assert (stopped.returncode, "banned-word" in stopped.stdout) == (1, True), stopped.stdout
    assert commit(post("a")).returncode == 0
