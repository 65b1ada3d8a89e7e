"""Which words of a text lie in certain phrases."""

import re
from collections.abc import Container
from functools import cached_property

from content_audit.gates.duplicates.wording import PHRASE_WORDS, Sentence, Wording

_STRETCH = rb"\x01+(?:\x00{1,8}\x01+)*"


class Marks:
    """A set of word positions, kept as one byte each in an integer, which makes the set operations fast."""

    def __init__(self, bits: int, length: int) -> None:
        self._bits = bits
        self._length = length

    @classmethod
    def covering(cls, wording: Wording, phrases: Container[int]) -> "Marks":
        """The words that lie in one of the phrases."""
        starts, bits = int.from_bytes(bytes(map(phrases.__contains__, wording.phrases)), "little"), 0
        for word in range(PHRASE_WORDS):
            bits |= starts << 8 * word
        return cls(bits, len(wording))

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __sub__(self, other: "Marks") -> "Marks":
        return Marks(self._bits & ~other._bits, self._length)

    def __or__(self, other: "Marks") -> "Marks":
        return Marks(self._bits | other._bits, self._length)

    @cached_property
    def _flags(self) -> bytes:
        return self._bits.to_bytes(self._length, "little")

    def within(self, start: int, end: int) -> int:
        return self._flags.count(1, start, end)

    def covers_most(self, sentence: Sentence) -> bool:
        return 2 * self.within(sentence.start, sentence.end) > sentence.end - sentence.start

    def stretches(self) -> list[tuple[int, int]]:
        """A few changed words do not end a stretch."""
        return [found.span() for found in re.finditer(_STRETCH, self._flags)]
