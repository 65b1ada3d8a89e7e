"""Each figure in the piece, traced to the point that holds it or to the reason why none does."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from content_audit.content.figures import Amount, Date, Day
from content_audit.content.figures.tokens import Phrases, word_set
from content_audit.gates.facts.aboutness import Claim, affinity, doubt_about, is_comparable
from content_audit.gates.facts.attribution import credits_in, is_attributed
from content_audit.gates.facts.comparing import Fit, compare
from content_audit.gates.facts.evidence import Evidence, Fact, Quote
from content_audit.gates.facts.passages import Passage
from content_audit.gates.facts.standing import Standing, is_personal, standing

Fault = Literal[
    "missing", "changed", "scale", "unit", "rounding", "hedge", "subject", "unsure_subject", "unattributed", "loose"
]

_FAULTS: dict[Fit, Fault] = {
    Fit.HEDGE_DROPPED: "hedge",
    Fit.ROUNDING_UNMARKED: "rounding",
    Fit.OTHER_UNIT: "unit",
    Fit.OTHER_SCALE: "scale",
}
_HEDGED_ELSEWHERE = Phrases(
    {
        "up_to": "max, maximum, limit, limited, cap, capped, ceiling, peak, best case, best cases, worst case, "
        "at best, at worst, tops out, maximo, maxima, limite, limita, tope, techo, pico, "
        "mejor de los casos, peor de los casos, mejor caso, llega a ser, llegar a, llegan a",
        "deadline": "within, until, deadline, plazo",
        "at_least": "min, minimum, floor, cheapest, starting, need, needs, require, requires, required, minimo, "
        "minima, suelo, necesita, necesitas, requiere, exige",
        "about": "estimate, estimated, estimates, approximate, expected, estimacion, estima, estimado, estimada, "
        "aproximado, aproximada, calcula, preve, previsto, prevista",
    }
)
_PAST_TENSE = {
    "en": r"\b(?:was|were|had|took|won|lost|led|built|sold|spent|became|began|(?<!is )(?<!are )[a-z]{2,}[^e\W]ed)\b",
    "es": r"\b(?:fue|fueron|tuvo|hubo|hizo|\w{2,}(?:ó|aron|ieron))\b",
}
_DEMONSTRATIVES = word_set("that those this these ese esa esos esas este esta estos estas")
_MATCHES_WEIGHED = 8


class Trace(NamedTuple):
    claim: Claim
    fact: Fact | None
    """What supports the figure or, with a fault, what comes nearest."""
    fault: Fault | None = None
    rival: Fact | None = None
    """For another subject's figure: the one that this subject has."""
    is_firm: bool = True
    """False for ordinary language that a point happens to hold, and for an estimate that is only worth advice."""


def trace_figures(passages: Sequence[Passage], evidence: Evidence, written_on: Day | None) -> Iterator[Trace]:
    cited: set[Fact | None] = set()
    for passage in passages:
        for figure in passage.figures:
            kind = standing(passage, figure, written_on)
            if kind is Standing.NONE or not (trace := _trace(Claim(passage, figure), kind, evidence)):
                continue
            # "Those 640 euros" leans on the sentence that gave them their source.
            looks_back = trace.fact in cited and passage.tokens.word(figure.first - 1) in _DEMONSTRATIVES
            if looks_back and trace.fault == "unattributed":
                trace = trace._replace(fault=None)
            if not trace.fault:
                cited.add(trace.fact)
            yield trace


def supports(quote: Quote, claim: Claim, evidence: Evidence) -> bool:
    """Whether that one point holds the figure, hedge included."""
    return any(fact.quote is quote and _fit(claim, fact) <= Fit.ROUNDED for fact in evidence.facts)


def _trace(claim: Claim, kind: Standing, evidence: Evidence) -> Trace | None:
    best, fit = _best_match(claim, evidence)
    if best and best.fact and not best.fault:
        is_firm = kind is Standing.CLAIM
        return best._replace(is_firm=is_firm) if is_firm or affinity(claim, best.fact) >= 1 else None
    if kind is Standing.LOOSE and (_is_on_the_record(claim, evidence) or _is_a_slip_of_unit(best)):
        kind = Standing.CLAIM
    rival = _nearest_figure(claim, evidence)
    if best and rival and fit != Fit.EXACT and _is_closer(rival, best):
        best = None
    trace = best or Trace(claim, rival, "changed" if rival else "missing")
    if kind is Standing.CLAIM or (trace.fact and _is_same_statement(claim, trace.fact)):
        return trace
    return Trace(claim, rival, "loose", is_firm=False) if kind is Standing.LOOSE and _is_worth_advice(claim) else None


def _is_worth_advice(claim: Claim) -> bool:
    """Off the record, `in March` and `a second time` are ordinary language."""
    figure = claim.figure
    if isinstance(figure, Date):
        return bool(figure.values[0].year or figure.values[0].day)
    return not figure.worded or (figure.form != "ordinal" and _is_statistic(claim))


def _best_match(claim: Claim, evidence: Evidence) -> tuple[Trace | None, Fit]:
    """Among the facts with this number: one that supports the claim, or else the one closest to its subject."""
    fits = [(fit, fact) for fact in evidence.facts if (fit := _fit(claim, fact)) < Fit.NONE]
    fits.sort(key=lambda each: (each[0] > Fit.HEDGE_DROPPED, -affinity(claim, each[1]), each[0]))
    faulty: list[tuple[Trace, Fit]] = []
    for fit, fact in fits[:_MATCHES_WEIGHED]:
        trace = _judged(claim, fact, fit, evidence)
        # An equal number in an unrelated point does not excuse a fault in the point that the sentence follows.
        if not trace.fault and not (faulty and _is_far_closer(faulty[0][0], fact)):
            return trace, fit
        faulty.append((trace, fit))
    return faulty[0] if faulty else (None, Fit.NONE)


def _is_far_closer(trace: Trace, other: Fact) -> bool:
    if trace.fault not in ("hedge", "unattributed") or trace.fact is None:
        return False
    return affinity(trace.claim, trace.fact) >= 2 * max(1, affinity(trace.claim, other))


def _is_closer(rival: Fact, trace: Trace) -> bool:
    return trace.fact is not None and affinity(trace.claim, rival) > affinity(trace.claim, trace.fact)


def _fit(claim: Claim, fact: Fact) -> Fit:
    figure, held = claim.figure, fact.figure
    fit = compare(figure, fact)
    if fit == Fit.NONE or not (isinstance(figure, Amount) and isinstance(held, Amount)):
        return fit
    if held.parts and not figure.unit and not claim.keys & fact.clause_keys:
        return Fit.NONE
    # An unsaid unit may be an ellipsis, but "30 users" is not "30 minutes".
    if figure.unit and not held.unit and (fact.noun or held.worded) and not fact.noun & claim.keys:
        return Fit.OTHER_UNIT if fit == Fit.EXACT and not held.worded else Fit.NONE
    if held.unit and not figure.unit and not held.parts and claim.noun and not claim.noun & fact.sentence_keys:
        as_points = held.dimension == "points" and claim.prose.tokens.word(figure.stop) in ("points", "puntos")
        return fit if as_points else Fit.OTHER_UNIT if fit == Fit.EXACT else Fit.NONE
    if figure.role and held.role and figure.role != held.role and _has_both_ends(claim, fact):
        return Fit.NONE
    if fit == Fit.HEDGE_DROPPED and held.hedge and not figure.hedge and _is_hedged_elsewhere(claim, held.hedge.kind):
        return Fit.EXACT
    return fit


def _has_both_ends(claim: Claim, fact: Fact) -> bool:
    """Whether both tell of the same change, so that swapping its ends reverses it."""
    ends = [
        {figure.values for figure in figures if isinstance(figure, Amount) and figure.role}
        for figures in (claim.prose.figures_in(claim.sentence), fact.quote.figures_in(fact.sentence))
    ]
    return len(ends[0] & ends[1]) > 1


def _is_hedged_elsewhere(claim: Claim, kind: str) -> bool:
    wanted = {"under": "up_to", "range_high": "up_to", "over": "at_least", "range_low": "at_least"}.get(kind, kind)
    as_deadline = wanted == "up_to" and isinstance(claim.figure, Amount) and claim.figure.dimension == "time"
    places = [(claim.prose, claim.clause), *((cell, cell.whole) for cell in claim.labels)]
    found = (_HEDGED_ELSEWHERE.within(prose.tokens, stretch.start, stretch.stop) for prose, stretch in places)
    return any(each[0] == wanted or (as_deadline and each[0] == "deadline") for phrases in found for each in phrases)


def _judged(claim: Claim, fact: Fact, fit: Fit, evidence: Evidence) -> Trace:
    if fit > Fit.ROUNDING_UNMARKED:
        return Trace(claim, fact, _FAULTS[fit])
    if doubt := doubt_about(claim, fact, evidence):
        return Trace(claim, fact, "subject" if doubt.sure else "unsure_subject", doubt.rival)
    if fit > Fit.ROUNDED:
        return Trace(claim, fact, _FAULTS[fit])
    needs_source = fact.point.level == "self_reported" and isinstance(claim.figure, Amount)
    if needs_source and not is_attributed(claim.prose, claim.figure.first, fact.quote.speaker, evidence):
        return Trace(claim, fact, "unattributed")
    return Trace(claim, fact)


def _nearest_figure(claim: Claim, evidence: Evidence) -> Fact | None:
    """The point's own figure for what the claim is about."""
    # A speaker says many things, so its name alone does not make one of them the claim's subject.
    related = (fact for fact in evidence.facts if claim.keys & fact.sentence_keys - fact.quote.own_keys)
    candidates = [fact for fact in related if is_comparable(claim, fact) and _fit(claim, fact) > Fit.ROUNDED]
    role = claim.figure.role if isinstance(claim.figure, Amount) else None
    scored = [
        (affinity(claim, fact), not fact.is_dateline, getattr(fact.figure, "role", None) == role, -place)
        for place, fact in enumerate(candidates)
    ]
    best = max(scored, default=None)
    return candidates[-best[3]] if best and best[0] >= 1 else None


def _is_same_statement(claim: Claim, fact: Fact) -> bool:
    """Enough in common to say that ordinary words contradict a point."""
    figure, shared = claim.figure, len(claim.keys & (fact.sentence_keys | fact.quote.own_keys))
    if is_personal(claim.prose, figure) or (fact.is_dateline and shared < 3):
        return False
    if isinstance(figure, Amount) and not figure.unit:
        same_noun = claim.noun & fact.noun or not (claim.noun or fact.noun or figure.worded)
        if not same_noun or (figure.form == "ordinal" and figure.values[0] == 1):
            return False
    only_its_noun = bool(claim.keys) and claim.keys == claim.noun & fact.noun  # "tres años de garantía"
    return only_its_noun or (shared >= 2 and shared * 2 >= min(len(claim.keys), len(fact.clause_keys)))


def _is_on_the_record(claim: Claim, evidence: Evidence) -> bool:
    """Whether the sentence speaks of a source, on its word or of a point's subject, and not of the writer."""
    prose, sentence = claim.prose, claim.sentence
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


def _is_a_slip_of_unit(trace: Trace | None) -> bool:
    """`Ten seconds` beside a point's `10 minutes`. The smallest numbers meet by chance."""
    if not (trace and trace.fact and trace.fault == "unit") or is_personal(trace.claim.prose, trace.claim.figure):
        return False
    figure = trace.claim.figure
    return isinstance(figure, Amount) and figure.values[0] > 5 and is_comparable(trace.claim, trace.fact)


def _tells_what_happened(claim: Claim) -> bool:
    """The past tense reports. Counts that only carry an argument are in the present: `there are two camps`."""
    return bool(re.search(_PAST_TENSE.get(claim.prose.language, "(?!)"), claim.prose.written(claim.clause)))


def _is_statistic(claim: Claim) -> bool:
    figure = claim.figure
    return isinstance(figure, Amount) and (
        figure.dimension == "times"
        or (figure.form != "cardinal" and bool(claim.noun))
        or (figure.form == "share" and claim.prose.tokens.word(figure.first - 1) in ("by", "en"))
    )
