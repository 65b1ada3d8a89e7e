"""What a rewrite for facts may touch: the sections that were blocked, and not one character of the others."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from content_audit.core.messages import tr
from content_audit.core.result import FailedCheck, Finding, Location
from content_audit.gates.facts import rules
from content_audit.gates.facts.sections import Section, sections_of
from content_audit.site.piece import Piece
from content_audit.text.folding import fold
from content_audit.text.quotations import QuotationFinder
from content_audit.text.words import words_of

_ONLY_ABSENT = {rules.UNSOURCED_FIGURE.id, rules.UNSOURCED_LINK.id}
_FOR_A_PERSON = {
    each.id
    for each in (
        rules.OWN_FIGURE,
        rules.COMMISSIONED_CLAIM,
        rules.TRANSLATED_QUOTATION,
        rules.UNREADABLE_SOURCE,
        rules.QUOTE_NOT_IN_SOURCE,
    )
}


def blocked_sections(piece: Piece, findings: Iterable[Finding]) -> list[Section]:
    """Those where a claim is stopped. One in a transcript is listed too, though no rewrite can mend it."""
    stops = list(filter(needs_rewording, findings))
    return [section for section in sections_of(piece) if any(_holds(section, finding) for finding in stops)]


def needs_rewording(finding: Finding) -> bool:
    """A block of this gate, or its review of a claim that the writer has not answered for."""
    return finding.gate == "facts" and finding.severity != "advice" and finding.rule not in _FOR_A_PERSON


def credited_to(commission: str, finding: Finding) -> Finding:
    """Words that the author gave, and that the dossier merely lacks, are not for a rewrite to take out."""
    start = finding.column - (finding.excerpt_column or 1)
    words = (finding.excerpt or "")[start : start + max(0, (finding.end_column or 0) - finding.column)]
    is_given = bool(words_of(words) and QuotationFinder(words_of(commission)).places(words_of(words)))
    if finding.rule not in _ONLY_ABSENT or finding.severity != "review" or not is_given:
        return finding
    where = Location(finding.path, finding.line, finding.column, finding.end_line, finding.end_column)
    given = rules.COMMISSIONED_CLAIM.at(where, fold(words), claim=words)
    return replace(given, excerpt=finding.excerpt, excerpt_column=finding.excerpt_column)


def _holds(section: Section, finding: Finding) -> bool:
    source = section.blocks[0].source
    first, last = source.locate(section.start, section.start + 1), source.locate(section.end - 1, section.end)
    place = (finding.line, finding.column)
    return finding.path == section.path and (first.line, first.column) <= place <= (last.line, last.column)


def outside_changes(piece: Piece, blocked: Sequence[Section], rewritten: str) -> list[FailedCheck]:
    """Empty when `rewritten` is the piece's decoded text with nothing but the blocked sections replaced.

    Otherwise it has the first place that changed: past it, the two texts can no longer be aligned.
    """
    text = piece.document.source.text
    edges = sorted(edge for each in blocked if each.path == piece.path for edge in (each.start, each.end))
    kept = list(zip([0, *edges[1::2]], [*edges[::2], len(text)], strict=True))
    position = 0
    for start, end in kept:
        stretch = text[start:end]
        if start == 0 and (end < len(text) or len(kept) == 1):
            at = 0
        elif end == len(text) and start:
            at = len(rewritten) - len(stretch)
        else:
            at = rewritten.find(stretch, position)
        if at < position or not rewritten.startswith(stretch, at) or (not edges and rewritten != text):
            return [_changed(piece, start, end, rewritten)]
        position = at + len(stretch)
    return []


def _changed(piece: Piece, start: int, end: int, rewritten: str) -> FailedCheck:
    text = piece.document.source.text
    inside = [each for each in sections_of(piece) if each.path == piece.path and start <= each.start < end]
    section = next((each for each in inside if text[each.start : each.end] not in rewritten), None)
    lines = f"{piece.document.source.line_of(start)}–{piece.document.source.line_of(max(start, end - 1))}"
    name = f"`{section.title}`" if section else tr("lines {lines}", lines=lines)
    return FailedCheck(
        "$.pieza.contenido",
        "seccion_alterada",
        tr("text that was not blocked has changed: {name}", name=name),
        tr("Copy everything outside the blocked sections exactly as it was."),
    )
