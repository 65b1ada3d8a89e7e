"""Picks the published pieces that a model is shown beside the piece that it audits."""

from collections.abc import Iterator
from itertools import islice

from content_audit.core.config.duplicates import DuplicatesConfig
from content_audit.gates.base import NearPiece
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.overlap import Overlap
from content_audit.gates.duplicates.signals import series_of

_MOST_PIECES = 3


def nearest_pieces(subject: Subject, config: DuplicatesConfig) -> list[NearPiece]:
    in_series = series_of(subject.path, config)
    paths = [path for path in dict.fromkeys(subject.by_terms + subject.by_phrases) if not in_series(path)]
    paths.sort(key=lambda path: -Overlap(subject, path).similarity)
    return list(islice(_public(subject, paths), _MOST_PIECES))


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
