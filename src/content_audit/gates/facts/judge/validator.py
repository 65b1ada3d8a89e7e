"""The eight checks ("locks") on the judge's answer. They use no model, and their failures go back to it.

a1  The answer is well formed, with one verdict.
a2  Each claim is in the section that it names.
a3  Its point exists, and holds the claim's names, dates and figures.
a4  The verdict is BLOQUEA if and only if some claim is SIN FUENTE.
a5  Every section is listed, and one with a figure has a claim.
a6  The state fits the point's level, a third party does not verify a vendor's word, and an attribution is in the piece.
a7  It proposes no wording, and cites no link from outside the dossier.
a8  Each doubt that it clears passes its check, in doubts.py.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import FailedCheck
from content_audit.gates.facts.judge.answer import (
    BLOCK,
    INTERPRETATION,
    SELF_REPORTED,
    UNSOURCED,
    VERIFIED,
    ClaimVerdict,
    JudgeAnswer,
    read_answer,
)
from content_audit.gates.facts.judge.doubts import cleared
from content_audit.gates.facts.judge.input import JudgeInput
from content_audit.gates.facts.links import address_of, addresses
from content_audit.gates.facts.quotations import marked_spans
from content_audit.gates.facts.reading.evidence import DossierQuote
from content_audit.gates.facts.reading.passages import Extract
from content_audit.gates.facts.reading.source_phrases import credits_in
from content_audit.gates.facts.tracing.matching import supports
from content_audit.gates.facts.tracing.traced_figure import TracedFigure
from content_audit.gates.facts.unknown_names import names_outside
from content_audit.gates.facts.verbatim import parts_of, wordlike
from content_audit.lang import word_lists
from content_audit.text.figures import Tokens
from content_audit.text.figures.tokens import Phrases
from content_audit.text.quotations import QuotationFinder

_URL = re.compile(r"(?:https?://|www\.)[^\s<>\"«»“”]+", re.IGNORECASE)
_PROPOSALS = Phrases({True: word_lists.words("facts.validator_proposals")})
_PROPOSED_WORDS = 4


def validate(case: JudgeInput, data: Json) -> tuple[Json, list[FailedCheck]]:
    answer, failures = read_answer(data)
    if failures:
        return data, failures
    figures, failures = cleared(case, answer)
    after = {trace.claim: trace for trace in figures if not case.code_checks.mark_of(trace)}
    for ruling in answer.rulings:
        extracts = case.find(ruling.section, ruling.text)
        traces = [after[each.claim] for each in case.figures_in(extracts) if each.claim in after]
        quote = case.evidence.quote(ruling.point)
        failures += _in_its_section(case, ruling, extracts)
        failures += _point_holds(case, ruling, extracts, quote, traces)
        failures += _state_fits(case, ruling, extracts, quote or _reported_by(ruling, traces))
        failures += _only_judges(case, ruling)
    failures += (
        *_verdict_follows(answer),
        *_looked_everywhere(case, answer, after.values()),
        *_no_other_keys("$", answer.other_keys),
    )
    return answer.as_document(), sorted(failures, key=lambda failure: failure.tipo)


def _in_its_section(case: JudgeInput, ruling: ClaimVerdict, extracts: Sequence[Extract]) -> Iterator[FailedCheck]:
    if extracts:
        return
    home = next((section for section in case.sections if case.find(section, ruling.text)), None)
    yield FailedCheck(
        f"{ruling.field}.texto",
        "a2",
        tr("section {section} does not have these words", section=ruling.section),
        tr("They are in {home}.", home=home) if home else tr("Copy the claim from the piece, word for word."),
    )


def _point_holds(
    case: JudgeInput,
    ruling: ClaimVerdict,
    extracts: Sequence[Extract],
    quote: DossierQuote | None,
    traces: Sequence[TracedFigure],
) -> Iterator[FailedCheck]:
    field, backed = f"{ruling.field}.punto", ruling.state in (VERIFIED, SELF_REPORTED)
    if quote is None and (ruling.point or backed) and not case.is_commissioned(ruling):
        known = ", ".join(point.id for point in case.evidence.dossier.points)
        problem = tr("the dossier has no point `{point}`", point=ruling.point)
        yield FailedCheck(field, "a3", problem, tr("Its points: {known}.", known=known))
        return
    if ruling.state == UNSOURCED:
        return
    # A reading may draw on several points, but it cannot bring in a figure that none of them holds.
    holders = [quote] if quote and backed else case.evidence.quotes
    stated = (
        each for each in traces if _is_firm(each) or (backed and each.fault and any(map(str.isdigit, each.claim.text)))
    )
    lacking = [each.claim.text for each in stated if not _is_held(each, holders)]
    if quote and backed:
        vocabulary = quote.vocabulary | case.evidence.free_words
        for passage, stretch in (extract for extract in extracts if not extract.passage.is_title_case):
            lacking += map(passage.written, names_outside(passage, stretch, vocabulary, case.evidence.speakers))
    if lacking:
        listed = ", ".join(f"`{each}`" for each in dict.fromkeys(lacking))
        yield FailedCheck(
            field,
            "a3",
            tr("the point does not hold {listed}", listed=listed),
            tr("Name the point that does, split the claim so that each part has its point, or mark it SIN FUENTE."),
        )


def _is_firm(trace: TracedFigure) -> bool:
    """Not a small number in passing, nor one that the judge found to claim nothing."""
    return trace.fault != "minor" and bool(trace.fault or trace.fact)


def _is_held(trace: TracedFigure, holders: Sequence[DossierQuote]) -> bool:
    if trace.sum and trace.fact and trace.fault in (None, "unattributed"):
        return trace.fact.quote in holders or trace.cleared_because is not None
    return trace.fault != "direction" and any(supports(each, trace.claim) for each in holders)


def _verdict_follows(answer: JudgeAnswer) -> Iterator[FailedCheck]:
    count = sum(ruling.state == UNSOURCED for ruling in answer.rulings)
    if (answer.verdict == BLOCK) != bool(count):
        yield FailedCheck(
            "$.veredicto",
            "a4",
            tr("{verdict}, with claims SIN FUENTE: {count}", verdict=answer.verdict, count=count),
            tr("The verdict is BLOQUEA if and only if some claim is SIN FUENTE."),
        )


def _looked_everywhere(case: JudgeInput, answer: JudgeAnswer, figures: Iterable[TracedFigure]) -> Iterator[FailedCheck]:
    firm = {trace.claim for trace in figures if _is_firm(trace)}
    with_claims = {ruling.section for ruling in answer.rulings}
    for section in case.sections:
        traces = [trace for trace in case.figures_of(section) if trace.claim in firm]
        if section not in answer.sections:
            problem = tr("section {section} is missing", section=section)
            fix = tr("List it, with no claims if it has none.")
            yield FailedCheck("$.secciones", "a5", problem, fix)
        elif traces and section not in with_claims:
            figure = traces[0].claim.text
            problem = tr("section {section} lists no claim, but it says `{figure}`", section=section, figure=figure)
            yield FailedCheck("$.secciones", "a5", problem, tr("List its claims."))


def _reported_by(ruling: ClaimVerdict, traces: Sequence[TracedFigure]) -> DossierQuote | None:
    """An interpretation may name no point, but a figure in it still comes from one."""
    facts = (trace.fact for trace in traces if _is_firm(trace))
    quotes = (fact.quote for fact in facts if fact and fact.point.level == "self_reported")
    return next(quotes, None) if ruling.state == INTERPRETATION else None


def _state_fits(
    case: JudgeInput, ruling: ClaimVerdict, extracts: Sequence[Extract], quote: DossierQuote | None
) -> Iterator[FailedCheck]:
    if quote is None:
        return
    field, point = f"{ruling.field}.estado", quote.point
    is_own_word = point.level == "self_reported"
    with_figure = any(supports(quote, trace.claim) for trace in case.figures_in(extracts))
    if is_own_word and (ruling.state == VERIFIED or (ruling.state == INTERPRETATION and with_figure)):
        problem = tr("point {point} is self_reported", point=point.id)
        yield FailedCheck(field, "a6", problem, tr("What it supports is AUTORREPORTADO."))
    elif ruling.state == SELF_REPORTED and point.level and not is_own_word:
        problem = tr("point {point} is {level}", point=point.id, level=point.level)
        yield FailedCheck(field, "a6", problem, tr("AUTORREPORTADO needs a self_reported point."))
    elif ruling.state == VERIFIED and point.level == "third_party" and (vendor := _vendor(case, extracts, quote)):
        yield FailedCheck(
            field,
            "a6",
            tr(
                "the piece gives this as the word of {vendor}, and point {point} is a third party's",
                vendor=vendor,
                point=point.id,
            ),
            tr("Name a point by {vendor}, or mark it SIN FUENTE.", vendor=vendor),
        )
    elif (
        ruling.state == SELF_REPORTED
        and ruling.attribution
        and not case.attributes(ruling.section, ruling.attribution, quote)
    ):
        yield FailedCheck(
            f"{ruling.field}.atribucion",
            "a6",
            tr("these are not words of the section that credit the source"),
            tr("Copy those words, or leave it empty if there are none."),
        )


def _vendor(case: JudgeInput, extracts: Sequence[Extract], quote: DossierQuote) -> str | None:
    """Whose word the sentence says it is, when that is not the point's speaker and the point does not report it."""
    passage, stretch = extracts[0] if extracts else (None, range(0))
    credits = credits_in(passage, passage.sentence(stretch.start), case.evidence) if passage else ()
    credited = [speaker for credit in credits for speaker in credit.speakers]
    reported = [speaker for credit in credits_in(quote, quote.whole, case.evidence) for speaker in credit.speakers]
    return credited[0].name if credited and not {quote.speaker, *reported}.intersection(credited) else None


def _only_judges(case: JudgeInput, ruling: ClaimVerdict) -> Iterator[FailedCheck]:
    yield from _no_other_keys(ruling.field, ruling.other_keys)
    field, known = f"{ruling.field}.motivo", addresses(case.evidence)
    for url in (found[0].rstrip(".,;:!?)]'") for found in _URL.finditer(ruling.reason)):
        if address_of(url) not in known:
            problem = tr("{url} is not in the dossier", url=url)
            yield FailedCheck(field, "a7", problem, tr("Cite nothing but the dossier."))
    quoted = [ruling.reason[start:end] for start, end in marked_spans(ruling.reason)]
    unquoted = ruling.reason
    for each in quoted:
        unquoted = unquoted.replace(each, "")
    if _PROPOSALS.within(Tokens(unquoted)) or any(_is_new_wording(case, ruling, each) for each in quoted):
        yield FailedCheck(field, "a7", tr("it proposes wording"), _only_say_why())


def _is_new_wording(case: JudgeInput, ruling: ClaimVerdict, quoted: str) -> bool:
    parts = parts_of(quoted)
    in_dossier = any(QuotationFinder(wordlike(quote.tokens.words)).in_order(parts) for quote in case.evidence.quotes)
    in_piece = any(case.find(section, quoted) for section in (ruling.section, *case.sections))
    return sum(map(len, parts)) >= _PROPOSED_WORDS and not (in_dossier or in_piece)


def _no_other_keys(field: str, keys: Sequence[str]) -> Iterator[FailedCheck]:
    """Any key of its own is a place to propose something."""
    for key in dict.fromkeys(keys):
        yield FailedCheck(field, "a7", tr("`{key}` is not a key of the answer", key=key), _only_say_why())


def _only_say_why() -> str:
    return tr("Say only what the dossier holds or lacks, and quote only the piece or the dossier.")
