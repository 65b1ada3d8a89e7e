"""Values keyed by content. A missing, damaged or read-only cache only costs time."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from content_audit.core.storage import cache_folder, write_atomically
from content_audit.version import __version__


def content_key(*parts: str | bytes) -> str:
    """A SHA-256 over the parts in which no two different lists collide."""
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        digest.update(b"%d:" % len(data) + data)
    return digest.hexdigest()


class Cache:
    """JSON only: whoever plants a cache entry must not be able to run code."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or cache_folder()

    def get(self, kind: str, key: str) -> Any | None:
        try:
            entry = json.loads(self._path(kind, key).read_bytes())
            return entry["value"] if entry["version"] == __version__ else None
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def put(self, kind: str, key: str, value: Any) -> None:
        with suppress(OSError):
            write_atomically(self._path(kind, key), json.dumps({"version": __version__, "value": value}).encode())

    def _path(self, kind: str, key: str) -> Path:
        return self.folder / kind / key[:2] / f"{key}.json"
