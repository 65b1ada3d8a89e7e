"""What counts as a word when two texts are compared.

Figures need a finer grain (`figures/tokens.py`), and the duplicate index stores words in a form of its own.
"""

import re
from functools import lru_cache

from content_audit.text.folding import fold

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
"""Scripts with no spaces, in which each character counts as a word."""
_LETTERS = rf"(?:[^\W_{_UNSPACED}][\u0300-\u036f\xad\u200b-\u200d\u2060]*)+"

WORD = re.compile(rf"[{_UNSPACED}]|{_LETTERS}")
COMPOUND_WORD = re.compile(rf"[{_UNSPACED}]|{_LETTERS}(?:['’-]{_LETTERS})*")
"""As a writer counts them: `don't` and `well-kept` are one word each."""


def words_of(text: str) -> list[str]:
    return [plain_word(word) for word in WORD.findall(text)]


@lru_cache(maxsize=2**14)
def plain_word(word: str) -> str:
    """Without case or accents: a model may lose them when it quotes."""
    return fold(word).replace("ñ", "n")
