"""The sealed runs of a piece, under every path that it has had."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from content_audit.engine.workspace import Workspace
from content_audit.seal.envelope import SealRejectedError, peek
from content_audit.seal.keys import existing_local_key
from content_audit.seal.ledger import Ledger, SealedPiece, sealed_pieces
from content_audit.seal.store import Store
from content_audit.seal.trust import trusted_keys

_LOG = ("log", "--follow", "--format=", "--name-status", "--diff-filter=RCA", "-z", "--no-show-signature")


class PastSeals(NamedTuple):
    seals: list[SealedPiece]
    """Oldest first."""
    unverified: set[str]
    """The envelopes among those that were filed on this machine, and whose public key is not at hand."""
    left_out: int
    """Seals in git that no trusted key signed. Anyone who can push could have written them."""


class Archive:
    def __init__(self, workspace: Workspace, trust: Sequence[Path] = ()) -> None:
        policy, own = workspace.policy, existing_local_key()
        keys = [*trusted_keys(policy), *(trusted_keys(policy, trust) if trust else ()), *([own] if own else [])]
        self._workspace = workspace
        self._ledger = Ledger(workspace.store, keys)
        self._local = Store(workspace.root, None, policy.config.seal.branch)
        self._peek = cache(self._claimed)

    def seals_of(self, path: str, *, follow: bool = True) -> PastSeals:
        """Following renames walks git's history, which is too slow to do for a whole site."""
        seals: dict[str, SealedPiece] = {}
        unverified, filed = set(), set()
        for name in dict.fromkeys(_paths_of(self._workspace, path)) if follow else [path]:
            filed |= self._workspace.store.ids_for(name)
            seals = {seal.envelope_id: seal for seal in self._ledger.seals_of(name)} | seals
            for envelope_id in self._local.ids_for(name) - seals.keys():
                if seal := self._peek(envelope_id).get(name):
                    seals[envelope_id] = seal
                    unverified.add(envelope_id)
        in_order = sorted(seals.values(), key=lambda seal: (seal.informe.time, seal.envelope_id))
        return PastSeals(in_order, unverified, len(filed - seals.keys()))

    def _claimed(self, envelope_id: str) -> dict[str, SealedPiece]:
        try:
            return sealed_pieces(peek(self._local.envelope(envelope_id) or b""), envelope_id)
        except SealRejectedError:
            return {}


def _paths_of(workspace: Workspace, path: str) -> Iterator[str]:
    yield path
    git, frame = workspace.git, workspace.frame
    if git is None or not git.find_commit("HEAD"):
        return
    yield (path := next((change.old for change in workspace.changes if change.new == path and change.old), path))
    fields = iter(git.names(*_LOG, "--", frame.prefix + path))
    # Git follows copies too, and a copy is another piece.
    while next(fields, "").strip().startswith("R"):
        old, _new = next(fields), next(fields)
        yield frame.from_top(old)
