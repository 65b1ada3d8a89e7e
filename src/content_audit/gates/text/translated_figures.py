"""Compares the figures of a paragraph with those of its translation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from content_audit.core.messages import tr
from content_audit.core.result import Finding, Related
from content_audit.formats.document import Block
from content_audit.gates.text.rules import TRANSLATED_FIGURE
from content_audit.text.figures import Amount, Date, Figure, Tokens, find_figures


class _Stated(NamedTuple):
    figure: Figure
    start: int
    end: int
    text: str


def compare(mine: Block, theirs: Block, my_locale: str, their_locale: str) -> Iterator[Finding]:
    """Only where one figure stands in place of another of its kind. Translators add and drop figures freely."""
    own, other = _stated(mine, my_locale), _stated(theirs, their_locale)
    only_own, only_other = _unmatched(own, other), _unmatched(other, own)
    for stated in only_own:
        alike = [each for each in only_other if _same_kind(stated.figure, each.figure)]
        if len(alike) == 1 and sum(_same_kind(stated.figure, each.figure) for each in only_own) == 1:
            where = theirs.locate(alike[0].start, alike[0].end)
            yield TRANSLATED_FIGURE.at(
                mine.locate(stated.start, stated.end),
                f"{stated.text} {alike[0].text}",
                related=(Related(tr("translation"), where.path, where.line, theirs.text),),
                figure=stated.text,
                theirs=alike[0].text,
                other=where.path,
            )


def _stated(block: Block, locale: str) -> list[_Stated]:
    tokens = Tokens(block.text, locale)
    spans = ((figure, *tokens.span(figure.first, figure.stop)) for figure in find_figures(tokens))
    return [_Stated(figure, start, end, block.text[start:end]) for figure, start, end in spans]


def _unmatched(own: list[_Stated], other: list[_Stated]) -> list[_Stated]:
    """A number in words may match one in digits, but is never reported: `un` and `one` are also other things."""
    in_digits = (stated for stated in own if re.search(r"\d", stated.text))
    return [stated for stated in in_digits if not any(_agree(stated, each) for each in other)]


def _agree(one: _Stated, other: _Stated) -> bool:
    first, second = one.figure, other.figure
    if isinstance(first, Date) and isinstance(second, Date):
        pairs = (zip(day, their_day, strict=True) for day in first.values for their_day in second.values)
        if any(all(a == b or None in (a, b) for a, b in parts) for parts in pairs):
            return True
    elif isinstance(first, Amount) and isinstance(second, Amount):
        if set(first.values) & set(second.values):
            return True
        if first.scale != second.scale:
            return False
    # Many translations keep the original's separators, and a year may read as an amount on one side only.
    return re.findall(r"\d+", one.text) == re.findall(r"\d+", other.text)


def _same_kind(first: Figure, second: Figure) -> bool:
    if isinstance(first, Date) or isinstance(second, Date):
        return type(first) is type(second)
    if not (first.unit and second.unit):
        return first.unit is second.unit
    currencies = first.unit.currencies, second.unit.currencies
    return first.unit[:2] == second.unit[:2] and (not any(currencies) or bool(currencies[0] & currencies[1]))
