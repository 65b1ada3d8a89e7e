"""Text as the hashes of its runs of five words, in arrays: a large site has tens of millions."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np

_LENGTH = 5
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")


def words_of(text: str) -> list[str]:
    """Without punctuation, which generators restyle. In a script with no spaces, each character counts as one."""
    return _WORD.findall(unicodedata.normalize("NFC", text.replace("\xad", "")).lower())


def phrases_of(words: Sequence[str]) -> np.ndarray:
    """One for each word that starts a run. A string's hash would differ in each process; a number's does not."""
    numbers = [crc32(word.encode()) for word in words]
    runs = zip(*(numbers[start:] for start in range(_LENGTH)), strict=False)
    return np.fromiter(map(hash, runs), np.int64, max(0, len(words) - _LENGTH + 1))


def covered(found: np.ndarray) -> np.ndarray:
    """From which phrases were found, to which words lie in one of them."""
    return np.convolve(found, np.ones(_LENGTH)) > 0 if len(found) else found


def stretches(marks: np.ndarray, shortest: int) -> list[tuple[int, int]]:
    """The start and the length of each unbroken run of marks."""
    edges = np.flatnonzero(np.diff(np.concatenate(([False], marks, [False])))).tolist()
    return [(start, end - start) for start, end in zip(edges[::2], edges[1::2], strict=True) if end - start >= shortest]


class PhraseSet:
    def __init__(self, parts: Iterable[np.ndarray]) -> None:
        self._sorted = np.concatenate([np.empty(0, np.int64), *parts])
        self._sorted.sort()

    def and_also(self, parts: Iterable[np.ndarray]) -> "PhraseSet":
        more = list(parts)
        return PhraseSet([self._sorted, *more]) if more else self

    def has(self, phrases: np.ndarray) -> np.ndarray:
        if not len(self._sorted):
            return np.zeros(len(phrases), bool)
        found: np.ndarray = self._sorted.take(self._sorted.searchsorted(phrases), mode="clip") == phrases
        return found

    def among(self, phrases: np.ndarray) -> np.ndarray:
        """Those that it has, each once."""
        return np.unique(phrases[self.has(phrases)])

    def others(self, phrases: np.ndarray) -> np.ndarray:
        """Those that it lacks, in their order."""
        lacking: np.ndarray = phrases[~self.has(phrases)]
        return lacking
