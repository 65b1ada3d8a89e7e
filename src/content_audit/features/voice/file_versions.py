"""Every committed version of each Markdown file, through its renames, from one walk of the history."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.repo.git import Git
from content_audit.repo.paths import is_markdown
from content_audit.site.addresses import file_slug

# The last four undo what a user's own git configuration may ask for.
_LOG = ("log", "--reverse", "--topo-order", "--raw", "-z", "--no-abbrev", "--find-renames", "-l0", "--format=%at")
_PLAIN = ("--root", "--no-show-signature", "--no-relative", "--no-color")


class FileVersion(NamedTuple):
    path: str
    """From the top of the repository."""
    blob: str
    written: int
    """The author's date, in seconds. A rebase keeps it."""
    order: int


class _Change(NamedTuple):
    status: str
    old: str
    new: str
    blob: str


def versions_by_path(git: Git, head: str) -> dict[str, list[FileVersion]]:
    """Oldest first, under each file's last name."""
    if git.is_shallow():
        raise AuditError(
            tr("this clone is shallow, so it lacks the first drafts"),
            fix=tr("Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`."),
        )
    lines: dict[str, list[FileVersion]] = {}
    for order, (written, changes) in enumerate(_commits(git, head)):
        moved = _moves(changes)
        left = {change.old: lines.pop(change.old, []) for change in changes if change.status in "RD"}
        for change in changes:
            if change.status != "D":
                if change.new in moved:
                    lines[change.new] = left[moved[change.new]]
                lines.setdefault(change.new, []).append(FileVersion(change.new, change.blob, written, order))
    return lines


def _moves(changes: list[_Change]) -> dict[str, str]:
    """Each old path by its new one. Only its slug shows the move of a draft that was rewritten in the same commit."""
    slugs = [(change.status, file_slug(change.new), change.new) for change in changes if change.status in "AD"]
    times = Counter((status, slug) for status, slug, _ in slugs)
    gone = {slug: path for status, slug, path in slugs if status == "D" and times["D", slug] == times["A", slug] == 1}
    by_slug = {path: gone[slug] for status, slug, path in slugs if status == "A" and slug in gone}
    return by_slug | {change.new: change.old for change in changes if change.status == "R"}


def _commits(git: Git, head: str) -> Iterator[tuple[int, list[_Change]]]:
    fields = iter(git.names(*_LOG, *_PLAIN, head, "--"))
    written, changes = 0, list[_Change]()
    for field in fields:
        if not field.lstrip().startswith(":"):
            yield written, changes
            written, changes = int(field.strip() or 0), []
            continue
        *_, blob, status = field.split()
        old = next(fields)
        new = next(fields) if status[0] == "R" else old
        if is_markdown(old) or is_markdown(new):
            changes.append(_Change(status[0], old, new, blob))
    yield written, changes
