"""The published pieces nearest to the one that is audited, for the point that asks whether it repeats one."""

from collections.abc import Sequence
from functools import cached_property

from content_audit.core.messages import tr
from content_audit.core.result import Related
from content_audit.formats.document import GAP, Block, Document, FrontMatter
from content_audit.gates.audit.audit_text import AuditText, LocatedQuote
from content_audit.gates.audit.evidence_quotes import citations, quotations_in
from content_audit.gates.base import NearPiece
from content_audit.site.checklist import Point
from content_audit.text.source import Source
from content_audit.text.words import words_of

_MOST_WORDS = 900
"""Of each: enough to tell what a piece says, at a bounded price."""
_FEWEST_WORDS = 4


class Neighbour:
    def __init__(self, piece: NearPiece) -> None:
        self.path, self.title = piece.path, piece.title
        self._blocks: list[Block] = []
        room = _MOST_WORDS
        for block in piece.blocks:
            if room > 0:
                self._blocks.append(block._replace(text=" ".join(block.text.split(" ")[:room])))
                room -= block.text.count(" ") + 1

    @property
    def text(self) -> str:
        return "\n".join(block.text.replace(GAP, "[…]") for block in self._blocks)

    @cached_property
    def material(self) -> AuditText:
        return AuditText(Document(Source(self.path, ""), FrontMatter(), 0, tuple(self._blocks)))


def both_sides(
    point: Point, evidence: str, material: AuditText, neighbours: Sequence[Neighbour]
) -> tuple[LocatedQuote, Related] | None:
    """A passage of the piece and one of a published piece, when the evidence quotes both."""
    ours, theirs = [], []
    for quotation in quotations_in(evidence):
        if len(words_of(quotation)) < _FEWEST_WORDS:
            continue
        own = [each.quote for each in citations(point, f"«{quotation}»", material) if each.quote.origin != "context"]
        ours += own[:1]
        for neighbour in neighbours:
            for cited in citations(point, f"«{quotation}»", neighbour.material)[:1]:
                side = Related(tr("already published"), neighbour.path, cited.quote.where.line, quotation)
                theirs.append((bool(own), side))
    # Words that only the published piece has say more about it than words that both have.
    return (ours[0], min(theirs, key=lambda pair: pair[0])[1]) if ours and theirs else None
