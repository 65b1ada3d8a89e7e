"""What a piece shares with one published text: words in a row, sentences and vocabulary."""

from collections.abc import Iterator, Set
from functools import cached_property
from math import fsum, sqrt
from operator import mul

from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.sentence_matches import SentenceMatches
from content_audit.gates.duplicates.word_mask import WordMask


class Overlap:
    """Each measure is taken when it is first asked for. None depends on the order in which texts were indexed."""

    def __init__(self, subject: Subject, path: str) -> None:
        self.subject = subject
        self.path = path
        self.theirs = subject.corpus.wording(subject.corpus.keys[path])

    @cached_property
    def phrases(self) -> WordMask:
        """Where the piece starts a phrase that the other has."""
        return WordMask.shared_phrases(self.subject.wording, self.theirs)

    @cached_property
    def copied(self) -> WordMask:
        """The piece's words that the other has, five or more in a row."""
        return self.phrases.whole_phrases()

    def takes(self, share: float) -> bool:
        """Whether the piece has that share of the other's words."""
        return len(self._taken) >= share * len(self.theirs)

    @cached_property
    def _taken(self) -> WordMask:
        return WordMask.shared_phrases(self.theirs, self.subject.wording).whole_phrases()

    @cached_property
    def _product(self) -> float:
        return self._product_of(self.subject.gains.keys())

    def _product_of(self, terms: Set[int]) -> float:
        mine, theirs = self.subject.gains, self.theirs.terms
        shared = terms & theirs.keys()
        return fsum(map(mul, map(mine.__getitem__, shared), map(theirs.__getitem__, shared)))

    @cached_property
    def similarity(self) -> float:
        """The cosine of their TF-IDF vectors."""
        weights = list(self._their_weights())
        return self._product and self._product / sqrt(fsum(map(mul, weights, weights)))

    def similarity_by(self, terms: Set[int]) -> float:
        """The part of `similarity` that comes from these terms of the piece."""
        return self._product and self.similarity * self._product_of(terms & self.subject.gains.keys()) / self._product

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
    def sentence_matches(self) -> SentenceMatches:
        return SentenceMatches(self.subject, self.theirs)
