"""Whether an episode of a series says anything that another episode does not."""

from collections import Counter
from itertools import pairwise

from content_audit.gates.duplicates.boilerplate import LONGEST_FORM_WORDS
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.numbered_names import is_number, tokens
from content_audit.gates.duplicates.overlap import Overlap

_NEW_TERMS = 3
_SOCIAL_WORDS = 150
_NEW_SHARE_OF_A_SOCIAL_POST = 0.25


def adds_nothing(overlap: Overlap) -> bool:
    """No other version, date or figure, and hardly a word of its own."""
    text, terms = overlap.subject.text, overlap.subject.wording.terms
    # A social post that is sent again often gets a new opening line and a new link.
    is_social = _is_social(overlap.subject)
    enough = max(_NEW_TERMS, _NEW_SHARE_OF_A_SOCIAL_POST * len(terms) * is_social)
    if len(terms.keys() - overlap.theirs.terms.keys()) >= enough:
        return False
    other = overlap.subject.corpus.text(overlap.path)
    if other is None:
        return True
    if _is_redated(overlap.subject, other):
        return False
    ours, theirs = (tokens(_prose(each) if is_social else _as_written(each)) for each in (text, other))
    if _has_new_number(ours, theirs):
        return False
    # The month may be in a language that no list has.
    return is_social or {word for before, word in pairwise(ours) if before.isnumeric()} <= set(theirs)


def is_new_notice(overlap: Overlap) -> bool:
    """Both are short, and this one's prose has a date, version or figure of its own."""
    subject, other = overlap.subject, overlap.subject.corpus.text(overlap.path)
    if other is None or _is_social(subject) or len(overlap.theirs) > LONGEST_FORM_WORDS:
        return False
    if _is_redated(subject, other):
        return True
    # A heading may only repeat the title, and a new title does not make a new piece.
    said = " ".join(block.text for block in subject.text.body if block.kind != "heading")
    return _has_new_number(tokens(said), tokens(_prose(other)))


def _is_redated(subject: Subject, other: IndexedText) -> bool:
    """A piece with no body has nowhere else to give its date."""
    return subject.text.is_front_matter and not _is_social(subject) and subject.text.meta.date != other.meta.date


def _is_social(subject: Subject) -> bool:
    return len(subject.wording) < _SOCIAL_WORDS and bool(subject.text.meta.audit.platforms or not subject.card.title)


def _has_new_number(ours: list[str], theirs: list[str]) -> bool:
    return bool(Counter(filter(is_number, ours)) - Counter(filter(is_number, theirs)))


def _prose(text: IndexedText) -> str:
    return " ".join(block.text for block in text.body)


def _as_written(text: IndexedText) -> str:
    """With its code and links, where a release note may have all that is new."""
    first = text.body[0]
    return first.source.text[first.offsets[0] :]
