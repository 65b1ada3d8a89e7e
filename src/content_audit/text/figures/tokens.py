"""Text as words, numbers and signs, and tables of phrases to look for among them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from content_audit.text.folding import fold

V = TypeVar("V")

_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff"
_LETTER = r"[^\W\d_¼-¾⅐-⅞¹⁰-⁹]"
_TOKEN = re.compile(
    r"(?<![\d.,/:-])\d{1,3}(?:[ \u00a0\u2009\u202f'’]\d{3})+(?:[.,]\d+){0,2}(?!\d)"
    rf"|(?:(?<![\w.,)\]%»”\"])[.,])?\d(?:[{_INVISIBLE}]*[.,]?[{_INVISIBLE}]*\d)*"
    rf"|{_LETTER}(?:[\u0300-\u036f{_INVISIBLE}]*{_LETTER})*[\u0300-\u036f]*"
    rf"|[^\s{_INVISIBLE}]"
)
_PLAIN_WORDS = re.compile("[a-z ]*").fullmatch
_SIGNS = {"–": "-", "−": "-", "⁄": "/", "º": "°", "ª": "a", "²": "2", "³": "3", "ñ": "n", "﹩": "$"}
_ENDINGS = {"ar": "ado a an o aron aba aban ando", "er": "ido e en io ieron ia ian iendo"}


@lru_cache(maxsize=8192)
def _plain(written: str) -> str:
    if written.isascii():
        return written.lower()
    return "".join(_SIGNS.get(char, char) for char in fold(written))


class Tokens:
    """An index before the first token or after the last one reads as an empty token."""

    def __init__(self, text: str, locale: str = "en") -> None:
        self.text = text
        self.locale = locale
        self.language = locale.partition("-")[0]
        self.spans = [found.span() for found in _TOKEN.finditer(text)]
        self.words = [_plain(text[start:end]) for start, end in self.spans]
        """In lower case and without accents."""

    def __len__(self) -> int:
        return len(self.words)

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def written(self, first: int, stop: int | None = None) -> str:
        if not 0 <= first < len(self.words):
            return ""
        return self.text[slice(*self.span(first, min(stop or first + 1, len(self.words))))]

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The offsets in the text of the tokens from `first` to just before `stop`."""
        return self.spans[first][0], self.spans[stop - 1][1]

    def glued(self, index: int) -> bool:
        """Whether the token touches the one before it."""
        return 0 < index < len(self.spans) and self.spans[index - 1][1] == self.spans[index][0]

    def is_digits(self, index: int) -> bool:
        return 0 <= index < len(self.spans) and self.text[self.spans[index][1] - 1].isdecimal()

    def is_word(self, index: int) -> bool:
        return self.word(index)[:1].isalpha()

    def is_capitalised(self, index: int) -> bool:
        return self.is_word(index) and self.written(index) != self.written(index).lower()


class Phrases(Generic[V]):
    """Built from values, each with its phrases, listed or between commas. The longest phrase wins."""

    def __init__(self, table: Mapping[V, str | Iterable[str]]) -> None:
        self._values: dict[tuple[str, ...], V] = {}
        self._longest: dict[str, int] = {}
        for value, phrases in table.items():
            for phrase in phrases.split(",") if isinstance(phrases, str) else phrases:
                if words := tuple(phrase.split() if _PLAIN_WORDS(phrase) else Tokens(phrase).words):
                    self._values[words] = value
                    for edge in (words[0], words[-1]):
                        self._longest[edge] = max(len(words), self._longest.get(edge, 0))

    def at(self, tokens: Tokens, first: int) -> tuple[V, int] | None:
        """The value of the phrase that starts at `first`, and the index after it."""
        if not (longest := self._longest.get(tokens.word(first))):
            return None
        for stop in range(min(len(tokens), first + longest), first, -1):
            if (words := tuple(tokens.words[first:stop])) in self._values:
                return self._values[words], stop
        return None

    def before(self, tokens: Tokens, stop: int) -> tuple[V, int] | None:
        """The value of the phrase that ends just before `stop`, and the index of its first token."""
        for first in range(max(0, stop - self._longest.get(tokens.word(stop - 1), 0)), stop):
            if (words := tuple(tokens.words[first:stop])) in self._values:
                return self._values[words], first
        return None

    def within(self, tokens: Tokens, first: int = 0, stop: int | None = None) -> list[tuple[V, int, int]]:
        """Each phrase that starts in the stretch, with its first token and the index after it."""
        found = []
        index, stop = max(0, first), len(tokens) if stop is None else stop
        while index < stop:
            if phrase := self.at(tokens, index):
                found.append((phrase[0], index, phrase[1]))
            index = phrase[1] if phrase else index + 1
        return found


def is_plural(word: str) -> bool:
    regular = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us"))
    return regular or word in ("people", "children", "men", "women", "staff")


def word_set(words: str) -> frozenset[str]:
    """Write the words as `Tokens.words` has them."""
    return frozenset(words.split())


def conjugated(verbs: str) -> str:
    """Regular Spanish verbs (`rozar, informar de`) in the third person, as phrases for `Phrases`.

    A participle comes only after `ha`: on its own it is an adjective, as in `un ahorro garantizado`.
    """
    phrases: list[str] = []
    for phrase in verbs.split(","):
        verb, _, rest = phrase.strip().partition(" ")
        participle, *endings = _ENDINGS["ar" if verb.endswith("ar") else "er"].split()
        phrases += (f"{verb[:-2]}{ending} {rest}" for ending in endings)
        phrases += (f"{have} {verb[:-2]}{participle} {rest}" for have in ("ha", "han", "habia"))
    return ",".join(phrases)
