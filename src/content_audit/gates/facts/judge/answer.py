"""The judge's answer: its schema, and lock a1, which reads it. The keys are Spanish, like the audit's."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import FailedCheck
from content_audit.llm.prompt import closed_object
from content_audit.text.folding import fold

ANSWER_VERSION = "1.0"
PASS, BLOCK = "PASA", "BLOQUEA"
VERIFIED, SELF_REPORTED, INTERPRETATION, UNSOURCED = "VERIFICADO", "AUTORREPORTADO", "INTERPRETACIÓN", "SIN FUENTE"
STATES = (VERIFIED, SELF_REPORTED, INTERPRETATION, UNSOURCED)
COMMISSION = "ENCARGO"
"""Stands for the point of a claim that only a rewrite's commission holds."""
SUM, ATTRIBUTION, NO_CLAIM, STANDS = "CÁLCULO", "ATRIBUCIÓN", "NO AFIRMA", "SE MANTIENE"
RESOLUTIONS = (SUM, ATTRIBUTION, NO_CLAIM, STANDS)

_CLAIM_KEYS = ("texto", "punto", "motivo", "atribucion", "estado")
_DOUBT_KEYS = ("duda", "motivo", "punto", "calculo", "atribucion", "resolucion")


class ClaimVerdict(NamedTuple):
    """What the judge says of one claim."""

    field: str
    """Its path in the answer."""
    section: str
    text: str
    point: str
    reason: str
    attribution: str
    state: str
    other_keys: Sequence[str] = ()


class DoubtVerdict(NamedTuple):
    """What the judge says of one doubt of code's. After `field`, in the order of its keys."""

    field: str
    doubt: str
    reason: str
    point: str
    sum: str
    attribution: str
    resolution: str


class JudgeAnswer(NamedTuple):
    verdict: str
    sections: Sequence[str]
    rulings: Sequence[ClaimVerdict]
    other_keys: Sequence[str] = ()
    doubts: Sequence[DoubtVerdict] = ()

    def as_document(self) -> Json:
        claims: dict[str, list[Json]] = {section: [] for section in self.sections}
        for ruling in self.rulings:
            values = (ruling.text, ruling.point, ruling.reason, ruling.attribution, ruling.state)
            claims[ruling.section].append(dict(zip(_CLAIM_KEYS, values, strict=True)))
        sections = [{"seccion": section, "afirmaciones": listed} for section, listed in claims.items()]
        doubts = (
            {"dudas": [dict(zip(_DOUBT_KEYS, each[1:], strict=True)) for each in self.doubts]} if self.doubts else {}
        )
        return {"schema_version": ANSWER_VERSION, **doubts, "secciones": sections, "veredicto": self.verdict}


def schema(keyed_by: Sequence[str] | None = None, *, with_doubts: bool = False) -> Json:
    """The state follows its reason and the verdict comes last, so that a model decides after it has looked."""
    text: Json = {"type": "string"}
    claim = closed_object(texto=text, punto=text, motivo=text, atribucion=text, estado=text | {"enum": list(STATES)})
    claims = {"type": "array", "items": claim}
    listed = {"type": "array", "items": closed_object(seccion=text, afirmaciones=claims)}
    sections = listed if keyed_by is None else closed_object(**dict.fromkeys(keyed_by, claims))
    doubt = closed_object(**dict.fromkeys(_DOUBT_KEYS, text) | {"resolucion": text | {"enum": list(RESOLUTIONS)}})
    doubts = {"dudas": {"type": "array", "items": doubt}} if with_doubts else {}
    return closed_object(**doubts, secciones=sections, veredicto=text | {"enum": [PASS, BLOCK]})


def read_answer(data: Json) -> tuple[JudgeAnswer, list[FailedCheck]]:
    """Takes either form of the schema. The answer is of use only when there is no failure."""
    failures: list[FailedCheck] = []
    verdict = _one_of(data.get("veredicto"), (PASS, BLOCK))
    if not verdict:
        failures.append(_malformed("$.veredicto", tr("exactly one of PASA and BLOQUEA")))
    if data.get("schema_version", ANSWER_VERSION) != ANSWER_VERSION:
        failures.append(_malformed("$.schema_version", ANSWER_VERSION))
    sections: list[str] = []
    rulings: list[ClaimVerdict] = []
    other_keys = [key for key in data if key not in ("schema_version", "dudas", "secciones", "veredicto")]
    for field, section, claims in _sections(data.get("secciones"), failures, other_keys):
        if section in sections:
            failures.append(_malformed(field, tr("a section that is listed once")))
        sections.append(section)
        for place, claim in enumerate(claims):
            if ruling := _ruling(f"{field}[{place}]", section, claim, failures):
                rulings.append(ruling)
    if any("veredicto" in fold(key) or "verdict" in fold(key) for key in other_keys):
        failures.append(_malformed("$", tr("an answer with one verdict")))
    doubts = list(_doubts(data.get("dudas") or [], failures, other_keys))
    return JudgeAnswer(verdict, sections, rulings, other_keys, doubts), failures


def _doubts(entries: Any, failures: list[FailedCheck], other_keys: list[str]) -> Iterator[DoubtVerdict]:
    seen = set()
    for place, entry in enumerate(entries if isinstance(entries, list) else [None]):
        given = entry if isinstance(entry, dict) else {}
        other_keys += (key for key in given if key not in _DOUBT_KEYS)
        values = [str(given.get(key) or "").strip() for key in _DOUBT_KEYS[:-1]]
        if (resolution := _one_of(given.get("resolucion"), RESOLUTIONS)) and values[0] not in seen:
            seen.add(values[0])
            yield DoubtVerdict._make([f"$.dudas[{place}]", *values, resolution])
        else:
            expected = tr("a doubt that is listed once, with one of {choices}", choices=", ".join(RESOLUTIONS))
            failures.append(_malformed(f"$.dudas[{place}]", expected))


def _sections(value: Any, failures: list[FailedCheck], other_keys: list[str]) -> Iterator[tuple[str, str, list[Any]]]:
    if isinstance(value, dict):
        entries = [(f"$.secciones.{key}", key, claims) for key, claims in value.items()]
    elif isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
        other_keys += (key for entry in value for key in entry if key not in ("seccion", "afirmaciones"))
        entries = [
            (f"$.secciones[{place}].afirmaciones", entry.get("seccion"), entry.get("afirmaciones"))
            for place, entry in enumerate(value)
        ]
    else:
        failures.append(_malformed("$.secciones", tr("the sections, with their claims")))
        return
    for field, section, claims in entries:
        if isinstance(section, str) and isinstance(claims, list):
            yield field, section.strip(), claims
        else:
            failures.append(_malformed(field, tr("a section's id with a list of claims")))


def _ruling(field: str, section: str, claim: Any, failures: list[FailedCheck]) -> ClaimVerdict | None:
    given = claim if isinstance(claim, dict) else {}
    values = ["" if given.get(key) is None else given[key] for key in _CLAIM_KEYS]
    values[1] = str(values[1]) if type(values[1]) is int else values[1]
    if not all(isinstance(value, str) for value in values) or not values[0].strip():
        failures.append(_malformed(field, tr("a claim with its `texto`, and text in every key")))
        return None
    text, point, reason, attribution, written_state = (value.strip() for value in values)
    if not (state := _one_of(written_state, STATES)):
        failures.append(_malformed(f"{field}.estado", ", ".join(STATES)))
    elif state == UNSOURCED and not reason:
        failures.append(_malformed(f"{field}.motivo", tr("what the dossier lacks")))
    return ClaimVerdict(
        field, section, text, point, reason, attribution, state, [key for key in given if key not in _CLAIM_KEYS]
    )


def _one_of(value: Any, choices: Sequence[str]) -> str:
    plain = fold(value.replace("_", " ")).strip() if isinstance(value, str) else ""
    return next((choice for choice in choices if fold(choice) == plain), "")


def _malformed(field: str, expected: str) -> FailedCheck:
    return FailedCheck(field, "a1", tr("expected here: {expected}", expected=expected))
