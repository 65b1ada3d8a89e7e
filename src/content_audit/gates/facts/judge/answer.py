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

_CLAIM_KEYS = ("texto", "punto", "motivo", "atribucion", "estado")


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


class JudgeAnswer(NamedTuple):
    verdict: str
    sections: Sequence[str]
    rulings: Sequence[ClaimVerdict]
    other_keys: Sequence[str] = ()

    def as_document(self) -> Json:
        claims: dict[str, list[Json]] = {section: [] for section in self.sections}
        for ruling in self.rulings:
            values = (ruling.text, ruling.point, ruling.reason, ruling.attribution, ruling.state)
            claims[ruling.section].append(dict(zip(_CLAIM_KEYS, values, strict=True)))
        sections = [{"seccion": section, "afirmaciones": listed} for section, listed in claims.items()]
        return {"schema_version": ANSWER_VERSION, "secciones": sections, "veredicto": self.verdict}


def schema(keyed_by: Sequence[str] | None = None) -> Json:
    """The state follows its reason and the verdict comes last, so that a model decides after it has looked."""
    text: Json = {"type": "string"}
    claim = closed_object(texto=text, punto=text, motivo=text, atribucion=text, estado=text | {"enum": list(STATES)})
    claims = {"type": "array", "items": claim}
    listed = {"type": "array", "items": closed_object(seccion=text, afirmaciones=claims)}
    sections = listed if keyed_by is None else closed_object(**dict.fromkeys(keyed_by, claims))
    return closed_object(secciones=sections, veredicto=text | {"enum": [PASS, BLOCK]})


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
    other_keys = [key for key in data if key not in ("schema_version", "secciones", "veredicto")]
    for field, section, claims in _sections(data.get("secciones"), failures, other_keys):
        if section in sections:
            failures.append(_malformed(field, tr("a section that is listed once")))
        sections.append(section)
        for place, claim in enumerate(claims):
            if ruling := _ruling(f"{field}[{place}]", section, claim, failures):
                rulings.append(ruling)
    if any("veredicto" in fold(key) or "verdict" in fold(key) for key in other_keys):
        failures.append(_malformed("$", tr("an answer with one verdict")))
    return JudgeAnswer(verdict, sections, rulings, other_keys), failures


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
