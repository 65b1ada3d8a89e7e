"""A set of files. The working tree, the index and a git ref are all the same to what reads them."""

import hashlib
import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr

_LFS_POINTER = re.compile(
    rb"version https://git-lfs\.github\.com/spec/v1\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\n"
)
_LFS_POINTER_BYTES = 1024
_BINARY_PROBE_BYTES = 8000


class Tree(ABC):
    """Paths are from the root. One that starts with `../` reaches the rest of the repository, and no further."""

    root: Path

    @abstractmethod
    def paths(self) -> Iterable[str]:
        """Every file below the root, untracked ones included."""

    @abstractmethod
    def tracked(self) -> Iterable[str]:
        """The files that git tracks or that are staged. Outside git, every file."""

    @abstractmethod
    def links(self) -> dict[str, str | None]:
        """Where each symbolic link leads: None when that is outside the repository."""

    @abstractmethod
    def exists(self, path: str) -> bool: ...

    @abstractmethod
    def contains(self, path: str) -> bool:
        """Whether the path stays inside the repository, be there a file or not."""

    @abstractmethod
    def read(self, path: str) -> bytes:
        """Follows symbolic links inside the repository. Raises `AuditError`."""

    @abstractmethod
    def content_ids(self, paths: Iterable[str]) -> dict[str, str]:
        """Git's blob id of each readable file, without reading those that git already knows."""

    @abstractmethod
    def on_disk(self, path: str) -> Path | None:
        """The file for a program such as ffmpeg, if the disk holds this tree's version of it.

        For a path that git does not track, such as an ignored video, that is whatever the disk has there.
        """

    def existing(self, folder: str, names: Sequence[str]) -> list[str]:
        """Those of the names that are files below the folder, which is empty or ends in a slash."""
        return [name for name in names if self.exists(folder + name)]

    def starting_with(self, start: str) -> list[str]:
        """Those of `paths`, in order. A large run may ask it for each piece."""
        listed = self._sorted_paths
        return listed[bisect_left(listed, start) : bisect_left(listed, f"{start}\U0010ffff")]

    @cached_property
    def _sorted_paths(self) -> list[str]:
        return sorted(self.paths())

    def carries(self, path: str) -> bool:
        """Whether every checkout has the file: not one that git ignores, or spells in another case."""
        return self.exists(path) and self.contains(path)

    def unlisted_folders(self) -> Iterable[str]:
        """Folders on the disk whose files `paths` does not list: submodules, other repositories and links."""
        return ()

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Faster than one `read` each. Leaves out the files that cannot be read."""
        for path in paths:
            try:
                yield path, self.read(path)
            except AuditError:
                continue

    def sha256(self, path: str) -> str:
        return file_digest(self.read(path))

    def unfiltered(self, path: str, data: bytes) -> bytes:
        """What a text reads as, if a git filter stores it encoded. Raises `AuditError` if that cannot be undone."""
        return data


class Overlay(Tree):
    """A tree with some files replaced or added: a rewrite, trial material, or what the base has published since."""

    def __init__(self, below: Tree, files: Mapping[str, bytes], *, tracked: bool = False) -> None:
        self._tracked = tracked
        self.root = below.root
        self._below = below
        self._files = files

    def paths(self) -> Iterable[str]:
        return {*self._below.paths(), *self._files}

    def tracked(self) -> Iterable[str]:
        return {*self._below.tracked(), *self._files} if self._tracked else self._below.tracked()

    def links(self) -> dict[str, str | None]:
        return {link: target for link, target in self._below.links().items() if link not in self._files}

    def exists(self, path: str) -> bool:
        return path in self._files or self._below.exists(path)

    def contains(self, path: str) -> bool:
        return path in self._files or self._below.contains(path)

    def carries(self, path: str) -> bool:
        return path in self._files or self._below.carries(path)

    def read(self, path: str) -> bytes:
        return self._files[path] if path in self._files else self._below.read(path)

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        wanted = list(paths)
        yield from ((path, self._files[path]) for path in wanted if path in self._files)
        yield from self._below.read_many(path for path in wanted if path not in self._files)

    def content_ids(self, paths: Iterable[str]) -> dict[str, str]:
        wanted = list(paths)
        own = {path: blob_id(self._files[path]) for path in wanted if path in self._files}
        return self._below.content_ids(path for path in wanted if path not in own) | own

    def unfiltered(self, path: str, data: bytes) -> bytes:
        return data if path in self._files else self._below.unfiltered(path, data)

    def on_disk(self, path: str) -> Path | None:
        return None if path in self._files else self._below.on_disk(path)

    def sha256(self, path: str) -> str:
        return super().sha256(path) if path in self._files else self._below.sha256(path)


def blob_id(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()


def lfs_oid(data: bytes) -> str | None:
    """The SHA-256 of the real file, when `data` is a Git LFS pointer."""
    found = _LFS_POINTER.match(data) if len(data) < _LFS_POINTER_BYTES else None
    return found[1].decode() if found else None


def is_binary(data: bytes) -> bool:
    """Git's own test, which decides whether a checkout may change the line ends."""
    return b"\0" in data[:_BINARY_PROBE_BYTES]


def file_digest(data: bytes) -> str:
    """The same in every checkout: text counts with CRLF as LF, and an LFS pointer as its oid."""
    may_have_crlf = b"\r" in data and not is_binary(data)
    return lfs_oid(data) or hashlib.sha256(data.replace(b"\r\n", b"\n") if may_have_crlf else data).hexdigest()


def disk_digest(file: Path) -> str:
    """`file_digest`, without holding a video in memory."""
    with file.open("rb") as stream:
        head = stream.read(_BINARY_PROBE_BYTES)
        if not is_binary(head):
            return file_digest(head + stream.read())
        stream.seek(0)
        return hashlib.file_digest(stream, "sha256").hexdigest()


def missing_error(path: str) -> AuditError:
    return AuditError(tr("no such file"), fix=tr("Check the path, and `git add` the file if it is new."), path=path)


def unreadable_error(path: str, error: OSError) -> AuditError:
    return AuditError(
        tr("cannot be read: {cause}", cause=error.strerror), fix=tr("Check the file's permissions."), path=path
    )
