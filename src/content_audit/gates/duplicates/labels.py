"""Finds the published pieces whose title, description, slug, tags or headings name a topic."""

from collections import Counter
from collections.abc import Iterator
from math import fsum, log
from typing import NamedTuple

from content_audit.gates.duplicates.corpus import Corpus
from content_audit.gates.duplicates.fingerprints import Fingerprints
from content_audit.gates.duplicates.metadata import IndexedMeta
from content_audit.site.addresses import file_slug

_HEADING_WEIGHT, _TAG_WEIGHT = 0.75, 0.85
_TELLING_TERMS = 3


class Near(NamedTuple):
    path: str
    found: float
    """How much of the topic is in the piece's labels."""
    central: float
    """How much of its title, or of its description, the topic is."""


class _Terms(NamedTuple):
    title: set[int]
    description: set[int]
    slug: set[int]
    weights: dict[int, float]
    """Of every label's terms, by how well that label says what the piece is about."""


def terms_of(*texts: str) -> set[int]:
    return set(Fingerprints.of(texts).terms)


class LabelIndex:
    def __init__(self, corpus: Corpus, _: None) -> None:
        self._pieces = {path: _terms(path, corpus.card(path)) for path in corpus.keys}
        self._holders = Counter(term for piece in self._pieces.values() for term in piece.weights)

    def near(self, topic: set[int], tags: set[int]) -> Iterator[Near]:
        for path, piece in self._pieces.items():
            if not (shared := topic & piece.weights.keys()):
                continue
            found = min(1, (self._found(topic, piece) + self._found(tags, piece) / 4) / self._weight(topic))
            central = max(self._share(topic, piece.title), self._share(topic, piece.description))
            # A word or two are in many pieces: they must also be most of what that piece is about.
            if found >= 0.6 and (central >= 0.5 or len(shared) >= _TELLING_TERMS):
                yield Near(path, found, central)

    def saying(self, topic: set[int]) -> list[str]:
        """Those with every word of the topic, in a title, slug or description that says little else."""
        return [
            path
            for path, piece in self._pieces.items()
            if topic
            and topic <= piece.title | piece.slug | piece.description
            and max(self._share(topic, label) for label in (piece.title, piece.slug, piece.description)) >= 0.5
        ]

    def _rarity(self, term: int) -> float:
        return 1 + log((1 + len(self._pieces)) / (1 + max(self._holders[term], 1)))

    def _weight(self, terms: set[int]) -> float:
        return fsum(map(self._rarity, terms))

    def _found(self, terms: set[int], piece: _Terms) -> float:
        return fsum(self._rarity(term) * piece.weights.get(term, 0) for term in terms)

    def _share(self, topic: set[int], label: set[int]) -> float:
        return self._weight(topic & label) / self._weight(label) if label else 0


def _terms(path: str, card: IndexedMeta) -> _Terms:
    slug = terms_of(card.slug or file_slug(path))
    title, description = terms_of(card.title) or slug, terms_of(card.description)
    weights = (
        dict.fromkeys(terms_of(*card.headings), _HEADING_WEIGHT)
        | dict.fromkeys(slug | terms_of(*card.tags), _TAG_WEIGHT)
        | dict.fromkeys(title | description, 1)
    )
    return _Terms(title, description, slug, weights)
