"""The cache that the host carries between runs: the index, embeddings, the routing record and the last seal.

Whoever can run a workflow can save a cache under our key. So a signed run lists the files in a sealed statement, and
the next signed run deletes whatever such a statement does not vouch for.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from content_audit.core.storage import write_atomically
from content_audit.repo.tree import disk_digest
from content_audit.seal.envelope import SealRejectedError, Statement, open_envelope, sign
from content_audit.seal.keys import Signer, Verifier
from content_audit.seal.ledger import Ledger
from content_audit.site.piece import digest_of

CACHE_TYPE = "urn:content-audit:cache:v1"
ROUTING_RECORD = "routing.jsonl"

_LISTING = "cache.dsse.json"
_LAST_SEAL = "last-informe.dsse.json"


def drop_unsealed(folder: Path, trusted: Sequence[Verifier]) -> None:
    if folder.is_symlink() or folder.is_file():
        folder.unlink()
    try:
        listed = open_envelope((folder / _LISTING).read_bytes(), trusted, CACHE_TYPE).statement.subjects
    except (OSError, SealRejectedError):
        listed = {}
    for name, file in _entries(folder):
        if file.is_symlink() or not file.is_file() or listed.get(name) != disk_digest(file):
            file.unlink()


def seal_cache(folder: Path, signer: Signer | None) -> str | None:
    """Returns a digest of the files, which names the cache entry: an unchanged cache is not saved twice."""
    files = {name: disk_digest(file) for name, file in _entries(folder) if name != _LISTING}
    if not files:
        return None
    if signer:
        write_atomically(folder / _LISTING, sign(Statement(CACHE_TYPE, files, {}).encode(), signer))
    return digest_of(files | {_LISTING: signer.verifier.keyid if signer else ""})


def carry_seal(folder: Path, envelope: Path) -> None:
    """A host may drop a run's uploads when it runs again, which is just when an approval needs the same findings."""
    with suppress(OSError):
        write_atomically(folder / _LAST_SEAL, envelope.read_bytes())


def admit_carried_seal(folder: Path, ledger: Ledger) -> None:
    with suppress(OSError, SealRejectedError):
        ledger.admit((folder / _LAST_SEAL).read_bytes())


def _entries(folder: Path) -> Iterator[tuple[str, Path]]:
    for parent, folders, names in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for file in (Path(parent, name) for name in names + links):
            yield file.relative_to(folder).as_posix(), file
