"""Spanish and English: their function words, and which of the two a text is in."""

import re

from content_audit.lang import word_lists
from content_audit.text.folding import fold

FUNCTION_WORDS = {language: word_lists.words("function_words", language) for language in ("en", "es")}
"""Folded. Fewer than the duplicate index's stop words, of which some matter in a claim: `dos`, `bajo`, `nada`."""
ANY_FUNCTION_WORD = word_lists.words("function_words")

_SPANISH_SPELLING = r"[ñ¿¡áíóú]|\w{3}(?:os|as|o|ales|ones)\b"
_ENGLISH_SPELLING = r"th|w|\w(?:ing|ed|ly|[^aeiou]s|t)\b"


def guess_locale(text: str, declared: str | None, margin: float = 0.5) -> str:
    """The declared locale, unless the text leans to the other language by that many function words."""
    words = re.findall(r"[^\W\d_]+", fold(text))
    english, spanish = (sum(word in FUNCTION_WORDS[language] for word in words) for language in ("en", "es"))
    common = " ".join(word for word in text.split() if word.islower())
    spelling = len(re.findall(_SPANISH_SPELLING, common)) - len(re.findall(_ENGLISH_SPELLING, common))
    lean = spanish - english + spelling / 2
    language = (declared or "").partition("-")[0]
    if declared and (language not in FUNCTION_WORDS or abs(lean) < margin):
        return declared
    guessed = "es" if lean > 0 else "en"
    return declared if declared and guessed == language else guessed
