"""Whether a claim is better explained by a rival: another figure of the same kind in the dossier."""

from itertools import filterfalse
from typing import NamedTuple

from content_audit.gates.facts.reading.evidence import Fact
from content_audit.gates.facts.reading.word_keys import is_general
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Date
from content_audit.text.figures.tokens import Phrases

CONTRAST = Phrases({True: word_lists.words("facts.competing_figures_contrast")})
_SHORT_QUOTE = 4
_SURELY_THE_RIVAL, _LIKELY_THE_RIVAL = 0.7, 0.5
"""How much of the wording around a rival the claim must repeat."""


class Doubt(NamedTuple):
    sure: bool
    rival: Fact | None = None


def explained_by(rival: Fact, claim: Claim, fact: Fact) -> Doubt | None:
    """Whether the claim has the words that set the rival apart from the fact, and not the other way round."""
    # A long quote returns to one subject again and again, with another figure each time.
    in_long_quote = rival.quote is fact.quote and len(fact.quote.sentences) > _SHORT_QUOTE
    if in_long_quote and (isinstance(claim.figure, Date) or not _is_parallel(rival, fact)):
        return None
    if any(sign(rival, claim, fact) for sign in (_counts_like, _is_named_like, _opens_like)):
        return Doubt(True, rival)
    return None if in_long_quote else _worded_like(rival, claim, fact)


def _worded_like(rival: Fact, claim: Claim, fact: Fact) -> Doubt | None:
    """The claim repeats words that only the rival has, and leaves out some that only the fact has."""
    for_rival, for_fact = _telling_words(rival, claim, fact)
    left_out = fact.clause_keys - rival.clause_keys - claim.passage.keys(claim.sentence) - claim.keys
    periods = {getattr(each.figure, "period", None) for each in (claim, rival)}
    if not (for_rival and left_out and rival.clause_keys) or len(periods - {None}) > 1:
        return None
    covered = len(claim.keys & rival.clause_keys) / len(rival.clause_keys)
    # The second half of a sentence leaves out what it shares with the first, so its few words weigh more.
    second_half = _share_a_sentence(rival, fact) and rival.clause.start > fact.clause.start
    if for_fact:
        last_word = next(filter(None, map(fact.quote.key, reversed(fact.clause))), "")
        return Doubt(False, rival) if second_half and covered == 1 and last_word in left_out else None
    if covered >= _SURELY_THE_RIVAL or (fact.is_dateline and len(for_rival) > 1):
        return Doubt(True, rival)
    signs = (
        covered >= _LIKELY_THE_RIVAL and len(for_rival) > 1,
        second_half and isinstance(claim.figure, Amount),
        claim.keys - fact.quote.own_keys <= for_rival,  # It says nothing else.
        for_rival & rival.name_keys - fact.quote.all_keys and not _compares(claim),
    )
    return Doubt(False, rival) if any(signs) else None


def _telling_words(rival: Fact, claim: Claim, fact: Fact) -> tuple[frozenset[str], frozenset[str]]:
    """The claim's words that are only around the rival, and those that are only around the fact."""
    together = _share_a_sentence(rival, fact)
    of_rival = rival.clause_keys if together else rival.clause_keys | _head(rival)
    for_rival = (claim.keys & of_rival) - fact.clause_keys - fact.quote.own_keys
    if together and not _opening(fact):
        for_rival -= _head(fact)
    for_fact = (claim.keys & fact.clause_keys) - of_rival - rival.quote.own_keys
    if rival.quote is fact.quote and not rival.noun and rival.figure.first > fact.figure.first:
        for_fact -= fact.noun  # "41 % of homes waste fruit. 17 % waste bread": homes, both times.
    return frozenset(filterfalse(is_general, for_rival)), for_fact


def _share_a_sentence(one: Fact, other: Fact) -> bool:
    return one.quote is other.quote and one.sentence == other.sentence


def _is_parallel(rival: Fact, fact: Fact) -> bool:
    """Whether the two stand side by side, in one sentence or in two that follow each other."""
    return rival.sentence.start <= fact.sentence.stop and fact.sentence.start <= rival.sentence.stop


def _is_named_like(rival: Fact, claim: Claim, fact: Fact) -> bool:
    """Each of the two is about a name of its own, and the claim has the rival's alone."""
    of_rival, of_fact = rival.name_keys - fact.clause_keys - fact.quote.own_keys, fact.name_keys - rival.clause_keys
    of_fact -= rival.quote.own_keys
    alike = (rival.clause_keys - rival.name_keys) & (fact.clause_keys - fact.name_keys)
    parallel = (alike and len(fact.quote.sentences) <= _SHORT_QUOTE) or _share_a_sentence(rival, fact)
    return bool(parallel and of_fact and of_rival & claim.keys and not of_fact & claim.keys and not _compares(claim))


def _compares(claim: Claim) -> bool:
    return bool(CONTRAST.within(claim.passage.tokens, claim.clause.start, claim.clause.stop))


def _counts_like(rival: Fact, claim: Claim, fact: Fact) -> bool:
    """The claim counts what the rival counts, and nothing around the fact is called that."""
    if not (claim.noun and fact.noun and claim.noun <= rival.noun) or claim.noun & fact.noun:
        return False
    follows_the_fact = _share_a_sentence(rival, fact) or claim.keys & fact.clause_keys - fact.quote.own_keys
    if follows_the_fact and all(map(is_general, claim.noun)):  # "eight people", for "eight dead"
        return False
    # "22 % of them", after "64 % of the clinics", is still about clinics.
    is_a_share = isinstance(fact.figure, Amount) and fact.figure.unit
    return not (is_a_share and claim.noun & fact.clause_keys) and not fact.noun <= claim.keys


def _opens_like(rival: Fact, claim: Claim, fact: Fact) -> bool:
    """`Clinics spend X, while hospitals spend Y`: one verb, two subjects, and the claim has the rival's."""
    of_rival, of_fact = _opening(rival) - fact.clause_keys - fact.quote.own_keys, _opening(fact) - rival.clause_keys
    opening = claim.passage.keys(range(claim.clause.start, claim.figure.first))
    parallel = rival.quote is fact.quote and _is_parallel(rival, fact) and _opening(rival) & _opening(fact)
    return bool(parallel and of_rival and of_fact and of_rival <= opening and not of_fact & claim.keys)


def _opening(fact: Fact) -> frozenset[str]:
    """The words of its clause that come before the figure."""
    return fact.quote.keys(range(fact.clause.start, fact.figure.first))


def _head(fact: Fact) -> frozenset[str]:
    """The words of its sentence that come before every figure, and so are said of them all."""
    figures = fact.quote.figures_in(fact.sentence)
    return fact.quote.keys(range(fact.sentence.start, figures[0].first if figures else 0))
