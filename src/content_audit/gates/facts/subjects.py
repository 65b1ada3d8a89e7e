"""One key for the forms, synonyms and translations of a word, so that two sentences can be compared."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import Stemmer

from content_audit.content.figures import Tokens
from content_audit.content.figures.names import FUNCTION_WORDS
from content_audit.content.folding import fold

_ALGORITHMS = {"en": "english", "es": "spanish"}
_COGNATE_LETTERS = 6
_SPELLINGS = (("ph", "f"), ("th", "t"), ("y", "i"), ("qu", "c"), ("k", "c"), ("z", "c"))
_SPANISH_SPELLING = r"[ñ¿¡áíóú]|\w{3}(?:os|as|o|ales|ones)\b"
_ENGLISH_SPELLING = r"th|w|\w(?:ing|ed|ly|[^aeiou]s|t)\b"
_LISTED, _GENERAL = "=", "*"


def guess_locale(text: str, declared: str | None, margin: float = 0.5) -> str:
    """The declared locale, unless the text leans to the other language by that many function words."""
    words = Tokens(text).words
    english, spanish = (sum(word in FUNCTION_WORDS[language] for word in words) for language in ("en", "es"))
    common = " ".join(word for word in text.split() if word.islower())
    spelling = len(re.findall(_SPANISH_SPELLING, common)) - len(re.findall(_ENGLISH_SPELLING, common))
    lean = spanish - english + spelling / 2
    language = (declared or "").partition("-")[0]
    if declared and (language not in _ALGORITHMS or abs(lean) < margin):
        return declared
    guessed = "es" if lean > 0 else "en"
    return declared if declared and guessed == language else guessed


@lru_cache(maxsize=16384)
def key_of(written: str, language: str) -> str:
    language = language if language in _ALGORITHMS else "en"
    stem = _stem(written, language)
    if listed := _glossary(language).get(stem):
        return listed
    for spelled, plain in _SPELLINGS:
        stem = stem.replace(spelled, plain)
    return re.sub(r"(.)\1", r"\1", stem)[:_COGNATE_LETTERS]


def is_listed(key: str) -> bool:
    return key.startswith((_LISTED, _GENERAL))


def is_general(key: str) -> bool:
    """Whether the word may stand for many kinds of thing: `people`, but not `patients`."""
    return key.startswith(_GENERAL)


def _stem(written: str, language: str) -> str:
    # The Spanish stemmer takes `alquiler` for a verb and `alquileres` for a noun.
    word = written.lower()
    word = word[:-2] if language == "es" and word.endswith(("ares", "eres", "ores")) else word
    return str(_stemmer(language).stemWord(word)) if word.isascii() else fold(_stemmer(language).stemWord(word))


@cache
def _stemmer(language: str) -> Any:
    # With no cache of its own, a stemmer keeps nothing between calls.
    return Stemmer.Stemmer(_ALGORITHMS[language], 0)


@cache
def _glossary(language: str) -> dict[str, str]:
    keys: dict[str, str] = {}
    for line in Path(__file__).with_name("glossary.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            english, spanish = (side.split() for side in line.removeprefix(_GENERAL).split("|"))
            key = (_GENERAL if line.startswith(_GENERAL) else _LISTED) + english[0]
            for word in english if language == "en" else spanish:
                keys.setdefault(_stem(word, language), key)
    return keys
