"""Picks the few published texts that are worth comparing closely with a piece, by their rare terms."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from math import fsum, log, sqrt

from content_audit.gates.duplicates.corpus import Corpus
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.relatives import Relatives
from content_audit.site.addresses import identity_of, normal_name

_BY_TERMS = 14
_BY_PHRASES = 8
_LEAST_PHRASES = 5
# These two bound the work for one piece, so that checking a whole site grows in step with it.
_POSTINGS = 2500
_MOST_PHRASE_HOLDERS = 60


class Subject:
    """The piece that is being checked. Whether it is itself published changes nothing here."""

    def __init__(self, path: str, text: IndexedText, corpus: Corpus) -> None:
        self.path = path
        self.text = text
        self.corpus = corpus
        self.card = text.card()
        self.wording = text.wording
        self.identity = identity_of(path, text.meta)
        own = corpus.keys.get(path)
        self._own_key = own if own and corpus.paths(own) == [path] else None
        published = corpus.wording(self._own_key) if self._own_key else None
        self.wording = published if published and published.encoded == self.wording.encoded else self.wording
        self.relatives = Relatives(corpus, self.identity, self.card, self.wording)
        self._others: dict[str, bool] = {}
        self._own_numbers = published.terms.keys() | published.sampled_phrases if published else set()
        self._rarities = corpus.once(_Rarities, corpus.view.size - bool(self._own_key))
        own_terms = published.terms if published else ()
        self._own_rarities = {term: self._rarities.when_in(self.holders_of(term)) for term in own_terms}

    def holders_of(self, number: int) -> int:
        """How many other texts have the term or the sampled phrase."""
        return self.corpus.view.count(number) - (number in self._own_numbers)

    def rarities(self, terms: Collection[int]) -> Iterator[float]:
        """Of each term, among the other texts."""
        return map(self._own_rarities.get, terms, map(self._rarities.__getitem__, terms))

    @cached_property
    def rarity(self) -> dict[int, float]:
        """Of its own terms."""
        return dict(zip(self.wording.terms, self.rarities(self.wording.terms), strict=True))

    def is_other(self, path: str) -> bool:
        """Not itself, nor a translation or another version of it, nor its own draft."""
        if path not in self._others:
            self._others[path] = not self.relatives.includes(path)
        return self._others[path]

    def has_title_of(self, path: str) -> bool:
        return normal_name(self.corpus.card(path).title) == normal_name(self.card.title)

    @cached_property
    def gains(self) -> dict[int, float]:
        """What each term adds to the product with another text: its weight in a unit TF-IDF vector, by its rarity."""
        weights = {term: frequency * self.rarity[term] for term, frequency in self.wording.terms.items()}
        length = sqrt(fsum(weight * weight for weight in weights.values()))
        return {term: weight / length * self.rarity[term] for term, weight in weights.items()}

    @cached_property
    def sentence_weights(self) -> list[float]:
        return [fsum(map(self.rarity.__getitem__, sentence.terms)) for sentence in self.wording.sentences]

    @cached_property
    def by_terms(self) -> list[str]:
        """The paths that share most of its rarer terms, nearest first."""
        view, postings, gains = self.corpus.view, 0, {}
        for holders, term in sorted((self.holders_of(term), term) for term in self.wording.terms):
            if postings > _POSTINGS:
                break
            postings += holders
            if holders:
                gains[term] = self.gains[term]
        scores = view.highest(gains, 4 * _BY_TERMS + 1)
        scores.pop(self._own_key or "", None)
        least = min(sorted(scores.values())[-4 * _BY_TERMS :], default=0)
        likely = [key for key, score in scores.items() if score >= least]
        # A long text shares many terms with everything.
        size = len(self.wording.terms)
        return self._best({key: scores[key] / sqrt(max(view.term_count(key), size)) for key in likely}, _BY_TERMS)

    @cached_property
    def by_phrases(self) -> list[str]:
        """The paths that share most of its phrases. One that many texts have counts for little."""
        view = self.corpus.view
        scores: dict[str, float] = defaultdict(float)
        shared: Counter[str] = Counter()
        for phrase in sorted(self.wording.sampled_phrases):
            if 0 < (holders := self.holders_of(phrase)) <= _MOST_PHRASE_HOLDERS:
                for key in view.holders(phrase):
                    scores[key] += 1 / holders
                    shared[key] += 1
        enough = min(_LEAST_PHRASES, len(self.wording.sampled_phrases) / 4)
        return self._best({key: score for key, score in scores.items() if shared[key] >= enough}, _BY_PHRASES)

    def _best(self, scores: Mapping[str, float], count: int) -> list[str]:
        best: list[str] = []
        for key in sorted(sorted(scores), key=scores.__getitem__, reverse=True):
            best += self.others(self.corpus.paths(key))
            if len(best) >= count:
                break
        return best[:count]

    def others(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if self.is_other(path)]


class _Rarities(dict[int, float]):
    """By term, among so many texts. Every piece of a run uses it for the terms that it has not published itself."""

    def __init__(self, corpus: Corpus, texts: int) -> None:
        self._count = corpus.view.count
        self._texts = texts

    def when_in(self, holders: int) -> float:
        return 1 + log((1 + self._texts) / (1 + holders))

    def __missing__(self, term: int) -> float:
        self[term] = self.when_in(self._count(term))
        return self[term]
