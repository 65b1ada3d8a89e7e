"""The program that runs a repository's git hooks, and whether it runs this one."""

import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from content_audit.features.setup.templates import HOOK_FILE
from content_audit.repo.git import Git

_LEFTHOOK_FILES = [
    f"{name}.{extension}"
    for name in ("lefthook", ".lefthook", ".config/lefthook")
    for extension in ("yml", "yaml", "toml", "json")
]


class HookRunner(NamedTuple):
    name: str
    file: str
    """Where its hooks are listed, from the top of the repository."""
    install: str
    """The command that turns it on in a clone."""

    def lists_the_hook(self, git: Git) -> bool:
        entry = rb"\bid\W+content-audit" if self.file == HOOK_FILE else rb"content-audit"
        return bool(re.search(rb"(?m)^[^#\n]*" + entry, _read(git.top / self.file)))


def hook_runners(git: Git) -> list[HookRunner]:
    """Those that the repository has a file for. Last comes pre-commit or prek, for which `init` writes one."""
    lefthook = (name for name in _LEFTHOOK_FILES if (git.top / name).is_file())
    runners = [HookRunner("lefthook", name, "lefthook install") for name in lefthook]
    if (git.top / ".husky").is_dir():
        runners.append(HookRunner("husky", ".husky/pre-commit", "npx husky"))
    name = "prek" if shutil.which("prek") and not shutil.which("pre-commit") else "pre-commit"
    return [*runners, HookRunner(name, HOOK_FILE, f"{name} install")]


def chosen_runner(git: Git) -> HookRunner:
    """Git has one script for a hook, so a second runner would displace the first, or refuse to install."""
    runners = hook_runners(git)
    return next((runner for runner in runners if _is_on(runner, git)), runners[0])


def commits_are_checked(git: Git) -> bool:
    runs_it = (_is_on(runner, git) and runner.lists_the_hook(git) for runner in hook_runners(git))
    return b"content-audit" in _script(git) or any(runs_it)


def _is_on(runner: HookRunner, git: Git) -> bool:
    script = _script(git)
    if runner.name == "husky":
        return bool(script) and _script_path(git).is_relative_to(git.top / ".husky")
    if b"lefthook" in script:  # Its script says `pre-commit` too, as the name of git's hook.
        return runner.name == "lefthook"
    return runner.file == HOOK_FILE and bool(re.search(rb"pre.commit|prek", script))


def _script_path(git: Git) -> Path:
    return git.top / git.text("rev-parse", "--git-path", "hooks/pre-commit")


def _script(git: Git) -> bytes:
    path = _script_path(git)
    return _read(path) if os.access(path, os.X_OK) else b""


def _read(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""
