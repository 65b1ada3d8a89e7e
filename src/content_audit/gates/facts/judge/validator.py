"""The seven checks ("locks") on the judge's answer. They use no model, and their failures go back to it."""

import re
from collections.abc import Iterator, Sequence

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
from content_audit.gates.facts.judge.input import JudgeInput
from content_audit.gates.facts.links import address_of, addresses
from content_audit.gates.facts.quotations import marked_spans
from content_audit.gates.facts.reading.evidence import DossierQuote
from content_audit.gates.facts.reading.passages import Extract
from content_audit.gates.facts.reading.source_phrases import credits_in
from content_audit.gates.facts.tracing.matching import supports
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
    for ruling in answer.rulings:
        extracts = case.find(ruling.section, ruling.text)
        quote = case.evidence.quote(ruling.point)
        failures += _in_its_section(case, ruling, extracts)
        failures += _point_holds(case, ruling, extracts, quote)
        failures += _state_fits(case, ruling, extracts, quote or _reported_by(case, ruling, extracts))
        failures += _only_judges(case, ruling)
    failures += (*_verdict_follows(answer), *_looked_everywhere(case, answer), *_no_other_keys("$", answer.other_keys))
    return answer.as_document(), sorted(failures, key=lambda failure: failure.tipo)


def _in_its_section(case: JudgeInput, ruling: ClaimVerdict, extracts: Sequence[Extract]) -> Iterator[FailedCheck]:
    if extracts:
        return
    home = next((section for section in case.sections if case.find(section, ruling.text)), None)
    yield FailedCheck(
        f"{ruling.field}.texto",
        "a2",
        tr(
            f"section {ruling.section} does not have these words",
            f"la sección {ruling.section} no tiene estas palabras",
        ),
        tr(f"They are in {home}.", f"Están en {home}.")
        if home
        else tr(
            "Copy the claim from the piece, word for word.", "Copia la afirmación de la pieza, palabra por palabra."
        ),
    )


def _point_holds(
    case: JudgeInput, ruling: ClaimVerdict, extracts: Sequence[Extract], quote: DossierQuote | None
) -> Iterator[FailedCheck]:
    field, backed = f"{ruling.field}.punto", ruling.state in (VERIFIED, SELF_REPORTED)
    if quote is None and (ruling.point or backed):
        known = ", ".join(point.id for point in case.evidence.dossier.points)
        problem = tr(f"the dossier has no point `{ruling.point}`", f"el dossier no tiene el punto `{ruling.point}`")
        yield FailedCheck(field, "a3", problem, tr(f"Its points: {known}.", f"Sus puntos: {known}."))
        return
    if ruling.state == UNSOURCED:
        return
    # A reading may draw on several points, but it cannot bring in a figure that none of them holds.
    holders = [quote] if quote and backed else case.evidence.quotes
    claims = [trace.claim for trace in case.figures_in(extracts) if case.needs_a_point(trace)]
    lacking = [claim.text for claim in claims if not any(supports(each, claim, case.evidence) for each in holders)]
    if quote and backed:
        vocabulary = quote.vocabulary | case.evidence.free_words
        for passage, stretch in (extract for extract in extracts if not extract.passage.is_title_case):
            lacking += map(passage.written, names_outside(passage, stretch, vocabulary, case.evidence.speakers))
    if lacking:
        listed = ", ".join(f"`{each}`" for each in dict.fromkeys(lacking))
        yield FailedCheck(
            field,
            "a3",
            tr(f"the point does not hold {listed}", f"el punto no contiene {listed}"),
            tr(
                "Name the point that does, split the claim so that each part has its point, or mark it SIN FUENTE.",
                "Indica el punto que sí, divide la afirmación para que cada parte tenga el suyo, o márcala SIN FUENTE.",
            ),
        )


def _verdict_follows(answer: JudgeAnswer) -> Iterator[FailedCheck]:
    count = sum(ruling.state == UNSOURCED for ruling in answer.rulings)
    if (answer.verdict == BLOCK) != bool(count):
        yield FailedCheck(
            "$.veredicto",
            "a4",
            tr(
                f"{answer.verdict}, with claims SIN FUENTE: {count}",
                f"{answer.verdict}, con afirmaciones SIN FUENTE: {count}",
            ),
            tr(
                "The verdict is BLOQUEA if and only if some claim is SIN FUENTE.",
                "El veredicto es BLOQUEA si y solo si alguna afirmación está SIN FUENTE.",
            ),
        )


def _looked_everywhere(case: JudgeInput, answer: JudgeAnswer) -> Iterator[FailedCheck]:
    with_claims = {ruling.section for ruling in answer.rulings}
    for section in case.sections:
        traces = list(filter(case.needs_a_point, case.figures_of(section)))
        if section not in answer.sections:
            problem = tr(f"section {section} is missing", f"falta la sección {section}")
            fix = tr("List it, with no claims if it has none.", "Inclúyela, sin afirmaciones si no tiene.")
            yield FailedCheck("$.secciones", "a5", problem, fix)
        elif traces and section not in with_claims:
            figure = traces[0].claim.text
            problem = tr(
                f"section {section} lists no claim, but it says `{figure}`",
                f"la sección {section} no tiene afirmaciones, pero dice `{figure}`",
            )
            yield FailedCheck("$.secciones", "a5", problem, tr("List its claims.", "Enumera sus afirmaciones."))


def _reported_by(case: JudgeInput, ruling: ClaimVerdict, extracts: Sequence[Extract]) -> DossierQuote | None:
    """An interpretation may name no point, but a figure in it still comes from one."""
    facts = (trace.fact for trace in case.figures_in(extracts) if case.needs_a_point(trace))
    quotes = (fact.quote for fact in facts if fact and fact.point.level == "self_reported")
    return next(quotes, None) if ruling.state == INTERPRETATION else None


def _state_fits(
    case: JudgeInput, ruling: ClaimVerdict, extracts: Sequence[Extract], quote: DossierQuote | None
) -> Iterator[FailedCheck]:
    if quote is None:
        return
    field, point = f"{ruling.field}.estado", quote.point
    is_own_word = point.level == "self_reported"
    with_figure = any(supports(quote, trace.claim, case.evidence) for trace in case.figures_in(extracts))
    if is_own_word and (ruling.state == VERIFIED or (ruling.state == INTERPRETATION and with_figure)):
        problem = tr(f"point {point.id} is self_reported", f"el punto {point.id} es self_reported")
        yield FailedCheck(
            field, "a6", problem, tr("What it supports is AUTORREPORTADO.", "Lo que respalda es AUTORREPORTADO.")
        )
    elif ruling.state == SELF_REPORTED and point.level and not is_own_word:
        problem = tr(f"point {point.id} is {point.level}", f"el punto {point.id} es {point.level}")
        yield FailedCheck(
            field,
            "a6",
            problem,
            tr("AUTORREPORTADO needs a self_reported point.", "AUTORREPORTADO necesita un punto self_reported."),
        )
    elif ruling.state == VERIFIED and point.level == "third_party" and (vendor := _vendor(case, extracts, quote)):
        yield FailedCheck(
            field,
            "a6",
            tr(
                f"the piece gives this as the word of {vendor}, and point {point.id} is a third party's",
                f"la pieza lo da como palabra de {vendor}, y el punto {point.id} es de un tercero",
            ),
            tr(
                f"Name a point by {vendor}, or mark it SIN FUENTE.",
                f"Indica un punto de {vendor}, o márcala SIN FUENTE.",
            ),
        )
    elif ruling.state == SELF_REPORTED and ruling.attribution and not _attributes(case, ruling, quote):
        yield FailedCheck(
            f"{ruling.field}.atribucion",
            "a6",
            tr(
                "these are not words of the section that credit the source",
                "no son palabras de la sección que citen a la fuente",
            ),
            tr(
                "Copy those words, or leave it empty if there are none.",
                "Copia esas palabras, o déjalo vacío si no las hay.",
            ),
        )


def _vendor(case: JudgeInput, extracts: Sequence[Extract], quote: DossierQuote) -> str | None:
    """Whose word the sentence says it is, when that is not the point's speaker and the point does not report it."""
    passage, stretch = extracts[0] if extracts else (None, range(0))
    credits = credits_in(passage, passage.sentence(stretch.start), case.evidence) if passage else ()
    credited = [speaker for credit in credits for speaker in credit.speakers]
    reported = [speaker for credit in credits_in(quote, quote.whole, case.evidence) for speaker in credit.speakers]
    return credited[0].name if credited and not {quote.speaker, *reported}.intersection(credited) else None


def _attributes(case: JudgeInput, ruling: ClaimVerdict, quote: DossierQuote) -> bool:
    return any(
        (quote.speaker and quote.speaker.is_in(*extract)) or any(credits_in(*extract, case.evidence))
        for extract in case.find(ruling.section, ruling.attribution)
    )


def _only_judges(case: JudgeInput, ruling: ClaimVerdict) -> Iterator[FailedCheck]:
    yield from _no_other_keys(ruling.field, ruling.other_keys)
    field, known = f"{ruling.field}.motivo", addresses(case.evidence)
    for url in (found[0].rstrip(".,;:!?)]'") for found in _URL.finditer(ruling.reason)):
        if address_of(url) not in known:
            problem = tr(f"{url} is not in the dossier", f"{url} no está en el dossier")
            yield FailedCheck(
                field, "a7", problem, tr("Cite nothing but the dossier.", "No cites nada más que el dossier.")
            )
    quoted = [ruling.reason[start:end] for start, end in marked_spans(ruling.reason)]
    unquoted = ruling.reason
    for each in quoted:
        unquoted = unquoted.replace(each, "")
    if _PROPOSALS.within(Tokens(unquoted)) or any(_is_new_wording(case, ruling, each) for each in quoted):
        yield FailedCheck(field, "a7", tr("it proposes wording", "propone una redacción"), _only_say_why())


def _is_new_wording(case: JudgeInput, ruling: ClaimVerdict, quoted: str) -> bool:
    parts = parts_of(quoted)
    in_dossier = any(QuotationFinder(wordlike(quote.tokens.words)).in_order(parts) for quote in case.evidence.quotes)
    in_piece = any(case.find(section, quoted) for section in (ruling.section, *case.sections))
    return sum(map(len, parts)) >= _PROPOSED_WORDS and not (in_dossier or in_piece)


def _no_other_keys(field: str, keys: Sequence[str]) -> Iterator[FailedCheck]:
    """Any key of its own is a place to propose something."""
    for key in dict.fromkeys(keys):
        yield FailedCheck(
            field,
            "a7",
            tr(f"`{key}` is not a key of the answer", f"`{key}` no es una clave de la respuesta"),
            _only_say_why(),
        )


def _only_say_why() -> str:
    return tr(
        "Say only what the dossier holds or lacks, and quote only the piece or the dossier.",
        "Di solo lo que el dossier contiene o no, y cita solo la pieza o el dossier.",
    )
