"""Finds the template text that a piece shares with many others, and how alike those pieces usually are."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.overlap import Overlap
from content_audit.gates.duplicates.series import Series
from content_audit.gates.duplicates.word_mask import WordMask

TEMPLATE_HOLDERS = 3
_MOST_WITNESSES = 12
LONGEST_FORM_WORDS = 300
_SAME_POST = 0.85


class Boilerplate:
    def __init__(self, subject: Subject, series: Series) -> None:
        self.subject = subject
        self.series = series
        self._overlaps: dict[str, Overlap] = {}

    def overlap(self, path: str) -> Overlap:
        if path not in self._overlaps:
            self._overlaps[path] = Overlap(self.subject, path)
        return self._overlaps[path]

    def _neighbours(self) -> Iterator[Overlap]:
        return _once_each(map(self.overlap, dict.fromkeys(self.subject.by_terms + self.subject.by_phrases)))

    def fewer_reach(self, similarity: float, count: int) -> bool:
        """Whether fewer than `count` neighbours are more alike than that."""
        above = (overlap for overlap in self._neighbours() if overlap.similarity > similarity)
        return similarity >= 0 and len(list(islice(above, count))) < count

    def usual_similarity(self, rank: int) -> float:
        """That of the neighbour at this rank, from 1. A site with fewer pieces has nothing usual yet."""
        similarities = sorted((overlap.similarity for overlap in self._neighbours()), reverse=True)
        return similarities[rank - 1] if rank <= len(similarities) else 0

    @cached_property
    def template(self) -> WordMask:
        """The piece's words that several different posts have. A series needs fewer to show its own."""
        holders = self._holders()
        phrases = self._held(TEMPLATE_HOLDERS, _once_each(holders))
        if fellows := [overlap for overlap in holders if self.series.may_share_a_template(overlap.path)]:
            phrases |= self._held(self.series.template_holders, fellows)
        return phrases.whole_phrases()

    def _held(self, times: int, overlaps: Iterable[Overlap]) -> WordMask:
        return WordMask.in_at_least(times, (overlap.phrases for overlap in overlaps), len(self.subject.wording))

    def _holders(self) -> list[Overlap]:
        """The nearest texts, and as many more as it takes to see that a footer is on every page."""
        subject, corpus = self.subject, self.subject.corpus
        holders = [self.overlap(path) for path in dict.fromkeys(subject.by_phrases + subject.by_terms[:4])]
        most, doubtful = len(holders) + _MOST_WITNESSES, self._doubtful(holders)
        for position, phrase in enumerate(subject.wording.phrases):
            is_sampled = phrase in subject.wording.sampled_phrases
            if is_sampled and position in doubtful and subject.holders_of(phrase) >= TEMPLATE_HOLDERS:
                known = {overlap.path for overlap in holders}
                paths = (path for key in sorted(corpus.view.holders(phrase)) for path in corpus.paths(key))
                fresh = (path for path in paths if path not in known and subject.is_other(path))
                lacking = TEMPLATE_HOLDERS - sum(position in overlap.phrases for overlap in holders)
                holders += map(self.overlap, islice(fresh, lacking))
                if len(holders) >= most:
                    break
                doubtful = self._doubtful(holders)
        return holders

    def _doubtful(self, holders: list[Overlap]) -> WordMask:
        """The phrases that some of them have, but too few for a template."""
        return self._held(1, holders) - self._held(TEMPLATE_HOLDERS, holders)


def _once_each(overlaps: Iterable[Overlap]) -> Iterator[Overlap]:
    """Copies of one long post count as one: a post does not become a template by being copied."""
    kept: list[Overlap] = []
    for overlap in overlaps:
        if len(overlap.theirs) <= LONGEST_FORM_WORDS or not any(_same_post(overlap, other) for other in kept):
            kept.append(overlap)
            yield overlap


def _same_post(one: Overlap, other: Overlap) -> bool:
    if min(len(one.theirs), len(other.theirs)) < _SAME_POST * max(len(one.theirs), len(other.theirs)):
        return False
    first, second = one.theirs.sampled_phrases, other.theirs.sampled_phrases
    return len(first & second) >= _SAME_POST * max(len(first), len(second))
