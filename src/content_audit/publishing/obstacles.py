"""What would keep a post from going out even with an ok: its seal, its time, its length or its evidence."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from content_audit.core.errors import AuditError
from content_audit.posts.post import refuse_near_miss
from content_audit.posts.schedule import schedule_of
from content_audit.publishing import issuing
from content_audit.publishing.context import PublishContext, PublishRefusedError
from content_audit.site.piece import Piece


class Obstacle(NamedTuple):
    state: Literal["review", "blocked"]
    reason: str
    fix: str


class Obstacles:
    """Remembers each answer, since finding one opens the piece's seals."""

    def __init__(self, context: PublishContext, read_piece: Callable[[str], Piece]) -> None:
        self._context = context
        self._read_piece = read_piece
        self._found: dict[tuple[str, str | None], Obstacle | None] = {}

    def of(self, path: str, destination: str | None = None) -> Obstacle | None:
        """With no destination, only what stops the piece everywhere."""
        if (path, destination) not in self._found:
            self._found[path, destination] = self._find(path, destination)
        return self._found[path, destination]

    def _find(self, path: str, destination: str | None) -> Obstacle | None:
        context = self._context
        try:
            piece = self._read_piece(path)
            schedule = schedule_of(piece.document, context.config)
            if destination is None:
                return self._stopped_by_its_seal(piece)
            if obstacle := self.of(path):
                return obstacle
            sealed = context.passing_seal(piece)
            if destination in schedule:
                refuse_near_miss(destination, path, context.policy)
            issuing.refuse_too_long(context, piece, [destination])
            issuing.require_evidence(context, piece, [destination], sealed)
        except PublishRefusedError as refusal:
            return Obstacle("blocked", str(refusal), refusal.fix)
        except AuditError as error:
            return Obstacle("blocked", str(error).removeprefix(f"{path}: "), error.fix)
        return None

    def _stopped_by_its_seal(self, piece: Piece) -> Obstacle | None:
        release = self._context.release
        if release.standing(piece.path).state != "not-passed":
            return None
        results = (seal.result for seal in release.ledger.seals_of(piece.path))
        result = next((one for one in results if one.digest in piece.digests), None)
        severity = "review" if result and result.verdict == "review" else "block"
        first = next((one for one in (result.findings if result else ()) if one.severity == severity), None)
        if first is None:
            return None
        return Obstacle("review" if severity == "review" else "blocked", first.in_words, first.fix)
