import shutil
import subprocess
import sys

import pytest

from support.posts import BANNED, post
from support.programs import INSTALLERS
from support.repository import PROJECT, Repository

MOST_BYTES = 250 * 2**20


def test_a_real_commit_through_the_real_pre_commit(repo, tmp_path, home, monkeypatch):
    source = Repository(tmp_path / "content-audit")
    shutil.copytree(PROJECT / "src", source.root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(PROJECT / "workflows", source.root / "workflows")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, source.root)
    source.commit()
    hooks = "[{id: content-audit}, {id: content-audit-all, stages: [manual]}]"
    entry = f"{{repo: {source.root}, rev: {source.git('rev-parse', 'HEAD')}, hooks: {hooks}}}"
    repo.write(".pre-commit-config.yaml", f"repos: [{entry}]\n")
    repo.write("content/old.md", post("old"))
    repo.commit()
    for name, value in INSTALLERS.items():
        if name not in ("PATH", "HOME"):
            monkeypatch.setenv(name, value)
    monkeypatch.setenv("PIP_CONSTRAINT", str(PROJECT / "constraints.txt"))

    def run(*command):
        done = subprocess.run(command, cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        return done.returncode, done.stdout

    def commit(path, text):
        repo.git("add", repo.write(path, text))
        return run("git", "commit", "-m", "post")

    assert run(sys.executable, "-m", "pre_commit", "install")[0] == 0
    code, said = commit("content/again.mdx", post("old").replace("Nota old", "Otro título"))
    assert (code, "content/old.md" in said) == (1, True), said
    assert commit("content/again.mdx", post("new"))[0] == 0

    repo.configure(BANNED)
    repo.write("content/old.md", post("old", "Pura sinergia."))
    repo.git("commit", "--all", "--no-verify", "-m", "past the hook")
    every_file = ("run", "content-audit-all", "--all-files", "--hook-stage", "manual")
    code, said = run(sys.executable, "-m", "pre_commit", *every_file)
    assert (code, "banned-word" in said) == (1, True), said

    (environment,) = home.glob(".cache/pre-commit/repo*/py_env-*")
    assert sum(file.lstat().st_size for file in environment.rglob("*")) < MOST_BYTES


def test_the_hook_is_silent_with_no_content_and_with_clean_content(repo):
    for path, text in {"build.sh": "true\n", "content/a.md": post("a")}.items():
        repo.git("add", repo.write(path, text))
        run = repo.run("hook")
        assert (run.code, run.out, run.err) == (0, "", "")


@pytest.mark.parametrize(("flags", "code"), [((), 0), (("--stop-on-review",), 3)])
def test_a_review_is_shown_and_stops_the_commit_only_on_request(repo, flags, code):
    repo.write("content/a.md", post("a", front="audit: {waive: {sin_relleno: Es una transcripción literal}}\n"))
    repo.git("add", "-A")
    run = repo.run("hook", *flags)
    assert (run.code, "REVIEW" in run.out) == (code, True)


def test_a_range_of_commits_is_checked_though_nothing_is_staged(repo, monkeypatch):
    repo.configure(BANNED)
    repo.commit()
    repo.write("content/a.md", post("a", "Pura sinergia."))
    repo.commit()
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "HEAD")
    assert repo.run("hook").code == 1
