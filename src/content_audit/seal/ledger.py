"""The seals in a store that a trusted key signed, looked up by piece."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from content_audit.core.result import PieceResult
from content_audit.seal.envelope import SealRejectedError, Statement, open_envelope
from content_audit.seal.informe import ADOPTION_TYPE, INFORME_TYPE, Informe
from content_audit.seal.keys import Verifier
from content_audit.seal.store import Store

Kind = Literal["informe", "adoption"]


class SealedPiece(NamedTuple):
    kind: Kind
    informe: Informe
    result: PieceResult
    envelope_id: str


def sealed_pieces(statement: Statement, envelope_id: str) -> dict[str, SealedPiece]:
    """By path. Whether the statement deserves belief is the caller's question."""
    informe = Informe.of(statement)
    kind: Kind = "adoption" if statement.predicate_type == ADOPTION_TYPE else "informe"
    return {piece.path: SealedPiece(kind, informe, piece, envelope_id) for piece in informe.pieces}


class Ledger:
    def __init__(self, store: Store, trusted: Sequence[Verifier]) -> None:
        self.store = store
        self.trusted = trusted
        self._opened: dict[str, dict[str, SealedPiece]] = {}

    def admit(self, envelope: bytes) -> None:
        """Files a seal that was made elsewhere. Raises `SealRejectedError` unless a trusted key made it."""
        open_envelope(envelope, self.trusted, INFORME_TYPE, ADOPTION_TYPE)
        self.store.add(envelope)

    def trusts(self, key: Verifier) -> bool:
        return any(key.keyid == trusted.keyid for trusted in self.trusted)

    def seals_of(self, path: str) -> list[SealedPiece]:
        """Newest first, of every version of the piece."""
        envelopes = (self._open(envelope_id) for envelope_id in self.store.ids_for(path))
        found = [pieces[path] for pieces in envelopes if path in pieces]
        return sorted(found, key=lambda seal: (seal.informe.time, seal.envelope_id), reverse=True)

    def _open(self, envelope_id: str) -> dict[str, SealedPiece]:
        if envelope_id not in self._opened:
            self._opened[envelope_id] = self._read(envelope_id)
        return self._opened[envelope_id]

    def _read(self, envelope_id: str) -> dict[str, SealedPiece]:
        try:
            opened = open_envelope(self.store.envelope(envelope_id) or b"", self.trusted, INFORME_TYPE, ADOPTION_TYPE)
            return sealed_pieces(opened.statement, envelope_id)
        except SealRejectedError:
            return {}
