"""Where the sentences of a text are."""

import re

_UP_TO_A_STOP = r"(?s).+?(?:[.!?…]+[\"'»”’)]*\s+|[。！？]|$)"


def sentence_spans(text: str, language: str) -> list[tuple[int, int]]:
    """As a reader finds them: an abbreviation ends none, and a quotation stays whole. Too slow to load for a commit."""
    from sentencex import get_sentence_boundaries

    return [(found["start_index"], found["end_index"]) for found in get_sentence_boundaries(language, text)]


def spans_between_stops(text: str) -> list[tuple[int, int]]:
    """Cut at every stop, in any language. It decides which audits are accepted, so it must never shift."""
    return [found.span() for found in re.finditer(_UP_TO_A_STOP, text)]
