"""Whether a figure is about the same thing in the piece as in the point that holds it.

Wording varies too much for shared words to be required. What counts against a figure is a better explanation:
the sentence is about another source, or repeats the words around another figure.
"""

from collections.abc import Sequence

from content_audit.gates.facts.reading.evidence import DossierEvidence, Fact
from content_audit.gates.facts.reading.source_phrases import credits_in
from content_audit.gates.facts.reading.speakers import Speaker
from content_audit.gates.facts.reading.word_keys import is_general, is_listed
from content_audit.gates.facts.tracing.claim import Claim, affinity, is_comparable
from content_audit.gates.facts.tracing.comparing import Fit, compare
from content_audit.gates.facts.tracing.competing_figures import CONTRAST, Doubt, explained_by
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Date
from content_audit.text.figures.tokens import Phrases

_DATING = Phrases({True: word_lists.words("facts.same_subject_dating")})
_WORDS_TO_TELL = 4


def doubt_about(claim: Claim, fact: Fact, evidence: DossierEvidence) -> Doubt | None:
    # What the same clause also gives, as in "from 61 to 47", competes with nothing.
    given = claim.passage.figures_in(claim.clause)
    comparable = (other for other in evidence.facts if other is not fact and _competes(other, claim, fact))
    rivals = [other for other in comparable if all(compare(each, other) > Fit.HEDGE_DROPPED for each in given)]
    rivals.sort(key=lambda other: -affinity(claim, other))
    if fact.is_dateline and (event := _event_date(claim, fact, rivals)):
        return Doubt(True, event)
    if doubt := _about_another_source(claim, fact, rivals, evidence):
        return doubt
    speaker = fact.quote.speaker
    if speaker and speaker in _subjects(claim, evidence):
        # The clause says whose figure it is, so another source's like wording explains nothing.
        named = evidence.speakers_in(claim.passage, claim.clause)
        rivals = [rival for rival in rivals if any(map(rival.quote.mentions, named))]
    doubts = filter(None, (explained_by(rival, claim, fact) for rival in rivals[:3]))
    if doubt := max(doubts, key=lambda each: each.sure, default=None):
        return doubt
    is_unrelated = _dates_something_else if isinstance(claim.figure, Date) else _counts_something_else
    return Doubt(False) if is_unrelated(claim, fact) and not _shares_another_figure(claim, fact, evidence) else None


def _competes(other: Fact, claim: Claim, fact: Fact) -> bool:
    """A bare number, as in a table, stands against those that have the unit of its point."""
    figure, held, rival = claim.figure, fact.figure, other.figure
    if isinstance(figure, Amount) and isinstance(held, Amount) and held.unit and not (figure.unit or claim.noun):
        return isinstance(rival, Amount) and rival.dimension == held.dimension
    return is_comparable(claim, other)


def _shares_another_figure(claim: Claim, fact: Fact, evidence: DossierEvidence) -> bool:
    """Two figures of one point do not meet in a sentence by chance, however freely it is worded."""
    figures = [each for each in claim.passage.figures_in(claim.sentence) if each is not claim.figure]
    others = (other for other in evidence.facts if other.quote is fact.quote and other is not fact)
    return any(compare(figure, other) <= Fit.ROUNDED for other in others for figure in figures)


def _event_date(claim: Claim, dateline: Fact, rivals: Sequence[Fact]) -> Fact | None:
    """The day that a source spoke is not the day of the event that it dates."""
    prose, figure = claim.passage, claim.figure
    if _DATING.within(prose.tokens, claim.sentence.start, claim.sentence.stop) or not isinstance(figure, Date):
        return None
    others = [other for other in prose.figures_in(claim.sentence) if other is not figure]
    for rival in rivals:
        used = any(compare(other, rival) == Fit.EXACT for other in others)
        if rival.quote is dateline.quote and not used and len(claim.keys & rival.clause_keys) >= 2:
            return rival
    return None


def _about_another_source(claim: Claim, fact: Fact, rivals: Sequence[Fact], evidence: DossierEvidence) -> Doubt | None:
    """The sentence gives the figure as another speaker's word, or says it of another speaker."""
    prose, quote = claim.passage, fact.quote
    if not quote.speaker:
        return None
    credited = [speaker for credit in credits_in(prose, claim.clause, evidence) for speaker in credit.speakers]
    subjects = credited or _subjects(claim, evidence)
    if not subjects or any(map(quote.mentions, subjects)) or quote.speaker.is_in(prose, claim.clause):
        return None
    rival = next((rival for rival in rivals if any(map(rival.quote.mentions, subjects))), None)
    if credited:
        return Doubt(True, rival)
    names = (quote.keys(name.stretch) for name in quote.names_in(fact.sentence) if name.sure)
    if fact.point.level == "third_party" or any(keys <= claim.keys for keys in names):
        return None
    return Doubt(rival is not None, rival)


def _subjects(claim: Claim, evidence: DossierEvidence) -> list[Speaker]:
    """The speakers that the clause is about, and not those that are a term of comparison: `cheaper than Acme`."""
    prose, subjects = claim.passage, []
    for index in claim.clause:
        if not CONTRAST.within(prose.tokens, max(claim.clause.start, index - 4), index):
            subjects += evidence.speakers_in(prose, range(index, index + 1))
    return subjects + [speaker for cell in claim.labels for speaker in evidence.speakers_in(cell, cell.whole)]


def _dates_something_else(claim: Claim, fact: Fact) -> bool:
    """A dossier has many years and datelines, so a match is no evidence with nothing else in common."""
    passage, quote = claim.passage, fact.quote
    said = passage.keys(claim.sentence) | claim.keys
    if passage.language != quote.language or min(len(said), len(quote.all_keys)) < _WORDS_TO_TELL:
        return False
    if fact.is_dateline:
        return not (said & quote.all_keys or _DATING.within(passage.tokens, claim.sentence.start, claim.sentence.stop))
    is_a_year = isinstance(claim.figure, Date) and not claim.figure.values[0].month
    return is_a_year and not said & quote.all_keys


def _counts_something_else(claim: Claim, fact: Fact) -> bool:
    """With no rival, only a different noun tells: `140 empleados` is not `140 plantillas`."""
    said, held = claim.passage.keys(claim.sentence), fact.quote.all_keys
    nouns = (claim.noun, fact.noun)
    if not all(nouns) or claim.noun & held or fact.noun & said or any(map(is_general, claim.noun | fact.noun)):
        return False
    if all(any(map(is_listed, noun)) for noun in nouns):
        return True
    # An unknown noun is most often a synonym, unless the number is one that could be there by chance.
    figure = claim.figure
    if not isinstance(figure, Amount) or figure.form != "cardinal" or figure.values[0] not in range(101):
        return False
    shared = said & held if figure.unit else (said & held) - fact.quote.own_keys
    return claim.passage.language == fact.quote.language and not shared
