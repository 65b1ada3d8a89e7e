"""Finds a post retold in other words, with embeddings. It is a review at most."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial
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

_WHOLE_SITE = 300
"""Up to this many pieces, all are embedded. Beyond it, only those nearest in vocabulary."""
_SHORTLIST = 10
_SAMPLE = 30
_LEAST_SAMPLE = 8
_LOWEST, _DEFAULT, _HIGHEST = 0.78, 0.82, 0.9
_LEAST_WORDS = 40
_LEAST_SENTENCE_WORDS = 4
_MOST_SENTENCES = 80
_MOST_MATCHES = 3
_PASSAGES = 5
_SENTENCE = re.compile(r"\S.*?(?:[.!?…](?=\s)|$)")


class _Meaning(NamedTuple):
    sentences: list[PassageSide]
    vectors: Vectors
    weights: Vectors
    whole: Vectors


class _Likeness(NamedTuple):
    whole: float
    """The cosine of the two texts' mean vectors."""
    sentences: float
    """How near each sentence is, on average, to its nearest in the other text."""
    path: str


def meaning_matches(subject: Subject, config: DuplicatesConfig, skip: Callable[[str], bool]) -> list[Match]:
    site = subject.corpus.once(_Meanings, config.semantic_model)
    ours = site.of_text(subject.text)
    nearest = site.nearest(subject, ours, skip) if ours else []
    if not ours or not nearest or nearest[0].whole < (config.semantic_threshold or _LOWEST):
        return []
    whole, sentences = (config.semantic_threshold, 0.0) if config.semantic_threshold else site.thresholds(subject.path)
    return [
        Match(
            rules.SIMILAR_MEANING,
            near.path,
            near.whole / 2,
            {"share": round(100 * near.whole), "usual": round(100 * whole)},
            partial(_passages, ours, site.of_path(near.path)),
            {"meaning": near.whole, "threshold": whole},
        )
        for near in nearest
        if near.whole >= whole and near.sentences >= sentences
    ]


class _Meanings:
    """The meanings of one published set."""

    def __init__(self, corpus: Corpus, model: str) -> None:
        self._corpus = corpus
        self._embedder = Embedder(model, corpus.run_context.site.tree.root, corpus.run_context.cache)
        self._by_path: dict[str, _Meaning | None] = {}

    def of_text(self, text: IndexedText) -> _Meaning | None:
        found = [(block, span) for block in text.blocks for span in _SENTENCE.finditer(block.text)]
        found = [(block, span) for block, span in found if len(span[0].split()) >= _LEAST_SENTENCE_WORDS]
        found = found[:: -(-len(found) // _MOST_SENTENCES) or 1]
        plain = [span[0].replace(GAP, "") for _, span in found]
        weights = np.array([0.0 if self._is_template(sentence) else len(sentence.split()) for sentence in plain])
        if weights.sum() < _LEAST_WORDS:
            return None
        own = np.flatnonzero(weights)
        vectors, weights = self._embedder.vectors(plain)[own], weights[own]
        whole = weights @ vectors
        sides = [PassageSide.of(found[number][0], *found[number][1].span()) for number in own]
        return _Meaning(sides, vectors, weights, whole / np.linalg.norm(whole))

    def _is_template(self, sentence: str) -> bool:
        phrases = Fingerprints.of([sentence]).sampled_phrases
        return bool(phrases) and all(self._corpus.view.count(phrase) > TEMPLATE_HOLDERS for phrase in phrases)

    def of_path(self, path: str) -> _Meaning | None:
        if path not in self._by_path:
            text = self._corpus.text(path)
            self._by_path[path] = self.of_text(text) if text else None
        return self._by_path[path]

    def _embed(self, paths: Sequence[str]) -> list[tuple[str, _Meaning]]:
        label, found = tr("Embedding published pieces"), []
        for done, path in enumerate(paths, 1):
            if meaning := self.of_path(path):
                found.append((path, meaning))
            self._corpus.run_context.progress(label, done, len(paths))
        return found

    def nearest(self, subject: Subject, ours: _Meaning, skip: Callable[[str], bool]) -> list[_Likeness]:
        keys = self._corpus.keys
        paths = subject.others(sorted(keys)) if len(keys) <= _WHOLE_SITE else subject.by_terms[:_SHORTLIST]
        others = self._embed([path for path in paths if not skip(path)])
        best = sorted(others, key=lambda other: -float(ours.whole @ other[1].whole))[:_MOST_MATCHES]
        return [_Likeness(float(ours.whole @ other.whole), _by_sentence(ours, other), path) for path, other in best]

    @cached_property
    def _usual(self) -> dict[str, list[_Likeness]]:
        """The nearest neighbours of some published pieces. Keys are hashes, so the first ones are a fair sample."""
        keys, usual = self._corpus.keys, {}
        sample = sorted(keys, key=lambda path: (keys[path], path))[: None if len(keys) <= _WHOLE_SITE else _SAMPLE]
        for path, meaning in self._embed(sample):
            if text := self._corpus.text(path):
                usual[path] = self.nearest(Subject(path, text, self._corpus), meaning, lambda _: False)
        return usual

    def thresholds(self, without: str) -> tuple[float, float]:
        """Nearer than 19 in 20 published pieces are to their own nearest, and nearer by sentence than 9 in 10."""
        others = (neighbours for path, neighbours in self._usual.items() if path != without)
        nearest = [near[0] for neighbours in others if (near := [n for n in neighbours if n.path != without])]
        if len(nearest) < _LEAST_SAMPLE:
            return _DEFAULT, 0.0
        wholes = np.array([near.whole for near in nearest])
        # Repeats that are already published must not raise the bar for the next one.
        fence = np.median(wholes) + 3.5 * np.median(np.abs(wholes - np.median(wholes)))
        whole = np.clip(min(np.percentile(wholes, 95), fence), _LOWEST, _HIGHEST)
        return float(whole), float(np.percentile([near.sentences for near in nearest], 90))


def _by_sentence(ours: _Meaning, theirs: _Meaning) -> float:
    pairs = ours.vectors @ theirs.vectors.T
    return float(np.average(pairs.max(1), weights=ours.weights) + np.average(pairs.max(0), weights=theirs.weights)) / 2


def _passages(ours: _Meaning, theirs: _Meaning | None) -> list[SharedPassage]:
    if theirs is None:
        return []
    pairs = ours.vectors @ theirs.vectors.T
    best = np.argsort(-pairs.max(1), kind="stable")[:_PASSAGES]
    return [SharedPassage(ours.sentences[row], theirs.sentences[int(pairs[row].argmax())]) for row in best]
