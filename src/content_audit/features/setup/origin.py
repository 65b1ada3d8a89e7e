"""Where a clone comes from: the user's, and content-audit's own, which the hook entry and the workflows must name."""

import json
import re
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.repo.git import Git

PLACEHOLDER = "OWNER/content-audit@REF"

_NAME = r"[A-Za-z0-9][A-Za-z0-9-]*/[A-Za-z0-9._-]+?"
_GITHUB_URL = re.compile(rf"(?:[a-z+]+://)?(?:[^/@]*@)?github\.com[:/]({_NAME})(?:\.git)?/?")


class Origin(NamedTuple):
    repository: str
    ref: str

    def __str__(self) -> str:
        return f"{self.repository}@{self.ref}"


def parse_origin(text: str) -> Origin:
    if found := re.fullmatch(rf"({_NAME})@([A-Za-z0-9][A-Za-z0-9._/-]*)", text):
        return Origin(found[1], found[2])
    raise AuditError(
        tr("`{text}` does not name an action", text=text), fix=tr("Write it as {placeholder}.", placeholder=PLACEHOLDER)
    )


def installed_origin() -> Origin | None:
    """From the record that pip and uv keep of an install from a URL or a folder (PEP 610)."""
    try:
        record = json.loads(metadata.distribution("content-audit").read_text("direct_url.json") or "")
        url, commit = record["url"], record.get("vcs_info", {}).get("commit_id")
    except (metadata.PackageNotFoundError, ValueError, KeyError, TypeError):
        return None
    if url.startswith("file:") and (clone := Path(url2pathname(urlsplit(url).path))).joinpath(".git").exists():
        git = Git(clone)
        url, commit = origin_url(git), commit or git.find_commit("HEAD")
    repository = github_repository(url)
    return Origin(repository, commit) if repository and commit else None


def origin_url(git: Git) -> str:
    return git.attempt("config", "remote.origin.url") or ""


def github_repository(url: str) -> str | None:
    found = _GITHUB_URL.fullmatch(url)
    return found[1] if found else None


def default_branch(git: Git) -> str:
    remote = git.attempt("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD")
    usual = (name for name in ("main", "master") if git.find_commit(f"refs/heads/{name}"))
    current = git.attempt("symbolic-ref", "--quiet", "--short", "HEAD")
    return remote.removeprefix("origin/") if remote else next(usual, current or "main")
