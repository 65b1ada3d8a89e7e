"""Picks the published pieces that a model is shown beside the piece that it audits."""

from collections.abc import Iterator
from itertools import islice

from content_audit.core.config.duplicates import DuplicatesConfig
from content_audit.gates.base import NearPiece
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.overlap import Overlap
from content_audit.gates.duplicates.series import Series
from content_audit.gates.duplicates.signals import can_embed

_MOST_PIECES = 3
_TEMPLATE_SHARE = 0.1


def nearest_pieces(subject: Subject, config: DuplicatesConfig) -> list[NearPiece]:
    series, continued = Series(subject, config.series), subject.identity.continues
    overlaps = [Overlap(subject, path) for path in dict.fromkeys(subject.by_terms + subject.by_phrases)]
    overlaps.sort(key=lambda overlap: -overlap.similarity)
    if config.semantic and not subject.corpus.run_context.offline and can_embed():
        from content_audit.gates.duplicates.semantic import nearest_in_meaning

        overlaps[:0] = (Overlap(subject, path) for path in nearest_in_meaning(subject, config)[: _MOST_PIECES - 1])
    paths = [
        overlap.path
        for overlap in overlaps
        if not subject.corpus.identity(overlap.path).answers_to(continued)
        # Release notes are meant to be alike. Episodes that share no template may still tell one story twice.
        and not (len(overlap.copied) >= _TEMPLATE_SHARE * len(subject.wording) and series.has(overlap.path))
    ]
    return list(islice(_public(subject, list(dict.fromkeys(paths))), _MOST_PIECES))


def _public(subject: Subject, paths: list[str]) -> Iterator[NearPiece]:
    corpus, site = subject.corpus, subject.corpus.run_context.site
    for path in paths:
        text = corpus.text(path)
        # Front matter that cannot be read may be hiding the mark.
        if text is None or text.meta.draft or text.meta.audit.confidential or site.document(path).problem:
            continue
        # Dropping the mark is a review, and until that is merged the piece stays confidential.
        base = corpus.run_context.base_of(path)
        if not (base and base.meta.audit.confidential):
            yield NearPiece(path, corpus.card(path).title, text.blocks)
