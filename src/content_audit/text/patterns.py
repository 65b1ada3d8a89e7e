"""Users' words, phrases and regular expressions, matched as whole words in folded text.

`config.patterns` refuses those that could never match.
"""

import re
import time
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.text.folding import BREAK, Folded, fold

TIME_LIMIT_S = 2.0
"""Of processor time, for one pattern on one piece."""

Span = tuple[int, int]

# Thai, Chinese and Japanese put no spaces between words, so a match may start or end anywhere in them.
_UNSPACED = (("\u0e00", "\u0eff"), ("\u2e80", "\ua4cf"))
_LETTER = r"[^\W_²³¹\u0e00-\u0eff\u2070-\u2079\u2e80-\ua4cf]"
_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"


def find_phrase(phrase: str, folded: Folded) -> list[Span]:
    """Where a literal word or phrase is, as offsets in `folded.original`."""
    needle, text = _needle(phrase), folded.text
    spans, start = [], text.find(needle) if needle else -1
    while start >= 0:
        end = start + len(needle)
        if is_whole := is_edge(text, start) and is_edge(text, end):
            spans.append(folded.span(start, end))
        start = text.find(needle, end if is_whole else start + 1)
    return spans


def find_pattern(pattern: str, folded: Folded) -> list[Span]:
    """Where a regular expression matches, as offsets in `folded.original`. Raises `AuditError` past the time limit.

    A pattern with `(?-i)` asks for the text exactly as it is written.
    """
    if not any(char in pattern for char in "\\.^$*+?{}[]|()"):
        return find_phrase(pattern, folded)
    deadline = time.process_time() + TIME_LIMIT_S
    try:
        spans = []
        if "(?-i" not in pattern:
            spans = [folded.span(*span) for span in _search(_fold_pattern(pattern), folded.text, deadline)]
        # These may be about the very things that folding removes: an accent by its code, or doubled spaces.
        if re.search(r"\(\?-i|\\[uUxNp]|[^\0-~]-|  |(?: |\\s)\{", pattern):
            spans += _search(pattern, folded.original, deadline)
    except TimeoutError:
        raise _too_slow(pattern) from None
    return without_overlaps(spans)


def without_overlaps(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return kept


def is_edge(text: str, index: int) -> bool:
    """Whether `index` lies anywhere but between two characters of one word."""
    return not (0 < index < len(text) and _in_word(text[index - 1]) and _in_word(text[index]))


@cache
def _in_word(char: str) -> bool:
    is_spaced = not any(first <= char <= last for first, last in _UNSPACED)
    return is_spaced and (char.isalpha() or char.isdecimal() or unicodedata.category(char) in ("Mn", "Mc"))


@cache
def _needle(phrase: str) -> str:
    return fold(phrase).strip()


@cache
def _fold_pattern(pattern: str) -> str:
    """Folds the letters, and leaves the syntax and the ends of ranges alone."""
    pattern = unicodedata.normalize("NFC", pattern)
    return re.sub(r"(\[[^\]]*\])|[^\0-~]+", _fold_part, pattern)


def _fold_part(part: re.Match[str]) -> str:
    if not part[1]:
        return re.escape(fold(part[0]))
    return re.sub(
        r".-[^\]]|([^\0-~])", lambda item: re.escape(fold(item[1]) or item[1]) if item[1] else item[0], part[1]
    )


@cache
def _compile(pattern: str) -> Any:
    """Importing `regex` is slow. A pattern with no repetition and few choices cannot run long, so it goes without."""
    whole = f"{_EDGE}(?:{pattern}){_EDGE}"
    is_plain = not re.search(r"[*+{]|\(\?[^:]|\\[^\WbBdDsSwW]|\[[^\]]*(?:\[|--|&&|~~|\|\|)", pattern)
    if is_plain and pattern.count("?") + pattern.count("(") <= 6:
        return re.compile(whole, re.IGNORECASE)
    import regex

    return regex.compile(whole, regex.IGNORECASE)


def _search(pattern: str, text: str, deadline: float) -> Iterator[Span]:
    compiled, base = _compile(pattern), 0
    is_bounded = isinstance(compiled, re.Pattern)
    for part in text.split(BREAK):
        limit = {} if is_bounded else {"timeout": max(deadline - time.process_time(), 0.001)}
        for found in compiled.finditer(part, **limit):
            if found[0].strip() or len(found[0]) > 1:
                yield base + found.start(), base + found.end()
        base += len(part) + 1


def _too_slow(pattern: str) -> AuditError:
    return AuditError(
        tr("the pattern `{pattern}` took more than {time_limit_s:g} s", pattern=pattern, time_limit_s=TIME_LIMIT_S),
        fix=tr("Simplify it in the configuration. A repetition inside another, as in `(a+)+`, is the usual cause."),
    )
