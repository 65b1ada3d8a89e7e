"""The index and commits as trees: what git holds, with or without a checkout."""

import os
import posixpath
import stat
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.repo import filters
from content_audit.repo.git import Git, Listing
from content_audit.repo.paths import RootPrefix, outside_error
from content_audit.repo.tree import Tree, blob_id, missing_error

_MOST_LINK_HOPS = 40
_MOST_CHECKED_OUT_BYTES = 2**20


class GitTree(Tree):
    """The given commit, or the index."""

    def __init__(self, git: Git, root: Path, commit: str | None = None) -> None:
        self.root = root
        self.commit = commit
        self._git = git
        self._frame = RootPrefix.between(git.top, root)

    @cached_property
    def _listing(self) -> Listing:
        return self._git.list_commit(self.commit) if self.commit else self._git.list_index()

    def moved_to(self, root: Path) -> "GitTree":
        """The same files seen from another root, without asking git again."""
        moved = GitTree(self._git, root, self.commit)
        moved._listing = self._listing
        return moved

    def paths(self) -> Iterable[str]:
        return self._frame.below_root(self._listing.ids)

    def tracked(self) -> Iterable[str]:
        return self.paths()

    def links(self) -> dict[str, str | None]:
        targets = {link: self._follow(link) for link in self._frame.below_root(self._listing.links)}
        return {link: target and self._frame.from_top(target) for link, target in targets.items()}

    def submodules(self) -> Iterable[str]:
        return self._frame.below_root(self._listing.submodules)

    def exists(self, path: str) -> bool:
        if not self._listing.links and "./" not in path and "//" not in path:
            return self._frame.prefix + path in self._listing.ids
        return self._follow(path) in self._listing.ids

    def contains(self, path: str) -> bool:
        return self._follow(path) is not None

    def read(self, path: str) -> bytes:
        target = self._follow(path)
        if target is None:
            raise outside_error(path, path)
        wanted = self._listing.ids.get(target)
        if not wanted:
            raise missing_error(path)
        data = self._checked_out(path, wanted) or self._git.blob(wanted)
        if data is None:
            raise AuditError(
                tr("is listed in git, but this clone lacks its content"),
                fix=tr("Clone the repository again, without `--filter`."),
                path=path,
            )
        return data

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        left = {}
        for path, wanted in self.content_ids(paths).items():
            if data := self._checked_out(path, wanted):
                yield path, data
            else:
                left[path] = wanted
        pairs = zip(left, self._git.blobs(list(left.values())), strict=True)
        yield from ((path, data) for path, data in pairs if data is not None)

    def content_ids(self, paths: Iterable[str]) -> dict[str, str]:
        ids, links, prefix = self._listing.ids, self._listing.links, self._frame.prefix
        return {
            path: found
            for path in paths
            if (found := (prefix + path not in links and ids.get(prefix + path)) or ids.get(self._follow(path) or ""))
        }

    def on_disk(self, path: str) -> Path | None:
        file, target = self.root / path, self._follow(path)
        if target in self._listing.ids:
            sides = (self.commit,) if self.commit else ()
            if self._git.attempt("diff", "--quiet", "--no-ext-diff", *sides, "--", target) is None:
                return None
            file = self._git.top / target
        return file if file.is_file() else None

    def unfiltered(self, path: str, data: bytes) -> bytes:
        target = self._follow(path) or ""
        blob = self._listing.ids.get(target)
        # Asking git costs a process, so only a text that is odd, or is not the one on the disk, is asked about.
        if blob and (filters.looks_encoded(data) or not (self.commit or self._checked_out(path, blob))):
            return filters.decoded(self._git, target, blob, data, path)
        return data

    def _checked_out(self, path: str, wanted: str) -> bytes | None:
        """The blob from the disk, if its hash shows that it is there. Asking git takes five times as long."""
        file = f"{self.root}/{path}"
        try:
            facts = os.lstat(file)
            if not stat.S_ISREG(facts.st_mode) or facts.st_size > _MOST_CHECKED_OUT_BYTES:
                return None
            with open(file, "rb", buffering=0) as stream:  # noqa: PTH123
                data = stream.read(facts.st_size)
        except (OSError, ValueError):
            return None
        # On Windows, git checks text out with CRLF.
        return data if blob_id(data) == wanted or blob_id(data := data.replace(b"\r\n", b"\n")) == wanted else None

    def _follow(self, path: str) -> str | None:
        """The path from the top once links are followed, or None when it leaves the repository."""
        target = self._frame.to_top(path)
        for _ in range(_MOST_LINK_HOPS):
            if target is None or not (link := self._first_link(target)):
                return target
            points_at = (self._git.blob(self._listing.ids[link]) or b"").decode("utf-8", "surrogateescape")
            target = RootPrefix("").to_top(posixpath.join(posixpath.dirname(link), points_at) + target[len(link) :])
        return None

    def _first_link(self, path: str) -> str | None:
        if not self._listing.links:
            return None
        parts = path.split("/")
        steps = ("/".join(parts[:depth]) for depth in range(1, len(parts) + 1))
        return next((step for step in steps if step in self._listing.links), None)
