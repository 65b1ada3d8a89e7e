"""The seals in a store that a trusted key signed, looked up by piece."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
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
    # In version 1 each seal lists the whole site. Few are ever asked about it, and `Ledger.compared` reads those again.
    informe = replace(Informe.of(statement), compared="")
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
        self._opened.pop(self.store.add(envelope), None)

    def remember(self, earlier: "Ledger") -> None:
        """For a program that keeps running: what the same keys have vouched for is not opened again."""
        if [key.keyid for key in earlier.trusted] == [key.keyid for key in self.trusted]:
            self._opened |= {name: pieces for name, pieces in earlier._opened.items() if pieces}

    def trusts(self, key: Verifier) -> bool:
        return any(key.keyid == trusted.keyid for trusted in self.trusted)

    def seals_of(self, path: str) -> list[SealedPiece]:
        """Newest first, of every version of the piece."""
        envelopes = (self._open(envelope_id) for envelope_id in self.store.ids_for(path))
        found = [pieces[path] for pieces in envelopes if path in pieces]
        return sorted(found, key=lambda seal: (seal.informe.time, seal.envelope_id), reverse=True)

    def history_of(self, path: str) -> list[SealedPiece]:
        """With the seals of the names that the piece had before."""
        names, found = [path], []
        for name in names:
            found += (seals := self.seals_of(name))
            names += sorted({seal.result.base_path or name for seal in seals}.difference(names))
        return found

    def has_adoption(self) -> bool:
        seals = (seal for envelope_id in self.store.envelope_ids() for seal in self._open(envelope_id).values())
        return any(seal.kind == "adoption" for seal in seals)

    def by_id(self, envelope_id: str) -> Mapping[str, SealedPiece]:
        """The pieces of one statement, by path."""
        return self._open(envelope_id)

    def compared(self, envelope_id: str) -> str:
        """`Informe.compared`, which is not kept in memory."""
        statement = self._statement(envelope_id)
        return str(statement.predicate.get("compared", "")) if statement else ""

    def _open(self, envelope_id: str) -> dict[str, SealedPiece]:
        if envelope_id not in self._opened:
            self._opened[envelope_id] = {}
            with suppress(SealRejectedError):
                if statement := self._statement(envelope_id):
                    self._opened[envelope_id] = sealed_pieces(statement, envelope_id)
        return self._opened[envelope_id]

    def _statement(self, envelope_id: str) -> Statement | None:
        try:
            envelope = self.store.envelope(envelope_id) or b""
            return open_envelope(envelope, self.trusted, INFORME_TYPE, ADOPTION_TYPE).statement
        except SealRejectedError:
            return None
