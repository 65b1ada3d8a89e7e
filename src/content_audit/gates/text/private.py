"""Reports what was masked when the piece's files were read."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from zlib import crc32

from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.gates.text import rules
from content_audit.site.piece import Piece
from content_audit.text.source import Hidden, Source

_NUMBER_KEYS = 4096
"""A finding's id must tell two numbers apart, yet a whole hash of nine digits would give them away."""


def sources_of(piece: Piece) -> list[Source]:
    """The files whose text is published."""
    return list(dict.fromkeys([piece.document.source, *(block.source for block in piece.blocks[-1:])]))


def private_data(piece: Piece) -> Iterator[Finding]:
    for source in sources_of(piece):
        for place in source.hidden:
            where, value = source.locate(place.start, place.end), source.written[place.start : place.end]
            if place.kind == "number":
                key = f"{place.name} {crc32(value.encode()) % _NUMBER_KEYS}"
                yield rules.PERSONAL_NUMBER.at(where, key, what=_name_of(place))
            else:
                yield rules.SECRET.at(where, value, what=_name_of(place))


def without_private_data(findings: Iterable[Finding], source: Source) -> Iterator[Finding]:
    """An outside linter reads the file unmasked, and may quote any part of the line that it is about."""
    lines = {line for each in source.hidden for line in range(source.line_of(each.start), source.line_of(each.end) + 1)}
    for finding in findings:
        about = range(finding.line, (finding.end_line or finding.line) + 1)
        if finding.path == source.path and not lines.isdisjoint(about):
            message = tr("The message is not shown, because its line holds a secret or a personal number.")
            finding = replace(finding, message=message, fix=tr("Remove that first."), replacement=None, related=None)
        yield finding


def _name_of(place: Hidden) -> str:
    if place.kind == "key":
        return tr("a private key")
    if place.kind == "token":
        return tr("a credential for {service}", service=place.name)
    if place.name == "card":
        return tr("a card number")
    return tr("a bank account number") if place.name == "IBAN" else tr("an identity number ({kind})", kind=place.name)
