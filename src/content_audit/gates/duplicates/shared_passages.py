"""Turns matched word positions back into the passages of both texts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress, count

from content_audit.gates.duplicates.fingerprints import PHRASE_WORDS
from content_audit.gates.duplicates.matches import PassageSide, SharedPassage
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.overlap import Overlap
from content_audit.gates.duplicates.word_mask import WordMask

_MOST_PASSAGES = 5
_MOST_WORDS_SHOWN = 400
_MOST_PLACES = 20
_MOST_DRIFT_WORDS = 30

Span = tuple[int, int]


def copied_passages(overlap: Overlap, telling: WordMask) -> list[SharedPassage]:
    """The stretches with most `telling` words."""
    stretches = sorted(overlap.copied.stretches(), key=lambda span: -telling.within(*span))[:_MOST_PASSAGES]
    return _quote(overlap, [_counterpart(overlap, *span) for span in stretches if telling.within(*span)])


def _counterpart(overlap: Overlap, start: int, end: int) -> tuple[Span, Span]:
    """A stretch may join phrases from several places of the other text: this is the place with most of them."""
    mine = overlap.subject.wording.phrases
    places: dict[int, list[int]] = defaultdict(list)
    window = range(start, min(end - PHRASE_WORDS + 1, start + _MOST_WORDS_SHOWN))
    wanted, phrases = {mine[here] for here in window}, overlap.theirs.phrases
    for there in compress(count(), map(wanted.__contains__, phrases)):
        if len(places[phrases[there]]) < _MOST_PLACES:
            places[phrases[there]].append(there)
    shift = Counter(there - here for here in window for there in places[mine[here]]).most_common(1)[0][0]
    nearest = (
        (here, min(places[mine[here]], key=lambda there: abs(there - here - shift)))
        for here in window
        if places[mine[here]]
    )
    ours, theirs = zip(
        *((here, there) for here, there in nearest if abs(there - here - shift) <= _MOST_DRIFT_WORDS), strict=True
    )
    return (min(ours), max(ours) + PHRASE_WORDS), (min(theirs), max(theirs) + PHRASE_WORDS)


def echoed_passages(overlap: Overlap, template: WordMask) -> list[SharedPassage]:
    """The pairs of sentences that are most alike, long ones before short ones."""
    sentence_matches = overlap.sentence_matches.above(0, template) or overlap.sentence_matches.above(0)
    best = sorted(sentence_matches, key=lambda sentence_match: -(sentence_match.likeness**2) * sentence_match.weight)[
        :_MOST_PASSAGES
    ]
    return _quote(overlap, [(sentence_match.ours[:2], sentence_match.theirs[:2]) for sentence_match in best])


def _quote(overlap: Overlap, pairs: Sequence[tuple[Span, Span]]) -> list[SharedPassage]:
    other = overlap.subject.corpus.text(overlap.path)
    if other is None or other.wording.encoded != overlap.theirs.encoded:  # It was saved during this run.
        return []
    ours, theirs = _sides(overlap.subject.text, [pair[0] for pair in pairs]), _sides(other, [pair[1] for pair in pairs])
    return list(map(SharedPassage, ours, theirs))


def _sides(text: IndexedText, spans: Sequence[Span]) -> list[PassageSide]:
    sides = []
    for span in spans:
        parts = [PassageSide.of(text.body[number], start, end) for number, start, end in text.layout.places(*span)]
        first = parts[0].where
        last = [part.where for part in parts if part.where.path == first.path and part.where.line >= first.line][-1]
        where = first._replace(end_line=last.end_line, end_column=last.end_column)
        sides.append(PassageSide(where, "\n".join(part.text for part in parts)))
    return sides
