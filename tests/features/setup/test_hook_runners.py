import subprocess

import pytest


@pytest.mark.parametrize(
    ("file", "text", "install"),
    [(".husky/pre-commit", "npm test\n", "npx husky"), ("lefthook.yml", "pre-push: {}\n", "lefthook install")],
)
def test_init_adds_to_the_runner_that_the_repository_has(repo, file, text, install):
    repo.write(file, text)
    said = repo.run("init", "--solo", "--no-github").out
    assert f"In {file}, have it run this before each commit:\n      content-audit hook --stop-on-review\n" in said
    assert (install in said, "pre-commit install" in said) == (True, False)


def test_doctor_follows_husky_to_its_file(repo):
    repo.write(".husky/pre-commit", "npm test\ncontent-audit hook\n")
    assert "Run `npx husky`." in repo.run("doctor").out

    (repo.root / repo.write(".husky/_/pre-commit", '#!/usr/bin/env sh\n. "$(dirname "$0")/h"')).chmod(0o755)
    repo.git("config", "core.hooksPath", ".husky/_")
    assert "each commit is checked" in repo.run("doctor").out

    repo.write(".husky/pre-commit", "npm test\n# content-audit hook\n")
    assert "commits are not checked" in repo.run("doctor").out


def test_lefthook_does_not_run_what_pre_commit_lists(repo):
    repo.run("init", "--no-github")
    repo.write("lefthook.yml", "pre-commit:\n  jobs:\n    - run: echo other\n")
    subprocess.run(["lefthook", "install"], cwd=repo.root, check=True, capture_output=True)
    assert "commits are not checked" in repo.run("doctor").out
