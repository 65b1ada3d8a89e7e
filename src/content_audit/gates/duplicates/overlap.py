"""What a piece shares with one published text: words in a row, sentences and vocabulary."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from math import fsum, sqrt
from operator import mul
from typing import NamedTuple

from content_audit.gates.duplicates.neighbours import Subject
from content_audit.gates.duplicates.wording import PHRASE_WORDS, Sentence, Wording

_STRETCH = re.compile(rb"\x01+(?:\x00{1,8}\x01+)*")
_LEAST_SHARED_TERMS = 3
_MOST_ECHOES = 2
_MOST_SENTENCES_PER_TERM = 60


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
        return [found.span() for found in _STRETCH.finditer(self._flags)]


class Echo(NamedTuple):
    """One of the piece's sentences, and the published one that is most like it."""

    likeness: float
    """The cosine of their terms, weighted by rarity."""
    weight: float
    ours: Sentence
    theirs: Sentence


class Overlap:
    """Each measure is taken when it is first asked for. None depends on the order in which texts were indexed."""

    def __init__(self, subject: Subject, path: str) -> None:
        self.subject = subject
        self.path = path
        self.theirs = subject.library.wording(subject.library.keys[path])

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
    def _product(self) -> float:
        mine, theirs, rarity = self.subject.weights, self.theirs.terms, self.subject.rarity
        return fsum(mine[term] * theirs[term] * rarity[term] for term in mine.keys() & theirs.keys())

    @cached_property
    def similarity(self) -> float:
        """The cosine of their TF-IDF vectors."""
        weights = list(self._their_weights())
        return self._product and self._product / sqrt(fsum(map(mul, weights, weights)))

    def _their_weights(self) -> Iterator[float]:
        return map(mul, self.theirs.terms.values(), self.subject.rarities(self.theirs.terms))

    def reaches(self, similarity: float) -> bool:
        """Usually says no after looking up a few of the other's terms."""
        room = (self._product / similarity) ** 2
        for weight in self._their_weights():
            room -= weight * weight
            if room < 0:
                return False
        return self._product > 0

    @cached_property
    def echoes(self) -> list[Echo]:
        """The most alike first. A published sentence may be split in two, but cannot account for a whole piece."""
        used: Counter[Sentence] = Counter()
        kept = []
        for echo in sorted(self._nearest_sentences(), key=lambda echo: -echo.likeness):
            used[echo.theirs] += 1
            if used[echo.theirs] <= _MOST_ECHOES:
                kept.append(echo)
        return kept

    def _nearest_sentences(self) -> Iterator[Echo]:
        rarity, sentences = self.subject.rarity, self.theirs.sentences
        holders = defaultdict(list)
        for number, sentence in enumerate(sentences):
            for term in filter(self.subject.weights.__contains__, sentence.terms):
                holders[term].append(number)
        sizes = [sqrt(fsum(self.subject.rarities(sentence.terms))) for sentence in sentences]
        same = {sentence.terms: sentence for sentence in reversed(sentences)}
        for sentence, weight in zip(self.subject.wording.sentences, self.subject.sentence_weights, strict=True):
            if sentence.terms in same:
                yield Echo(1, weight, sentence, same[sentence.terms])
                continue
            shared: dict[int, float] = defaultdict(float)
            terms = sorted(filter(holders.__contains__, sentence.terms))
            for term in terms if len(terms) >= _LEAST_SHARED_TERMS else ():
                gain = rarity[term]
                for number in holders[term][:_MOST_SENTENCES_PER_TERM]:
                    shared[number] += gain / sizes[number]
            best = max(shared, key=shared.__getitem__, default=None)
            if best is not None and len(sentence.terms & sentences[best].terms) >= _LEAST_SHARED_TERMS:
                yield Echo(shared[best] / sqrt(weight), weight, sentence, sentences[best])

    def echoed(self, likeness: float, template: Marks | None = None) -> list[Echo]:
        """The echoes that are at least so alike, less those of sentences that are mostly template."""
        echoes = [echo for echo in self.echoes if echo.likeness >= likeness]
        return [echo for echo in echoes if not (template and template.covers_most(echo.ours))]

    def echoed_share(self, likeness: float, template: Marks | None = None) -> float:
        """Of the piece, with sentences weighted by the rarity of their terms."""
        weight = fsum(echo.weight for echo in self.echoed(likeness, template))
        return weight and weight / fsum(self.subject.sentence_weights)

    def source_share(self, likeness: float) -> float:
        """How much of the other text is echoed."""
        terms = sum(len(sentence.terms) for sentence in {echo.theirs for echo in self.echoed(likeness)})
        return terms and terms / sum(len(sentence.terms) for sentence in self.theirs.sentences)
