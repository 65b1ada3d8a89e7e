"""Whether the piece gives a figure as its speaker's word."""

from collections.abc import Iterator

from content_audit.gates.facts.reading.evidence import DossierEvidence, DossierQuote
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.source_phrases import Credit, credits_in, has_a_word_of_saying, signers
from content_audit.gates.facts.reading.speakers import Speaker
from content_audit.gates.facts.reading.word_keys import is_listed
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.lang import word_lists

_CARRIES_ON = word_lists.words("facts.attribution_carries_on")
_STAND_INS = word_lists.words("facts.source_phrases_particular")
_OURS = word_lists.words("facts.source_phrases_ours")
_ALSO = word_lists.words("facts.attribution_also")
_LOOKS_BACK = word_lists.words("facts.attribution_looks_back")
_VERB_REACH = _OWN_WORDS = 3


def is_attributed(passage: Passage, index: int, speaker: Speaker | None, evidence: DossierEvidence) -> bool:
    """Whether the figure at that token is given as the speaker's word."""
    sentence = passage.sentence(index)
    found = list(credits_in(passage, sentence, evidence))
    is_named = any(credit.is_named for credit in found) or (speaker and speaker.is_in(passage, sentence))
    if is_named and _is_within_quotation_marks(passage, sentence, index):
        return True
    if found:
        return any(_points_to(credit, speaker) for credit in found)
    nearby = (credit for other, part in _nearby(passage, sentence) for credit in credits_in(other, part, evidence))
    if any(_points_to(credit, speaker) for credit in nearby):
        return True
    return passage.quoted and speaker in signers(passage, evidence)


def may_be_attributed(claim: Claim, quote: DossierQuote, evidence: DossierEvidence) -> bool:
    """No list holds every way to credit a source, and a credit may carry over from the two sentences before."""
    prose = claim.passage
    is_ours = prose.language == "es" and claim.opening.endswith(("amos", "emos", "imos"))  # "Calculamos que…"
    if is_ours or not _OURS.isdisjoint(prose.words(claim.sentence)):  # The writer may be the speaker, if unnamed.
        return not (quote.speaker and quote.speaker.is_in(prose, claim.sentence))
    for passage, sentence in claim.recent_sentences:
        if passage is not prose and passage.kind != "cue":
            break
        if found := list(credits_in(passage, sentence, evidence)):
            if sentence == claim.sentence or any(_points_to(credit, quote.speaker) for credit in found):
                return sentence != claim.sentence
            break
    lead = range(claim.sentence.start, claim.figure.first)
    return has_a_word_of_saying(prose, lead) or _is_framed(prose, lead, quote)


def _is_framed(prose: Passage, lead: range, quote: DossierQuote) -> bool:
    """`The airline prides itself on 88%`: someone and an uncommon word, or several words that the point lacks."""
    lead = range(max((index for index in lead if prose.tokens.word(index) == ":"), default=lead.start), lead.stop)
    speaker = quote.speaker
    subjects = [at for at in lead if prose.tokens.word(at) in _STAND_INS or (speaker and speaker.is_at(prose, at))]
    subjects += [at for at in lead if prose.key(at) in quote.own_keys and at not in subjects]
    # Across languages most words look new, so there the source itself must stand before them.
    own = [index for index in lead if prose.key(index) and prose.key(index) not in quote.all_keys]
    if len(own) + bool(subjects) >= _OWN_WORDS and prose.language == quote.language:
        return True
    subjects = subjects or (own[:1] if prose.language == quote.language else [])
    return any(0 < at - subject <= _VERB_REACH for subject in subjects for at in own if not is_listed(prose.key(at)))


def names_the_source(passage: Passage, stretch: range, speaker: Speaker | None, evidence: DossierEvidence) -> bool:
    """For words that a judge gives as an attribution. A name alone credits nobody, and nor does another source."""
    if found := list(credits_in(passage, stretch, evidence)):
        return any(_points_to(credit, speaker) for credit in found)
    named = [
        each
        for each in stretch
        if passage.tokens.word(each) in _STAND_INS or (speaker and speaker.is_at(passage, each))
    ]
    return bool(named and passage.keys(each for each in stretch if each not in named))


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
