"""Decides from the text alone whether a piece copies, rewrites or follows a published one."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial
from math import fsum

from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.matches import Match
from content_audit.gates.duplicates.neighbours import Subject
from content_audit.gates.duplicates.overlap import Marks, Overlap
from content_audit.gates.duplicates.passages import copied_passages, echoed_passages


def reuse_matches(subject: Subject, in_series: Callable[[str], bool]) -> list[Match]:
    if not subject.wording:
        return []
    reuse = Reuse(subject, in_series)
    return [match for overlap in reuse.overlaps if (match := reuse.judge(overlap))]


class Reuse:
    def __init__(self, subject: Subject, in_series: Callable[[str], bool]) -> None:
        self.subject = subject
        self.in_series = in_series
        library = subject.library
        paths = dict.fromkeys(subject.by_phrases + subject.by_terms)
        self.overlaps = [Overlap(subject, path, library.wording(library.keys[path])) for path in paths]

    @cached_property
    def template(self) -> Marks:
        counts = Counter(phrase for overlap in self.overlaps for phrase in overlap.phrases)
        return Marks.covering(self.subject.wording, {phrase for phrase, times in counts.items() if times >= 3})

    def judge(self, overlap: Overlap) -> Match | None:
        words = len(self.subject.wording)
        telling = overlap.copied - self.template
        share = len(overlap.copied) / words
        values = {"share": round(100 * share), "count": len(telling)}
        copy = partial(Match, path=overlap.path, strength=share, values=values, reused_words=len(overlap.copied))
        if words >= 20 and min(share, len(overlap.taken) / len(overlap.theirs)) >= 0.95:
            return copy(rules.COPIED_PIECE, passages=partial(copied_passages, overlap, overlap.copied))
        if len(telling) >= max(200, 0.6 * words):
            return copy(rules.COPIED_PIECE, passages=partial(copied_passages, overlap, telling))
        if max((telling.within(*span) for span in overlap.copied.stretches()), default=0) >= 120:
            return copy(rules.COPIED_PASSAGE, passages=partial(copied_passages, overlap, telling))
        similarities = sorted((other.similarity for other in self.overlaps), reverse=True)
        if overlap.similarity - (similarities[2] if len(similarities) > 2 else 0) >= 0.3:
            weights = self.subject.sentence_weights
            echoed = fsum(w for w, echo in zip(weights, overlap.echoes, strict=True) if echo.likeness >= 0.3)
            if len(weights) >= 6 and echoed >= 0.4 * fsum(weights):
                values = {"share": round(100 * echoed / fsum(weights))}
                return copy(rules.SIMILAR_SENTENCES, values=values, passages=partial(echoed_passages, overlap))
        return None
