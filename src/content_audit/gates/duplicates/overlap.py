"""What a piece shares with one published text: words in a row, sentences and vocabulary."""

import re
from collections import defaultdict
from collections.abc import Container
from functools import cached_property
from math import fsum, sqrt
from typing import NamedTuple

from content_audit.gates.duplicates.neighbours import Subject
from content_audit.gates.duplicates.wording import PHRASE_WORDS, Sentence, Wording

_STRETCH = re.compile(rb"\x01+(?:\x00{1,8}\x01+)*")
_LEAST_SHARED_TERMS = 2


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

    def stretches(self) -> list[tuple[int, int]]:
        """A few changed words do not end a stretch."""
        return [found.span() for found in _STRETCH.finditer(self._flags)]


class Echo(NamedTuple):
    """The published sentence that is most like one of the piece's."""

    likeness: float
    theirs: Sentence | None


class Overlap:
    """Each measure is taken when it is first asked for. Sums are exact, so no order can change a verdict."""

    def __init__(self, subject: Subject, path: str, theirs: Wording) -> None:
        self.subject = subject
        self.path = path
        self.theirs = theirs

    @cached_property
    def phrases(self) -> set[int]:
        return self.subject.wording.phrase_set.intersection(self.theirs.phrases)

    @cached_property
    def copied(self) -> Marks:
        """The piece's words that the other has, five or more in a row."""
        return Marks.covering(self.subject.wording, self.phrases)

    @cached_property
    def taken(self) -> Marks:
        """The same words in the other."""
        return Marks.covering(self.theirs, self.phrases)

    @cached_property
    def similarity(self) -> float:
        """The cosine of their TF-IDF vectors."""
        mine, theirs, rarity = self.subject.weights, self.theirs.terms, self.subject.rarity
        shared = fsum(mine[term] * theirs[term] * rarity[term] for term in mine.keys() & theirs.keys())
        return shared and shared / sqrt(fsum((times * rarity[term]) ** 2 for term, times in theirs.items()))

    @cached_property
    def echoes(self) -> list[Echo]:
        """One for each of the piece's sentences. Likeness is the cosine of their terms, weighted by rarity."""
        rarity, sentences = self.subject.rarity, self.theirs.sentences
        holders = defaultdict(list)
        for number, sentence in enumerate(sentences):
            for term in self.subject.weights.keys() & sentence.terms:
                holders[term].append(number)
        sizes = [sqrt(fsum(map(rarity.__getitem__, sentence.terms))) for sentence in sentences]
        echoes = []
        for sentence, weight in zip(self.subject.wording.sentences, self.subject.sentence_weights, strict=True):
            shared: dict[int, float] = defaultdict(float)
            for term in sorted(holders.keys() & sentence.terms):
                gain = rarity[term]
                for number in holders[term]:
                    shared[number] += gain
            likeness, best = max(((total / sizes[n], -n) for n, total in shared.items()), default=(0.0, 0))
            if likeness and len(sentence.terms & sentences[-best].terms) >= _LEAST_SHARED_TERMS:
                echoes.append(Echo(likeness / sqrt(weight), sentences[-best]))
            else:
                echoes.append(Echo(0.0, None))
        return echoes
