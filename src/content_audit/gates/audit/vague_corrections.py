"""Tells a concrete correction from a vague one."""

from content_audit.gates.audit.audit_text import AuditText, Origin
from content_audit.gates.audit.evidence_quotes import citations, is_in, quotations_in
from content_audit.lang import word_lists
from content_audit.site.checklist import Point
from content_audit.text.language import ANY_FUNCTION_WORD
from content_audit.text.words import words_of

_PLACEHOLDERS = word_lists.words("corrections.empty")
_VAGUE = _PLACEHOLDERS | word_lists.words("corrections.vague")
_PARTS = word_lists.words("corrections.parts")
_CUTS = word_lists.words("corrections.cuts")
_WISHES = word_lists.words("corrections.wishes")
_FITS_ANY_PIECE = _VAGUE | _PARTS | _CUTS | _WISHES | ANY_FUNCTION_WORD | word_lists.words("corrections.craft")
_FEWEST_TELLING_WORDS = 2
_FEWEST_WORDS_OF_SUBSTANCE = 3


def is_placeholder(evidence: str) -> bool:
    return _PLACEHOLDERS.issuperset(words_of(evidence))


def is_telling(text: str) -> bool:
    return len(set(words_of(text)) - _VAGUE) >= _FEWEST_TELLING_WORDS


def is_concrete(correction: str, wording: str, point: Point, evidence: str, material: AuditText | None) -> bool:
    """It carries new words, names words of the piece, says what to cut, or says what a new passage must hold."""
    words = words_of(correction)
    copied = (evidence, point.id, *point.question, *point.reason, *(point.example or ()))
    if is_placeholder(correction) or any(words == words_of(text) for text in copied):
        return False
    if not is_placeholder(wording) or any(_is_wording(quoted, material) for quoted in quotations_in(correction)):
        return True
    substance = [word for word in dict.fromkeys(words) if word not in _FITS_ANY_PIECE]
    if material and _names_words_of(material, words):
        return True
    if _CUTS.intersection(words):
        quotes = citations(point, evidence, material) if material else quotations_in(evidence)
        if quotes or substance or _PARTS.intersection(words):
            return True
    return len(substance) >= _FEWEST_WORDS_OF_SUBSTANCE and not _WISHES.intersection(words[:3])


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
    origins: tuple[Origin, ...] = ("title", "body", "transcript")
    own = {word for word in words if word not in _FITS_ANY_PIECE and material.find([word], origins)}
    phrases = (words[start : start + 3] for start in range(len(words) - 2))
    return len(own) > 1 or any(own.intersection(phrase) and material.find(phrase, origins) for phrase in phrases)
