"""Finds a post retold in other words, with embeddings. It is a review at most.

No cosine suits every site: it grows with the length of two texts, and with how narrow their author's subject is. So
each pair is measured against itself, and against the pieces around it.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from content_audit.core.config.duplicates import DuplicatesConfig
from content_audit.core.messages import tr
from content_audit.formats.document import GAP
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.boilerplate import TEMPLATE_HOLDERS
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.corpus import Corpus
from content_audit.gates.duplicates.embeddings import Embedder, Vectors
from content_audit.gates.duplicates.fingerprints import Fingerprints
from content_audit.gates.duplicates.matches import Match, PassageSide, SharedPassage
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.relatives import Relatives
from content_audit.text.sentences import spans_between_stops

_WHOLE_SITE = 300
"""Up to this many pieces, all are embedded. Beyond it, only those nearest in vocabulary."""
_LEAST_WORDS = 40
_LEAST_SENTENCE_WORDS = 4
_MOST_SENTENCES = 80
_MOST_MATCHES = 3
_PASSAGES = 5
_NEIGHBOURS, _NEAREST_NEIGHBOURS = 7, 3
_SAME_TEXT = 0.93

# benchmarks/retold.py measures these three.
_ONE_SUBJECT = 0.92
_LEAD = 0.24
_SENTENCE_LEAD = 0.015


class _Meaning(NamedTuple):
    sentences: list[PassageSide]
    vectors: Vectors
    weights: Vectors
    """They add up to 1."""
    whole: Vectors
    """The direction of the sentences' mean."""

    @property
    def mean(self) -> Vectors:
        return self.weights @ self.vectors

    @property
    def cohesion(self) -> float:
        """How alike two of its own sentences are, on average."""
        itself = float(self.weights @ self.weights)
        return max(0.01, (float(self.mean @ self.mean) - itself) / (1 - itself)) if itself < 1 else 1


def meaning_matches(subject: Subject, config: DuplicatesConfig, skip: Callable[[str], bool]) -> list[Match]:
    ours, others = subject.corpus.once(_Meanings, config.semantic_model).around(subject)
    if ours is None:
        return []
    matches = []
    for path in [path for path in others if not skip(path)][:_MOST_MATCHES]:
        theirs = others[path]
        cosine = float(ours.whole @ theirs.whole)
        neighbours = _neighbours(subject.corpus, path, others)
        threshold = config.semantic_threshold or _threshold(ours, theirs, neighbours)
        if cosine >= threshold and (config.semantic_threshold or _retells(ours, theirs, neighbours)):
            values = {"share": round(100 * cosine), "usual": round(100 * threshold)}
            scores = {"meaning": cosine, "threshold": threshold}
            matches.append(
                Match(rules.SIMILAR_MEANING, path, cosine / 2, values, partial(_passages, ours, theirs), scores)
            )
    return matches


def nearest_in_meaning(subject: Subject, config: DuplicatesConfig) -> list[str]:
    return list(subject.corpus.once(_Meanings, config.semantic_model).around(subject)[1])


def _neighbours(corpus: Corpus, path: str, others: dict[str, _Meaning]) -> list[_Meaning]:
    """The rest, less that piece's translations and copies, which would hide how near it is."""
    same = {path, *Relatives.of(corpus, path).editions}
    return [each for name, each in others.items() if name not in same and each.whole @ others[path].whole < _SAME_TEXT]


def _threshold(ours: _Meaning, theirs: _Meaning, neighbours: Sequence[_Meaning]) -> float:
    """The cosine at which the two have one subject, and are clearly nearer than either is to the other pieces."""
    # Their sentences are then nearly as alike across the two texts as within each.
    lengths = np.linalg.norm(ours.mean) * np.linalg.norm(theirs.mean)
    one_subject = float(_ONE_SUBJECT * np.sqrt(ours.cohesion * theirs.cohesion) / lengths)
    if not neighbours:
        return one_subject / _ONE_SUBJECT
    wholes = np.array([each.whole for each in neighbours])
    usual = float(_of_the_nearest(wholes @ ours.whole) + _of_the_nearest(wholes @ theirs.whole)) / 2
    return max(one_subject, usual + _LEAD * (1 - usual))


def _retells(ours: _Meaning, theirs: _Meaning, neighbours: Sequence[_Meaning]) -> bool:
    """Whether half of the sentences pair off, one to one, better than they match the pieces around the two."""
    if not neighbours:
        return True
    nearest = sorted(neighbours, key=lambda each: -float(each.whole @ (ours.whole + theirs.whole)))[:_NEIGHBOURS]
    our_usual, their_usual = (
        _of_the_nearest(np.array([(side.vectors @ each.vectors.T).max(1) for each in nearest]))
        for side in (ours, theirs)
    )
    leads = ours.vectors @ theirs.vectors.T - (our_usual[:, None] + their_usual) / 2
    paired = [leads[pair] for pair in _pairs(leads, (max(leads.shape) + 1) // 2)]
    return bool(np.mean(paired) >= _SENTENCE_LEAD)


def _of_the_nearest(likenesses: Vectors) -> Vectors:
    """From one row for each neighbour."""
    usual: Vectors = np.sort(likenesses, axis=0)[-_NEAREST_NEIGHBOURS:].mean(0)
    return usual


def _pairs(scores: Vectors, count: int) -> list[tuple[int, int]]:
    """The best rows and columns, with none used twice."""
    left, pairs = scores.copy(), []
    for _ in range(min(count, *scores.shape)):
        row, column = divmod(int(left.argmax()), left.shape[1])
        left[row, :] = left[:, column] = -np.inf
        pairs.append((row, column))
    return pairs


def _passages(ours: _Meaning, theirs: _Meaning) -> list[SharedPassage]:
    pairs = _pairs(ours.vectors @ theirs.vectors.T, _PASSAGES)
    return [SharedPassage(ours.sentences[row], theirs.sentences[column]) for row, column in pairs]


class _Meanings:
    """The meanings of one published set."""

    def __init__(self, corpus: Corpus, model: str) -> None:
        self._corpus = corpus
        self._embedder = Embedder(model, corpus.run_context.site.tree.root, corpus.run_context.cache)
        self._by_path: dict[str, _Meaning | None] = {}

    def around(self, subject: Subject) -> tuple[_Meaning | None, dict[str, _Meaning]]:
        """The piece's meaning, if it is long enough to have one, and those of the others, nearest first."""
        if (ours := self._of_text(subject.text)) is None:
            return None, {}
        keys, label, found = self._corpus.keys, tr("Embedding published pieces"), []
        paths = subject.others(sorted(keys)) if len(keys) <= _WHOLE_SITE else subject.by_terms
        for done, path in enumerate(paths, 1):
            if meaning := self._of_path(path):
                found.append((path, meaning))
            self._corpus.run_context.progress(label, done, len(paths))
        return ours, dict(sorted(found, key=lambda other: -float(ours.whole @ other[1].whole)))

    def _of_path(self, path: str) -> _Meaning | None:
        if path not in self._by_path:
            text = self._corpus.text(path)
            self._by_path[path] = self._of_text(text) if text else None
        return self._by_path[path]

    def _of_text(self, text: IndexedText) -> _Meaning | None:
        spans = ((block, start, end) for block in text.blocks for start, end in spans_between_stops(block.text))
        sides = [
            PassageSide.of(block, start, start + len(block.text[start:end].rstrip())) for block, start, end in spans
        ]
        sides = [side for side in sides if len(Fingerprints.of([side.text])) >= _LEAST_SENTENCE_WORDS]
        sides = sides[:: -(-len(sides) // _MOST_SENTENCES) or 1]
        weights = np.array([self._own_words(side.text) for side in sides], dtype=np.float64)
        if weights.sum() < _LEAST_WORDS:
            return None
        own = np.flatnonzero(weights)
        # The template is embedded too, so that the cache holds whatever else is published.
        vectors = self._embedder.vectors([side.text.replace(GAP, "") for side in sides])[own]
        whole = weights[own] @ vectors
        return _Meaning([sides[n] for n in own], vectors, weights[own] / weights.sum(), whole / np.linalg.norm(whole))

    def _own_words(self, sentence: str) -> int:
        """A sentence of the template has none."""
        wording = Fingerprints.of([sentence])
        counts = [self._corpus.view.count(phrase) for phrase in wording.sampled_phrases]
        return 0 if counts and min(counts) > TEMPLATE_HOLDERS else len(wording)
