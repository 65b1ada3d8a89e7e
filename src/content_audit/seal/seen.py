"""What else was published when a run judged its pieces. It takes the same room in a site of any size."""

import base64
import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.repo.tree import Tree, file_digest
from content_audit.site.site import DOSSIER_ENDINGS, Site

_ID_BYTES = 8
_BESIDE_A_PIECE = (".yml", ".yaml", ".srt", ".vtt", ".sbv", ".json", ".txt")
"""Manifests, and the transcripts that they name."""


@dataclass(frozen=True)
class Seen:
    published: str
    """A digest of the path and blob id of every published piece."""
    commit: str | None = None
    """The run saw this commit's files, except for those in `changed`."""
    changed: str = ""
    """In base64, 8 bytes of SHA-256 each: `- <path>` if it is listed, and `<SHA-256> <path>` for what the run saw."""


def seen_in(site: Site, commit: str | None, committed: Tree | None, repeated: Iterable[str]) -> Seen:
    """Lists the files that differ from the commit, and the texts of the `repeated` pieces.

    A squash or a shallow clone may lose the commit, and an accepted repetition must outlive it.
    """
    tree = site.tree
    now = site.published | tree.content_ids(path for path in tree.tracked() if path.endswith(_BESIDE_A_PIECE))
    then: dict[str, str] = {}
    if committed:
        beside = (path for path in committed.paths() if path.endswith(_BESIDE_A_PIECE))
        then = committed.content_ids([*site.policy.included(committed.paths()), *beside])
    listed = {path for path in now.keys() | then.keys() if now.get(path) != then.get(path)}
    for path in now.keys() & repeated:
        with suppress(AuditError):
            listed |= now.keys() & dict(texts_among(site.piece(path).files, path))
    marks = [absence(path) for path in listed.union(set(site.all_pieces()) - now.keys())]
    marks += [fingerprint(path, file_digest(data)) for path, data in tree.read_many(listed & now.keys())]
    return Seen(published_digest(site.published), commit, pack(marks))


def published_digest(published: Mapping[str, str]) -> str:
    return content_key(*(part for entry in sorted(published.items()) for part in entry))


def texts_among(files: Mapping[str, str], path: str) -> frozenset[tuple[str, str]]:
    """Those of a piece's files that decide what it says: itself, its manifest and its transcript."""
    return frozenset(
        (file, sha256)
        for file, sha256 in files.items()
        if file == path
        or (file.endswith(_BESIDE_A_PIECE) and not file.endswith(DOSSIER_ENDINGS) and not file.startswith("../"))
    )


def fingerprint(path: str, content: str) -> bytes:
    """With the path, or a piece would seem to have been compared with any exact copy of itself."""
    return hashlib.sha256(f"{content} {path}".encode("utf-8", "surrogateescape")).digest()[:_ID_BYTES]


def absence(path: str) -> bytes:
    return fingerprint(path, "-")


def pack(marks: Iterable[bytes]) -> str:
    return base64.b64encode(b"".join(sorted(marks))).decode()


def unpack(packed: str) -> frozenset[bytes]:
    marks = base64.b64decode(packed)
    return frozenset(marks[start : start + _ID_BYTES] for start in range(0, len(marks), _ID_BYTES))
