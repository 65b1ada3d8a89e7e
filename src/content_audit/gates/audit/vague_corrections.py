"""Tells a concrete correction from a vague one."""

from content_audit.lang import word_lists
from content_audit.site.checklist import Point
from content_audit.text.words import words_of

_PLACEHOLDERS = word_lists.words("corrections.empty")
_VAGUE = _PLACEHOLDERS | word_lists.words("corrections.vague")
_FEWEST_TELLING_WORDS = 2


def is_placeholder(evidence: str) -> bool:
    return _PLACEHOLDERS.issuperset(words_of(evidence))


def is_telling(text: str) -> bool:
    return len(set(words_of(text)) - _VAGUE) >= _FEWEST_TELLING_WORDS


def is_concrete(correction: str, point: Point, evidence: str) -> bool:
    """It names something to do to something, in words that it did not merely copy from the brief or the evidence."""
    words = words_of(correction)
    copied = (evidence, point.id, *point.question, *point.reason, *(point.example or ()))
    return is_telling(correction) and all(words != words_of(text) for text in copied)
