"""Which words of a text lie in certain phrases."""

import re
from collections.abc import Iterable
from functools import cached_property

from content_audit.gates.duplicates.fingerprints import PHRASE_WORDS, Fingerprints, IndexedSentence

_STRETCH = rb"\x01+(?:\x00{1,8}\x01+)*"


class WordMask:
    """A set of word positions, kept as one byte each in an integer, which makes the set operations fast."""

    def __init__(self, bits: int, length: int) -> None:
        self._bits = bits
        self._length = length

    @classmethod
    def shared_phrases(cls, wording: Fingerprints, other: Fingerprints) -> "WordMask":
        """The first word of each phrase that the other text has too."""
        flags = bytes(map(other.phrase_set.__contains__, wording.phrases))
        return cls(int.from_bytes(flags, "little"), len(wording))

    @classmethod
    def in_at_least(cls, times: int, marks: Iterable["WordMask"], length: int) -> "WordMask":
        """The positions that so many of the `marks` have."""
        reached = [-1] + [0] * times
        for each in marks:
            for level in range(times, 0, -1):
                reached[level] |= reached[level - 1] & each._bits
        return cls(reached[times], length)

    def whole_phrases(self) -> "WordMask":
        """The words of the phrases that start at these."""
        bits = self._bits
        for word in range(1, PHRASE_WORDS):
            bits |= self._bits << 8 * word
        return WordMask(bits, self._length)

    def __contains__(self, position: int) -> bool:
        return bool(self._flags[position])

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __sub__(self, other: "WordMask") -> "WordMask":
        return WordMask(self._bits & ~other._bits, self._length)

    def __or__(self, other: "WordMask") -> "WordMask":
        return WordMask(self._bits | other._bits, self._length)

    @cached_property
    def _flags(self) -> bytes:
        return self._bits.to_bytes(self._length, "little")

    def within(self, start: int, end: int) -> int:
        return self._flags.count(1, start, end)

    def covers_most(self, sentence: IndexedSentence) -> bool:
        return 2 * self.within(sentence.start, sentence.end) > sentence.end - sentence.start

    def stretches(self) -> list[tuple[int, int]]:
        """A few changed words do not end a stretch."""
        return [found.span() for found in re.finditer(_STRETCH, self._flags)]
