"""Which of a piece's sentences have a counterpart in one published text."""

from collections import Counter
from functools import cached_property
from math import fsum, sqrt
from typing import NamedTuple

from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.fingerprints import Fingerprints, IndexedSentence
from content_audit.gates.duplicates.word_mask import WordMask

_LEAST_SHARED_TERMS = 3
_MOST_ECHOES = 2
_MOST_SENTENCES_PER_TERM = 60
_ROUNDING = 1e-9


class SentenceMatch(NamedTuple):
    """One of the piece's sentences, and the published one that is most like it."""

    likeness: float
    """The cosine of their terms, weighted by rarity."""
    weight: float
    ours: IndexedSentence
    theirs: IndexedSentence


class SentenceMatches:
    """A share of the piece weighs its sentences by the rarity of their terms."""

    def __init__(self, subject: Subject, theirs: Fingerprints) -> None:
        self._subject = subject
        self._theirs = theirs
        self._found: dict[frozenset[int], tuple[float, IndexedSentence] | None] = {}
        self._gains: dict[int, list[tuple[int, float]]] = {}

    def above(self, likeness: float, template: WordMask | None = None) -> list[SentenceMatch]:
        """Those that are at least so alike, the most alike first, less the sentences that are mostly template."""
        sentence_matches = [sentence_match for sentence_match in self._all if sentence_match.likeness >= likeness]
        return [
            sentence_match
            for sentence_match in sentence_matches
            if not (template and template.covers_most(sentence_match.ours))
        ]

    def share(self, likeness: float, template: WordMask | None = None) -> float:
        weight = fsum(sentence_match.weight for sentence_match in self.above(likeness, template))
        return weight and weight / fsum(self._subject.sentence_weights)

    def reach(self, share: float, likeness: float, template: WordMask | None = None) -> bool:
        """Usually says no after seeking the counterparts of a few sentences."""
        sentences, weights = self._subject.wording.sentences, self._subject.sentence_weights
        telling = [n for n, sentence in enumerate(sentences) if not (template and template.covers_most(sentence))]
        room = fsum(weights[n] for n in telling) - (share - _ROUNDING) * fsum(weights)
        for n in sorted(telling, key=weights.__getitem__, reverse=True):
            if room < 0:
                return False
            if (sentence_match := self._of(n)) is None or sentence_match.likeness < likeness:
                room -= weights[n]
        return self.share(likeness, template) >= share

    def source_share(self, likeness: float) -> float:
        """How much of the other text is echoed."""
        terms = sum(
            len(sentence.terms) for sentence in {sentence_match.theirs for sentence_match in self.above(likeness)}
        )
        return terms and terms / sum(len(sentence.terms) for sentence in self._theirs.sentences)

    @cached_property
    def _all(self) -> list[SentenceMatch]:
        """A published sentence may be split in two, but cannot account for a whole piece."""
        used: Counter[IndexedSentence] = Counter()
        kept = []
        nearest = filter(None, map(self._of, range(len(self._subject.wording.sentences))))
        for sentence_match in sorted(nearest, key=lambda sentence_match: -sentence_match.likeness):
            used[sentence_match.theirs] += 1
            if used[sentence_match.theirs] <= _MOST_ECHOES:
                kept.append(sentence_match)
        return kept

    def _of(self, n: int) -> SentenceMatch | None:
        sentence, weight = self._subject.wording.sentences[n], self._subject.sentence_weights[n]
        if sentence.terms not in self._found:
            self._found[sentence.terms] = self._nearest(sentence.terms, weight)
        found = self._found[sentence.terms]
        return found and SentenceMatch(found[0], weight, sentence, found[1])

    def _nearest(self, ours: frozenset[int], weight: float) -> tuple[float, IndexedSentence] | None:
        """The likeness, and the published sentence."""
        if same := self._theirs.distinct_sentences.get(ours):
            return 1, same
        terms = sorted(filter(self._theirs.sentences_with.__contains__, ours))
        if len(terms) < _LEAST_SHARED_TERMS:
            return None
        shared: dict[int, float] = {}
        for term in terms:
            for number, gain in self._gains.get(term) or self._gains_of(term):
                shared[number] = shared.get(number, 0.0) + gain
        best = max(shared, key=shared.__getitem__)
        theirs = self._candidates[best]
        return (shared[best] / sqrt(weight), theirs) if len(ours & theirs.terms) >= _LEAST_SHARED_TERMS else None

    def _gains_of(self, term: int) -> list[tuple[int, float]]:
        """What sharing the term adds to the likeness of each published sentence that has it."""
        rarity, sizes = self._subject.rarity[term], self._sizes
        holders = self._theirs.sentences_with[term][:_MOST_SENTENCES_PER_TERM]
        self._gains[term] = [(number, rarity / sizes[number]) for number in holders]
        return self._gains[term]

    @cached_property
    def _sizes(self) -> list[float]:
        return [sqrt(fsum(self._subject.rarities(sentence.terms))) for sentence in self._candidates]

    @cached_property
    def _candidates(self) -> list[IndexedSentence]:
        return list(self._theirs.distinct_sentences.values())
