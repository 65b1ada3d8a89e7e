"""Finds the passages of a source that bear on what the piece has not traced yet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from content_audit.core.config.facts import FactsConfig
from content_audit.core.result import Location
from content_audit.formats.html import EDGE
from content_audit.formats.source_page import SourcePage
from content_audit.gates.facts import CodeChecks
from content_audit.site.dossier import Dossier, DossierPoint
from content_audit.site.piece import Piece
from content_audit.text.language import guess_locale
from content_audit.text.sentences import sentence_spans

_SHORTEST_WORDS, _LONGEST_WORDS = 3, 120
_AGREES = (None, "number", "rounding")
_LINE_OF_A_PARAGRAPH = 50


class OpenClaim(NamedTuple):
    text: str
    is_stopped: bool


class Bearing(NamedTuple):
    """A sentence of the source, and what it says of one claim."""

    quote: str
    place: Location
    agrees: bool


def open_claims(piece: Piece, config: FactsConfig) -> dict[Location, OpenClaim]:
    """The figures and quotations that the dossier does not support, in the piece's order."""
    checks = CodeChecks(piece, piece.dossier or _dossier_of([]), config)
    figures = (each for each in checks.figures if each.fault not in (None, "unattributed") and not checks.mark_of(each))
    claims = {each.claim.place: OpenClaim(each.claim.text, each.fault not in ("minor", "number")) for each in figures}
    quoted = (each.words for each in checks.quotations if each.fault in ("missing", "altered"))
    return claims | {each.place: OpenClaim(each.text, True) for each in quoted}


def bearings(piece: Piece, page: SourcePage, claims: dict[Location, OpenClaim]) -> Iterator[Bearing]:
    """The gate itself chooses, given each sentence as a point. So what is proposed does trace once it is added."""
    points = [DossierPoint(str(number), each, date=page.date) for number, each in enumerate(_sentences(page))]
    checks = CodeChecks(piece, _dossier_of(points), FactsConfig())
    for trace in checks.figures:
        claim, fact = claims.get(trace.claim.place), trace.fact
        if claim and fact and not fact.is_dateline and (claim.is_stopped or trace.is_contradiction or not trace.fault):
            yield Bearing(fact.point.quote, trace.claim.place, trace.fault in _AGREES)
    for quotation in checks.quotations:
        if quotation.words.place in claims and quotation.nearest and quotation.fault in (None, "altered"):
            yield Bearing(quotation.nearest.quote.point.quote, quotation.words.place, not quotation.fault)


def _dossier_of(points: list[DossierPoint]) -> Dossier:
    return Dossier("", tuple(points), dict.fromkeys((point.id for point in points), 1), {})


def _sentences(page: SourcePage) -> list[str]:
    text = re.sub(f"[{EDGE}\u00ad\u200b]", "", page.article)
    if not page.is_html:
        # A long line is a wrapped one. A short one is a heading, a cell or the end of a paragraph.
        text = re.sub(r"(?<=[^\W\d_])-\n(?=[a-zà-ÿ])", "", text) if page.is_pdf else text
        text = re.sub(rf"(?m)^(.{{{_LINE_OF_A_PARAGRAPH},}})\n(?=.)|\n(?=[a-zà-ÿ])", r"\1 ", text)
    language = guess_locale(text[:5000], None).partition("-")[0]
    lines = (" ".join(line.split()) for line in text.splitlines())
    sentences = (line[start:end].strip() for line in lines if line for start, end in sentence_spans(line, language))
    return [each for each in dict.fromkeys(sentences) if _SHORTEST_WORDS <= len(each.split()) <= _LONGEST_WORDS]
