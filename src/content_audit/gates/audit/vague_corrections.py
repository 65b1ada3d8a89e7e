"""Tells a concrete correction from a vague one."""

from typing import Literal

from content_audit.gates.audit.audit_text import AuditText, Origin
from content_audit.gates.audit.evidence_quotes import citations, is_in, quotations_in
from content_audit.lang import word_lists
from content_audit.site.checklist import Point
from content_audit.text.language import ANY_FUNCTION_WORD
from content_audit.text.words import words_of

Grade = Literal["concrete", "described", "vague"]

_PLACEHOLDERS = word_lists.words("corrections.empty")
_VAGUE = _PLACEHOLDERS | word_lists.words("corrections.vague")
_PARTS = word_lists.words("corrections.parts")
_CUTS = word_lists.words("corrections.cuts")
_WISHES = word_lists.words("corrections.wishes")
_FITS_ANY_PIECE = _VAGUE | _PARTS | _CUTS | _WISHES | ANY_FUNCTION_WORD | word_lists.words("corrections.craft")
_ORIGINS: tuple[Origin, ...] = ("title", "body", "transcript")
_FEWEST_TELLING_WORDS = 2
_FEWEST_WORDS_OF_SUBSTANCE = 3


def is_placeholder(evidence: str) -> bool:
    return _PLACEHOLDERS.issuperset(words_of(evidence))


def is_telling(text: str) -> bool:
    return len(set(words_of(text)) - _VAGUE) >= _FEWEST_TELLING_WORDS


def grade(correction: str, wording: str, point: Point, evidence: str, material: AuditText | None) -> Grade:
    """A concrete one carries new words, names words of the piece or says what to cut.

    One that only describes the change is concrete too where there are no words to name, as for a missing passage.
    """
    words = words_of(correction)
    copied = (evidence, point.id, *point.question, *point.reason, *(point.example or ()))
    if is_placeholder(correction) or any(words == words_of(text) for text in copied):
        return "vague"
    if not is_placeholder(wording) or any(_is_wording(quoted, material) for quoted in quotations_in(correction)):
        return "concrete"
    if material and _names_words_of(material, words):
        return "concrete"
    substance = [word for word in dict.fromkeys(words) if word not in _FITS_ANY_PIECE]
    quotes = citations(point, evidence, material) if material else quotations_in(evidence)
    if _CUTS.intersection(words) and (quotes or substance or _PARTS.intersection(words)):
        return "concrete"
    is_about_a_picture = point.needs in ("thumbnail", "frames")
    if len(substance) + is_about_a_picture < _FEWEST_WORDS_OF_SUBSTANCE or _WISHES.intersection(words[:3]):
        return "vague"
    if material is None or not quotes or is_about_a_picture:
        return "concrete"
    return "concrete" if _own(material, words) or any(map(str.isdigit, words)) else "described"


def _is_wording(quoted: str, material: AuditText | None) -> bool:
    """Words of the piece, however small, or new ones. A term of the craft in quotation marks is neither."""
    words = words_of(quoted)
    if not words:
        return True  # A sign, such as a comma.
    if len(words) > 1 or words[0] in ANY_FUNCTION_WORD or words[0] not in _FITS_ANY_PIECE:
        return True
    return material is not None and is_in(quoted, material)


def _names_words_of(material: AuditText, words: list[str]) -> bool:
    """Two of its own words, or one in a phrase of three that the piece has too."""
    own = _own(material, words)
    phrases = (words[start : start + 3] for start in range(len(words) - 2))
    return len(own) > 1 or any(own.intersection(phrase) and material.find(phrase, _ORIGINS) for phrase in phrases)


def _own(material: AuditText, words: list[str]) -> set[str]:
    return {word for word in words if word not in _FITS_ANY_PIECE and material.find([word], _ORIGINS)}
