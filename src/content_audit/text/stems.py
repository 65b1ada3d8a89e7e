"""Cuts the endings off words, with Snowball's stemmers."""

import threading
from functools import cache
from typing import Any

import snowballstemmer

ALGORITHMS = {"en": "english", "es": "spanish"}
_LOCK = threading.Lock()


def stem(word: str, language: str) -> str:
    with _LOCK:  # A stemmer holds the word that it is working on.
        return str(_stemmer(language).stemWord(word))


def stemmer_version() -> str:
    """Stems change between releases."""
    if compiled := getattr(snowballstemmer, "Stemmer", None):
        return f"PyStemmer {compiled.version()}"
    from importlib.metadata import version

    return version("snowballstemmer")


@cache
def _stemmer(language: str) -> Any:
    stemmer = snowballstemmer.stemmer(ALGORITHMS[language])
    stemmer.maxCacheSize = 0  # The callers remember their words, and do it faster.
    return stemmer
