"""Cuts the endings off words, with Snowball's stemmers."""

import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import snowballstemmer

ALGORITHMS = {"en": "english", "es": "spanish"}
_LOCK = threading.Lock()


def stem(word: str, language: str) -> str:
    with _LOCK:  # A stemmer holds the word that it is working on.
        return str(_stemmer(language).stemWord(word))


def stemmer_version() -> str:
    """Stems change between releases. Asking the package for its version would slow a commit down."""
    files = {str(sys.modules[type(_stemmer(language)).__module__].__file__) for language in ALGORITHMS}
    return " ".join(str(crc32(Path(file).read_bytes())) for file in sorted(files))


@cache
def _stemmer(language: str) -> Any:
    stemmer = snowballstemmer.stemmer(ALGORITHMS[language])
    stemmer.maxCacheSize = 0  # The callers remember their words, and do it faster.
    return stemmer
