"""How well a point's figure fits a claim, once the words around the two are taken into account."""

from content_audit.gates.facts.reading.evidence import DossierQuote, Fact
from content_audit.gates.facts.reading.prose import Prose
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.gates.facts.tracing.comparing import KEPT_BY, Fit, compare, compare_amounts
from content_audit.lang import word_lists
from content_audit.text.figures import Amount
from content_audit.text.figures.hedges import hedges_after
from content_audit.text.figures.tokens import Phrases, word_set
from content_audit.text.figures.units import unit_after

_HEDGED_ELSEWHERE = Phrases(word_lists.table("facts.matching_hedged_elsewhere", str))
_FIRST = word_set("first primeros primeras")
_NEGATIONS = word_lists.words("hedges.negations")
_PERCENT_WORDS = word_lists.words("facts.matching_percent_words") | word_set("%")


def supports(quote: DossierQuote, claim: Claim) -> bool:
    """Whether that one point holds the figure, hedge included."""
    return any(fit_in_context(claim, fact) <= Fit.ROUNDED for fact in quote.facts)


def fit_in_context(claim: Claim, fact: Fact) -> Fit:
    figure, held = claim.figure, fact.figure
    fit = compare(figure, fact)
    if not (isinstance(figure, Amount) and isinstance(held, Amount)):
        return fit
    if fit > Fit.ROUNDED and (_may_be_millions(claim.passage, figure) != _may_be_millions(fact.quote, held)):
        as_millions = compare_amounts(_as_millions(claim.passage, figure), _as_millions(fact.quote, held))
        if as_millions <= Fit.HEDGE_DROPPED:
            return as_millions
    if _has_both_parts(figure, fact) or _is_the_nth(figure, fact, held):
        return Fit.EXACT
    if fit == Fit.OTHER_SCALE and (scaled := _with_unsaid_scale(claim, figure, held.scale)):
        fit = compare(scaled, fact)
    if fit == Fit.OTHER_SCALE and bool(figure.unit) != bool(held.unit) and not max(figure.scale, held.scale) > 1:
        return Fit.NONE
    if fit == Fit.NONE or (held.parts and not figure.unit and not claim.keys & fact.clause_keys):
        return Fit.NONE
    if _is_another_measure(claim, figure, fact, held):
        return Fit.OTHER_UNIT if fit == Fit.EXACT and (held.unit or not held.worded) else Fit.NONE
    if fit in (Fit.ROUNDED, Fit.ROUNDING_UNMARKED) and figure.unit and not held.unit and figure.values[0] < 1000:
        return Fit.NONE
    if fit == Fit.ROUNDING_UNMARKED and figure.values[0] > held.values[0] and _follows_a_denial(claim):
        return Fit.ROUNDED  # "no llega a los 3.000"
    if fit == Fit.HEDGE_DROPPED and held.hedge and not figure.hedge and _is_hedged_elsewhere(claim, held.hedge.kind):
        return Fit.EXACT
    return fit


def _may_be_millions(prose: Prose, amount: Amount) -> bool:
    """In English, `70m` is read as metres, and may as well be millions."""
    last = amount.stop - 1
    return (
        prose.language == "en" and amount.scale == 1 and prose.tokens.written(last) == "m" and prose.tokens.glued(last)
    )


def _as_millions(prose: Prose, amount: Amount) -> Amount:
    values = tuple(value * 10**6 for value in amount.values)
    return amount._replace(values=values, unit=None, scale=10**6) if _may_be_millions(prose, amount) else amount


def _has_both_parts(share: Amount, fact: Fact) -> bool:
    """`56 out of 61`, where the point says `of the 61 companies, 56 went on`."""
    if not share.parts:
        return False
    amounts = (each for each in fact.quote.figures_in(fact.sentence) if isinstance(each, Amount))
    counts = [each for each in amounts if not each.unit and not each.hedge and each.form == "cardinal"]
    part, whole = share.parts
    return fact.figure in counts and part == fact.figure.values[0] and any(whole in each.values for each in counts)


def _is_the_nth(span: Amount, fact: Fact, held: Amount) -> bool:
    """`25 months`, where the point says `the 25th consecutive month`."""
    if held.form != "ordinal" or span.dimension != "time" or span.values != held.values:
        return False
    units = (unit_after(fact.quote.tokens, index) for index in (held.stop, held.stop + 1))
    return any(found and found[0] == span.unit for found in units)


def _with_unsaid_scale(claim: Claim, figure: Amount, scale: int) -> Amount | None:
    """The 96 of `71 millones, frente a los 96 de hace un año`."""
    earlier = claim.passage.figures_in(range(claim.sentence.start, figure.first))
    if figure.scale > 1 or figure.unit or claim.noun or all(getattr(each, "scale", 1) != scale for each in earlier):
        return None
    return figure._replace(values=tuple(value * scale for value in figure.values), scale=scale)


def _is_another_measure(claim: Claim, figure: Amount, fact: Fact, held: Amount) -> bool:
    """A unit that one side leaves unsaid may be an ellipsis, but `30 users` is not `30 minutes`."""
    if figure.unit and not held.unit:
        if (late := unit_after(fact.quote.tokens, held.stop + 1)) and late[0] == figure.unit:  # "20 staff hours"
            return False
        before = fact.quote.words(range(held.first))
        if figure.dimension == "percent" and _PERCENT_WORDS.isdisjoint(before):  # "at age 60" is not "60%"
            return True
        return bool(fact.noun or held.worded) and not fact.noun & claim.keys
    is_counted_there = any(claim.noun & each.noun for each in fact.quote.facts if each is not fact and not held.parts)
    is_foreign = not claim.noun & fact.sentence_keys or (is_counted_there and held.dimension != "percent")
    if held.unit and not figure.unit and not held.parts and claim.noun and is_foreign:
        return not (held.dimension == "points" and claim.passage.tokens.word(figure.stop) in ("points", "puntos"))
    return False


def swaps_the_ends(claim: Claim, fact: Fact) -> bool:
    """Both tell of one change, and the claim starts where the point ends."""
    if {getattr(each.figure, "role", None) for each in (claim, fact)} != {"from", "to"}:
        return False
    ends = [
        {figure.values for figure in figures if isinstance(figure, Amount) and figure.role}
        for figures in (claim.passage.figures_in(claim.sentence), fact.quote.figures_in(fact.sentence))
    ]
    return len(ends[0] & ends[1]) > 1


def own_word_before(claim: Claim, fact: Fact) -> str | None:
    """The key of the word that stands where a hedge would, if the point does not have that word."""
    before = range(claim.figure.first - 1, max(claim.clause.start, claim.figure.first - 3) - 1, -1)
    word = next(filter(None, map(claim.passage.key, before)), None)
    is_bare = isinstance(claim.figure, Amount) and not claim.figure.hedge
    return word if is_bare and word not in fact.quote.all_keys else None


def is_denied(prose: Prose, stretch: range) -> bool:
    return not _NEGATIONS.isdisjoint(prose.words(stretch))


def _follows_a_denial(claim: Claim) -> bool:
    return is_denied(claim.passage, range(max(claim.clause.start, claim.figure.first - 6), claim.figure.first))


def _is_hedged_elsewhere(claim: Claim, kind: str) -> bool:
    if _follows_a_denial(claim):
        return True  # "no llegaban a diez", "never takes 6 hours"
    if any(each in KEPT_BY[kind] for each in hedges_after(claim.passage.tokens, claim.figure.stop, claim.clause.stop)):
        return True  # "four days a week or more"
    if kind == "up_to" and claim.passage.tokens.word(claim.figure.first - 1) in _FIRST:
        return True  # "the first 5 GB are free"
    wanted = {"under": "up_to", "range_high": "up_to", "over": "at_least", "range_low": "at_least"}.get(kind, kind)
    as_deadline = wanted == "up_to" and isinstance(claim.figure, Amount) and claim.figure.dimension == "time"
    places = [(claim.passage, claim.clause), *((cell, cell.whole) for cell in claim.labels)]
    found = (_HEDGED_ELSEWHERE.within(prose.tokens, stretch.start, stretch.stop) for prose, stretch in places)
    return any(each[0] == wanted or (as_deadline and each[0] == "deadline") for phrases in found for each in phrases)
