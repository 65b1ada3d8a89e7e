"""One key for the forms, synonyms and translations of a word, so that two sentences can be compared."""

import re
from functools import cache, lru_cache
from pathlib import Path

from content_audit.text.folding import fold
from content_audit.text.stems import ALGORITHMS, stem

_COGNATE_LETTERS = 6
_SPELLINGS = (("ph", "f"), ("th", "t"), ("y", "i"), ("qu", "c"), ("k", "c"), ("z", "c"))
_LISTED, _GENERAL = "=", "*"


@lru_cache(maxsize=16384)
def key_of(written: str, language: str) -> str:
    """Only the Spanish stemmer drops a last vowel, and a name must have one key in both languages."""
    key = _whole_key(written, language)
    return key if is_listed(key) else re.sub(r"(?<=.{3})[aeo]$", "", key)[:_COGNATE_LETTERS]


def stored_key_of(written: str, language: str) -> str:
    """For the id of a finding. Approvals hold those ids, so this must not change."""
    key = _whole_key(written, language)
    return key if is_listed(key) else key[:_COGNATE_LETTERS]


def _whole_key(written: str, language: str) -> str:
    language = language if language in ALGORITHMS else "en"
    key = _stem(written, language)
    if listed := _glossary(language).get(key):
        return listed
    for spelled, plain in _SPELLINGS:
        key = key.replace(spelled, plain)
    return re.sub(r"(.)\1", r"\1", key)


def is_listed(key: str) -> bool:
    return key.startswith((_LISTED, _GENERAL))


def is_general(key: str) -> bool:
    """Whether the word may stand for many kinds of thing: `people`, but not `patients`."""
    return key.startswith(_GENERAL)


def _stem(written: str, language: str) -> str:
    # The Spanish stemmer takes `alquiler` for a verb and `alquileres` for a noun.
    word = written.lower()
    word = word[:-2] if language == "es" and word.endswith(("ares", "eres", "ores")) else word
    return stem(word, language) if word.isascii() else fold(stem(word, language))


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
