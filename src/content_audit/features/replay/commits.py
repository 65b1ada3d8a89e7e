"""The commits that are worth replaying: those on the branch's own line that change a piece."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from content_audit.repo.git import Git
from content_audit.repo.paths import RootPrefix
from content_audit.site.policy import Policy
from content_audit.site.site import DOSSIER_ENDINGS, MANIFEST_ENDINGS

_COMMITS_PER_CALL = 200
# No path is empty, so the NUL that opens the format marks the start of a commit.
_LOG = (
    *("log", "--first-parent", "-m", "--root", "--name-only", "--no-renames", "--no-relative", "--diff-filter=d"),
    *("-z", "--no-show-signature", "--encoding=UTF-8", "--format=%x00%H%x00%cs%x00%P%x00%s"),
)


class Commit(NamedTuple):
    id: str
    date: str
    parent: str | None
    subject: str


def content_commits(git: Git, policy: Policy, tip: str) -> Iterator[Commit]:
    """Newest first. A merge stands for its whole pull request."""
    frame, is_shallow = RootPrefix.between(git.top, policy.tree.root), git.is_shallow()
    for commit, paths in _log(git, tip):
        if commit.parent is None and is_shallow:
            return  # Its parent was not fetched, so the whole site would look new.
        own = list(frame.below_root(paths))
        if policy.included(own) or any(path.endswith((*DOSSIER_ENDINGS, *MANIFEST_ENDINGS)) for path in own):
            yield commit


def _log(git: Git, tip: str) -> Iterator[tuple[Commit, list[str]]]:
    for skipped in count(0, _COMMITS_PER_CALL):
        fields = git.names(*_LOG, f"--skip={skipped}", f"--max-count={_COMMITS_PER_CALL}", tip, "--")
        if not fields:
            return
        at = 0
        while at < len(fields):
            commit, date, parents, subject = fields[at + 1 : at + 5]
            end = next((n for n in range(at + 5, len(fields)) if not fields[n]), len(fields))
            paths = [path.removeprefix("\n") for path in fields[at + 5 : end]]
            yield Commit(commit, date, parents.partition(" ")[0] or None, subject), paths
            at = end
