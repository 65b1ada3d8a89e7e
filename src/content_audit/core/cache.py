"""Values keyed by content. A missing, damaged or read-only cache only costs time."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from content_audit.core.log import log
from content_audit.core.storage import cache_folder, write_atomically
from content_audit.version import __version__

_T = TypeVar("_T")


def content_key(*parts: str | bytes) -> str:
    """A SHA-256 over the parts in which no two different lists collide."""
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        digest.update(b"%d:" % len(data) + data)
    return digest.hexdigest()


class Cache:
    """A file is a checksum line and a value. JSON only: whoever plants a cache entry must not be able to run code."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or cache_folder()

    def get(self, kind: str, key: str) -> Any | None:
        try:
            checksum, _, data = self._path(kind, key).read_bytes().partition(b"\n")
            value = json.loads(data) if checksum == _checksum(kind, key, data) else None
        except (OSError, ValueError):
            value = None
        log("cache %s: %s", "miss" if value is None else "hit", kind)
        return value

    def put(self, kind: str, key: str, value: Any) -> None:
        data = json.dumps(value).encode()
        with suppress(OSError):
            write_atomically(self._path(kind, key), b"%s\n%s" % (_checksum(kind, key, data), data))

    def table(
        self, kind: str, key: str, names: Iterable[str], compute: Callable[[list[str]], Mapping[str, _T]]
    ) -> dict[str, _T]:
        """A value for each name, all kept in one file. `compute` gets only new names: a name must decide its value."""
        known: dict[str, _T] = self.get(kind, key) or {}
        wanted = list(names)
        fresh = compute(new) if (new := [name for name in wanted if name not in known]) else {}
        known |= fresh
        values = {name: known[name] for name in wanted if name in known}
        if fresh:
            self.put(kind, key, values)
        return values

    def _path(self, kind: str, key: str) -> Path:
        return self.folder / kind / key[:2] / key


def _checksum(kind: str, key: str, data: bytes) -> bytes:
    """It also fails for a value that another version wrote, or that was written under another name."""
    return b"%08x" % crc32(data, crc32(f"{__version__} {kind} {key}".encode()))
