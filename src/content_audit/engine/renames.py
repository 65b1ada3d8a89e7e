"""The renames that git does not see: to a file not yet added, or with more of a short piece edited than kept."""

from collections import defaultdict
from collections.abc import Iterable

from content_audit.formats.read_document import read_document
from content_audit.repo.git import Change
from content_audit.repo.tree import file_digest
from content_audit.site.site import Site


def with_renames(changes: list[Change], previous: Site, site: Site) -> list[Change]:
    """A piece that left and one that came are the same when only they share their bytes, id, slug or title."""
    left = [old for old, new in changes if old and not new and site.policy.includes(old)]
    came = [new for old, new in changes if new and not old and site.policy.includes(new)]
    if not left or not came:
        return changes
    before, after = _by_mark(previous, left), _by_mark(site, came)
    old_of: dict[str | None, str] = {}
    moved = set()
    for mark in sorted(before.keys() & after.keys()):
        match before[mark], after[mark]:
            case [old], [new] if old not in moved and new not in old_of:
                old_of[new] = old
                moved.add(old)
    return [Change(old or old_of.get(new), new) for old, new in changes if new or old not in moved]


def _by_mark(site: Site, paths: Iterable[str]) -> dict[tuple[int, str], list[str]]:
    """The number ranks the marks, surest first."""
    found = defaultdict(list)
    for path, data in site.tree.read_many(paths):
        meta = read_document(path, data).meta
        for rank, mark in enumerate((file_digest(data), meta.audit.id, meta.slug, meta.title)):
            if mark:
                found[rank, mark].append(path)
    return found
