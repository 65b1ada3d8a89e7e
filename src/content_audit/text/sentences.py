"""Where the sentences of a text are."""

import re
from functools import cache
from itertools import pairwise

from content_audit.lang import word_lists

_UP_TO_A_STOP = r"(?s).+?(?:[.!?…]+[\"'»”’)]*\s+|[。！？]|$)"
_STOP = r"(?<![.!?…])([.!?…]++)[\"'»”’)\]]*+\s++(?=\S)|[。！？]++(?=.)|\n[ \t]*+\n\s*+(?=\S)"
_ENCLOSED = r"«[^«»]*»|“[^“”]*”|\([^()]*\)|(?<!\w)\"(?=\S)[^\"]*\""
_LONGEST_ABBREVIATION = 8


def sentence_spans(text: str, language: str) -> list[tuple[int, int]]:
    """As a reader finds them: an abbreviation ends none, and a quotation or a bracket stays whole."""
    enclosed = {at for found in re.finditer(_ENCLOSED, text) for at in range(found.start() + 1, found.end())}
    stops = (stop for stop in re.finditer(_STOP, text) if stop.end() not in enclosed)
    ends = [stop.end() for stop in stops if not stop[1] or _ends_a_sentence(stop, language)]
    return list(pairwise([0, *ends, len(text)])) if text else []


def _ends_a_sentence(stop: re.Match[str], language: str) -> bool:
    text, start = stop.string, stop.start()
    following = text[stop.end() : stop.end() + 2]
    if stop[0].rstrip() != ".":
        return not following[0].islower()
    before = re.split(r"[^\w.]", text[max(0, start - _LONGEST_ABBREVIATION) : start])[-1]
    word, (before_anything, before_a_number) = before.lower(), _abbreviations(language)
    if word in before_anything or (len(before) == 1 and before.isupper()):
        return False
    if following[0].isdigit():
        return word not in before_a_number
    # A name such as "npm" may start a sentence, but not after a word as short as an abbreviation.
    return not (following.islower() and re.fullmatch(r"[^\W\d]{1,4}|(?:[^\W\d]\.)+[^\W\d]", word))


@cache
def _abbreviations(language: str) -> tuple[frozenset[str], frozenset[str]]:
    return (
        word_lists.words("abbreviations.before_anything", language),
        word_lists.words("abbreviations.before_a_number", language),
    )


def spans_between_stops(text: str) -> list[tuple[int, int]]:
    """Cut at every stop, in any language. It decides which audits are accepted, so it must never shift."""
    return [found.span() for found in re.finditer(_UP_TO_A_STOP, text)]
