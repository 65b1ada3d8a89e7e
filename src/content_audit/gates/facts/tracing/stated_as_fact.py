"""Whether a loose figure that no point holds is given as a fact: `half of them left`, but not `half the fun`."""

import re

from content_audit.gates.facts.reading.evidence import DossierEvidence, Fact
from content_audit.gates.facts.reading.source_phrases import credits_in
from content_audit.gates.facts.tracing.advice_and_hypotheticals import has_a_pronoun, is_personal
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.text.figures import Amount, Date

_PAST_TENSE = {
    "en": r"\b(?:was|were|had|took|won|lost|led|built|sold|spent|became|began|(?<!is )(?<!are )[a-z]{2,}[^e\W]ed)\b",
    "es": r"\b(?:fue|fueron|tuvo|hubo|hizo|\w{2,}(?:ó|aron|ieron))\b",
}


def is_worth_advice(claim: Claim) -> bool:
    """Off the record, `in March` and `a second time` are ordinary language."""
    figure = claim.figure
    if isinstance(figure, Date):
        return bool(figure.values[0].year or figure.values[0].day)
    return not figure.worded or (figure.form != "ordinal" and _is_statistic(claim))


def is_same_statement(claim: Claim, fact: Fact) -> bool:
    """Enough in common to say that ordinary words contradict a point."""
    figure, shared = claim.figure, len(claim.keys & (fact.sentence_keys | fact.quote.own_keys))
    if has_a_pronoun(claim.passage, figure) or (fact.is_dateline and shared < 3):
        return False
    if isinstance(figure, Amount) and not figure.unit:
        same_noun = claim.noun & fact.noun or not (claim.noun or fact.noun or figure.worded)
        if not same_noun or (figure.form == "ordinal" and figure.values[0] == 1):
            return False
    only_its_noun = bool(claim.keys) and claim.keys == claim.noun & fact.noun  # "tres años de garantía"
    return only_its_noun or (shared >= 2 and shared * 2 >= min(len(claim.keys), len(fact.clause_keys)))


def is_on_the_record(claim: Claim, evidence: DossierEvidence) -> bool:
    """Whether the sentence speaks of a source, on its word or of a point's subject, and not of the writer."""
    prose, sentence = claim.passage, claim.sentence
    if is_personal(prose, claim.figure) or prose.tokens.word(sentence.stop - 1) == "?":
        return False
    if prose.kind in ("title", "heading") and isinstance(claim.figure, Date):
        return False
    if evidence.speakers_in(prose, range(sentence.start, claim.figure.first)):
        return True
    if any(credit.speakers for credit in credits_in(prose, sentence, evidence)):
        return True
    names = prose.names_in(range(sentence.start, claim.figure.first))
    if any(prose.tokens.word(name.first) in evidence.named for name in names):
        return True
    shared = max((len(claim.keys & quote.said_keys) for quote in evidence.quotes), default=0)
    if shared and _tells_what_happened(claim):
        return True
    return shared >= 2 and (_is_statistic(claim) or shared * 2 >= len(claim.keys))


def _tells_what_happened(claim: Claim) -> bool:
    """The past tense reports. Counts that only carry an argument are in the present: `there are two camps`."""
    return bool(re.search(_PAST_TENSE.get(claim.passage.language, "(?!)"), claim.passage.written(claim.clause)))


def _is_statistic(claim: Claim) -> bool:
    figure = claim.figure
    return isinstance(figure, Amount) and (
        figure.dimension == "times"
        or (figure.form != "cardinal" and bool(claim.noun))
        or (figure.form == "share" and claim.passage.tokens.word(figure.first - 1) in ("by", "en"))
    )
