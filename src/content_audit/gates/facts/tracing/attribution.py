"""Whether the piece gives a figure as its speaker's word."""

from collections.abc import Iterator

from content_audit.gates.facts.reading.evidence import DossierEvidence
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.source_phrases import Credit, credits_in, signers
from content_audit.gates.facts.reading.speakers import Speaker
from content_audit.lang import word_lists

_CARRIES_ON = word_lists.words("facts.attribution_carries_on")
_ALSO = word_lists.words("facts.attribution_also")
_LOOKS_BACK = word_lists.words("facts.attribution_looks_back")


def is_attributed(passage: Passage, index: int, speaker: Speaker | None, evidence: DossierEvidence) -> bool:
    """Whether the figure at that token is given as the speaker's word."""
    sentence = passage.sentence(index)
    if found := list(credits_in(passage, sentence, evidence)):
        return any(_points_to(credit, speaker) for credit in found)
    if speaker and speaker.is_in(passage, sentence) and _is_within_quotation_marks(passage, sentence, index):
        return True
    nearby = (credit for other, part in _nearby(passage, sentence) for credit in credits_in(other, part, evidence))
    if any(_points_to(credit, speaker) for credit in nearby):
        return True
    return passage.quoted and speaker in signers(passage, evidence)


def _points_to(credit: Credit, speaker: Speaker | None) -> bool:
    if speaker is None:
        return not credit.speakers
    if credit.speakers:
        return any(each is speaker or each.words & speaker.words for each in credit.speakers)
    return not credit.is_stranger


def _is_within_quotation_marks(passage: Passage, sentence: range, index: int) -> bool:
    before = passage.words(range(sentence.start, index))
    return sum(map(before.count, '"«»“”')) % 2 == 1


def _nearby(passage: Passage, sentence: range) -> Iterator[tuple[Passage, range]]:
    """The other places where a source counts for this sentence."""
    # Each sentence of a transcript is a passage of its own.
    spoken = passage if passage.kind == "cue" else None
    if _CARRIES_ON.intersection(passage.words(sentence)[:1]) or _ALSO.intersection(passage.words(sentence)[:6]):
        if sentence.start:
            yield passage, passage.sentence(sentence.start - 1)
        elif spoken and spoken.previous:
            yield spoken.previous, spoken.previous.sentences[-1]
    later = (passage, passage.sentence(sentence.stop)) if sentence.stop < len(passage.tokens) else None
    if not later and spoken and spoken.following:
        later = spoken.following, spoken.following.sentences[0]
    if later and not later[0].figures_in(later[1]) and _LOOKS_BACK.intersection(later[0].words(later[1])[:3]):
        yield later
    if passage.lead_in:
        yield passage.lead_in, passage.lead_in.sentences[-1]
    yield from ((cell, cell.whole) for cell in (*passage.row, passage.header) if cell)
