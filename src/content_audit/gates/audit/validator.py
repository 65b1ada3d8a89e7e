"""Whether an audit document is acceptable. There is no model in here, and the same input gives the same failures."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from content_audit.core.messages import Text, tr
from content_audit.core.records import Json
from content_audit.core.result import Doubt, FailedCheck
from content_audit.gates.audit.audit_text import AuditText, LocatedQuote
from content_audit.gates.audit.evidence_quotes import citations, is_in, main_quote, quotations_in
from content_audit.gates.audit.neighbours import Neighbour, both_sides
from content_audit.gates.audit.vague_corrections import grade, is_placeholder
from content_audit.site.checklist import Bilingual, Checklist, Point
from content_audit.site.checklist_file import nearest_or_all
from content_audit.text.words import words_of

SCHEMA_FILE = Path(__file__).with_name("document.schema.json")
DOCUMENT_VERSION = "1.0"
OTHER_ERROR = Point("otros_errores", Bilingual("", ""), Bilingual("", ""), evidence="seen", about="body")
"""An error that fits no point is read like a false on this one."""

_FEWEST_WORDS_OF_A_CLAIMED_QUOTATION = 4
"""Fewer are often a term that the piece lacks, as in: it has no «but»."""
_ONE_PASSAGE_MAY_CARRY = 3
"""A good sentence can be the case, name the audience and use its words. The first can be the whole opening."""
_EXPECTED = {
    "$.schema_version": Text('must be "1.0"'),
    "$.pieza.id": Text("must be text"),
    "$.pieza.titulo": Text("must be text"),
    "$.pieza.contenido": Text("must be the whole piece, as text"),
    "$.analisis": Text("must be text of 200 characters or more"),
    "$.checklist": Text("must be an object with one key per point"),
    "$.otros_errores": Text("must be a list of objects with `evidencia` and `correccion`"),
    "$.mediciones": Text("must give each measurement as a number"),
}


class Exam(NamedTuple):
    """What a document is held against."""

    checklist: Checklist
    mode: Literal["auditar", "producir"] = "auditar"
    required: tuple[Point, ...] | None = None
    """None: the points of the profile that the document names."""
    material: AuditText | None = None
    """Without it, quotations are not looked for."""
    blocked: Mapping[str, str] = MappingProxyType({})
    """For each point whose gate blocks, that gate's message."""
    waived: frozenset[str] = frozenset()
    """Points that may stay false in `producir`."""
    neighbours: Sequence[Neighbour] = ()
    """The published pieces that the auditor was shown."""
    shows_pictures: bool = False
    """The auditor may then quote words that only a picture has."""


def validate(document: object, exam: Exam) -> list[FailedCheck]:
    """The structure's failures, then one at most per point in checklist order, then the unknown points."""
    if not isinstance(document, dict):
        return [FailedCheck("$", "esquema", tr("must be a JSON object"))]
    profile = document["pieza"].get("tipo") if isinstance(document.get("pieza"), dict) else None
    if not isinstance(profile, str) or profile not in exam.checklist.profiles:
        names = ", ".join(exam.checklist.profiles)
        return [FailedCheck("$.pieza.tipo", "esquema", tr("must be one of: {names}", names=names))]
    broken, malformed = _schema_errors(document, exam)
    failures = [FailedCheck(path, "esquema", str(expected)) for path, expected in _EXPECTED.items() if path in broken]
    if "$.checklist" in broken:
        return failures
    required = exam.checklist.required(profile) if exam.required is None else exam.required
    answers = _Answers(document, exam, {point.id for point in required}, malformed)
    errors = () if "$.otros_errores" in broken else document.get("otros_errores") or ()
    faulty = (_other_error(f"$.otros_errores[{n}]", error, exam) for n, error in enumerate(errors))
    return [*failures, *filter(None, faulty), *answers.failures()]


def why_not_applicable(answer: Json) -> str:
    """Empty when the point applies. A model that must fill every key writes "N/A" there."""
    reason = answer.get("no_aplica") or ""
    return "" if answer["valor"] is not True or is_placeholder(reason) else " ".join(reason.split())


def seconds_from_quotes(document: Json, checklist: Checklist, material: AuditText) -> dict[str, float]:
    """When the transcript says what each true quotes: the auditor's own number is never used."""
    seconds = {}
    for limit in checklist.measurements.values():
        answer = document["checklist"].get(limit.point) if isinstance(document.get("checklist"), dict) else None
        if limit.from_quote and isinstance(answer, dict) and answer.get("valor") is True:
            cited = citations(checklist.points[limit.point], str(answer.get("evidencia")), material, spoken=True)
            if cited and (second := main_quote(cited).where.time_s) is not None:
                seconds[limit.name] = round(second, 1)
    return seconds


@cache
def _schema_validator() -> Any:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(json.loads(SCHEMA_FILE.read_bytes()))


def _schema_errors(document: Json, exam: Exam) -> tuple[set[str], set[str]]:
    """The paths that break the schema, and the points whose answers do."""
    # Padding is no analysis, and a document that leaves a key out fails at that key.
    analysis = document.get("analisis")
    shaped = {"schema_version": None, "checklist": None} | document
    shaped["analisis"] = re.sub(r"\s{3,}", "  ", analysis) if isinstance(analysis, str) else None
    broken, malformed = set(), set()
    for error in _schema_validator().iter_errors(shaped):
        keys = list(error.absolute_path)
        if keys[0] == "checklist" and len(keys) > 1:
            malformed.add(keys[1])
        else:
            broken.add(".".join(["$", *keys[: 2 if keys[0] == "pieza" else 1]]))
    if exam.mode == "producir" and not str(document["pieza"].get("contenido") or "").strip():
        broken.add("$.pieza.contenido")
    # What the checklist sets no limit on is the generator's own note.
    measured = document.get("mediciones")
    limited = map(measured.get, exam.checklist.measurements) if isinstance(measured, dict) else ()
    if any(value is not None and type(value) not in (int, float) for value in limited):
        broken.add("$.mediciones")
    return broken, malformed


class _Answers:
    def __init__(self, document: Json, exam: Exam, required: set[str], malformed: set[str]) -> None:
        self._answers: Json = document["checklist"]
        self._exam = exam
        self._required = required
        self._malformed = malformed
        measured = document.get("mediciones")
        numbers = measured.items() if isinstance(measured, dict) else ()
        self._measured = {name: value for name, value in numbers if type(value) in (int, float)}
        self._quotes: dict[str, LocatedQuote] = {}

    def failures(self) -> Iterator[FailedCheck]:
        points = self._exam.checklist.points
        found = {point.id: self._failure(point) for point in points.values()}
        found |= self._overloaded()
        yield from filter(None, found.values())
        for name in sorted(self._answers.keys() - points.keys()):
            motive = tr("the checklist has no such point")
            missing = [point for point in points if point in self._required and point not in self._answers]
            fix = nearest_or_all(name, missing) if missing else tr("Remove it.")
            yield FailedCheck(name, "campo_desconocido", motive, fix)

    def _failure(self, point: Point) -> FailedCheck | None:
        if point.id not in self._answers:
            motive = tr("a required point has no answer")
            return FailedCheck(point.id, "ausente", motive, str(point.question)) if point.id in self._required else None
        answer = self._answers[point.id]
        if point.id in self._malformed:
            return FailedCheck(point.id, "esquema", _malformation(answer))
        evidence = answer.get("evidencia") or ""
        if not answer["valor"]:
            return self._false(point, answer) if point.id in self._required else None
        if why_not_applicable(answer):
            motive, fix = tr("this point always applies"), tr("Judge it, and leave `no_aplica` empty.")
            return self._contradiction(point) if point.not_applicable else FailedCheck(point.id, "esquema", motive, fix)
        if is_placeholder(evidence):
            return FailedCheck(point.id, "esquema", tr("a true needs `evidencia`"))
        return self._contradiction(point) or self._unfounded(point, evidence)

    def _false(self, point: Point, answer: Json) -> FailedCheck | None:
        exam = self._exam
        if exam.mode == "producir" and point.id not in exam.waived:
            return FailedCheck(point.id, "falso", str(point.reason), (answer.get("correccion") or "").strip() or None)
        return (
            _invented(point.id, point, answer, exam)
            or self._one_sided(point, answer.get("evidencia") or "")
            or _vague(point.id, point, answer, exam)
        )

    def _one_sided(self, point: Point, evidence: str) -> FailedCheck | None:
        material, neighbours = self._exam.material, self._exam.neighbours
        if point.gate != "duplicates" or not (material and neighbours):
            return None
        if both_sides(point, evidence, material, neighbours):
            return None
        motive = tr("a repeat needs a passage of the piece and a passage of the published piece")
        fix = tr("Quote both exactly, between « and ». If you cannot, the point is true.")
        return FailedCheck(point.id, "evidencia_no_hallada", motive, fix)

    def _contradiction(self, point: Point) -> FailedCheck | None:
        fix = tr("Answer false, with a correction.")
        if self._exam.mode == "producir":
            fix = tr("Change the piece until that is no longer so.")
        for limit in self._exam.checklist.measuring(point):
            if limit.name in self._measured and not limit.allows(value := self._measured[limit.name]):
                return FailedCheck(point.id, "inconsistencia", limit.reading(value), fix)
        if blocked := self._exam.blocked.get(point.id):
            motive = tr("the {gate} gate blocks: {blocked}", gate=point.gate, blocked=blocked)
            return FailedCheck(point.id, "inconsistencia", motive, fix)
        return None

    def _unfounded(self, point: Point, evidence: str) -> FailedCheck | None:
        material = self._exam.material
        if material is None:
            return None
        untimed = (
            limit.from_quote and limit.name not in self._measured for limit in self._exam.checklist.measuring(point)
        )
        spoken = bool(material.cues) and any(untimed)
        if cited := citations(point, evidence, material, spoken=spoken):
            self._quotes[point.id] = main_quote(cited)
        if cited or point.evidence == "seen":
            return None
        return FailedCheck(
            point.id,
            "evidencia_no_hallada",
            tr("the evidence quotes nothing that is in the transcript")
            if spoken
            else tr("the evidence quotes nothing that is in the piece"),
            tr("Copy a phrase of several words exactly, between « and ». If there is none, the point is false."),
        )

    def _overloaded(self) -> dict[str, FailedCheck]:
        """A rubber stamp gives one real sentence as the evidence for everything."""
        points = self._exam.checklist.points
        quotes = {
            name: quote for name, quote in self._quotes.items() if points[name].about not in ("title", "packaging")
        }
        load = Counter(sentence for quote in quotes.values() for sentence in quote.sentences)
        if not load or self._exam.material is None or len(self._exam.material.sentences) < 3:
            return {}
        sentence, carried = load.most_common(1)[0]
        resting = [name for name, quote in quotes.items() if sentence in quote.sentences]
        is_the_opening = all(points[name].about == "opening" for name in resting)
        if is_the_opening or carried <= max(_ONE_PASSAGE_MAY_CARRY, len(quotes) // 2):
            return {}
        motive = tr("one passage is the evidence for {carried} points", carried=carried)
        fix = tr("Quote the passage that shows this very point. If there is none, the point is false.")
        return {
            name: FailedCheck(name, "evidencia_no_hallada", motive, fix) for name in resting[_ONE_PASSAGE_MAY_CARRY:]
        }


def _other_error(path: str, error: Json, exam: Exam) -> FailedCheck | None:
    if exam.material is not None:
        cited = citations(OTHER_ERROR, error["evidencia"], exam.material)
        if all(each.quote.origin == "context" for each in cited):
            fix = tr("Quote the passage at fault exactly, between « and », or take this error out.")
            return FailedCheck(
                path, "evidencia_no_hallada", tr("the evidence quotes nothing that is in the piece"), fix
            )
    return _invented(path, OTHER_ERROR, error, exam) or _vague(path, OTHER_ERROR, error, exam)


def _vague(path: str, point: Point, answer: Json, exam: Exam) -> FailedCheck | None:
    correction, wording, evidence = (answer.get(key) or "" for key in ("correccion", "reemplazo", "evidencia"))
    graded = grade(correction, wording, point, evidence, exam.material)
    if graded == "concrete":
        return None
    # The model is asked for better, but a correction that a writer can follow is worth more than an error.
    kind = Doubt if graded == "described" else FailedCheck
    fix = tr("Name the words to change between « and », or give the new words in `reemplazo`.")
    return kind(path, "esquema", tr("a false needs a concrete `correccion`"), fix)


def _invented(path: str, point: Point, answer: Json, exam: Exam) -> FailedCheck | None:
    """A writer cannot mend words that the piece does not have."""
    in_a_picture = point.needs in ("thumbnail", "frames") or (exam.shows_pictures and point.about == "packaging")
    if exam.material is None or in_a_picture:
        return None
    read = [exam.material, *(neighbour.material for neighbour in exam.neighbours if point.gate == "duplicates")]
    for quotation in quotations_in(answer.get("evidencia") or ""):
        is_claimed = len(words_of(quotation)) >= _FEWEST_WORDS_OF_A_CLAIMED_QUOTATION
        if is_claimed and not any(is_in(quotation, material) for material in read):
            return FailedCheck(
                path,
                "evidencia_no_hallada",
                tr("«{quotation}» is not in the piece", quotation=quotation),
                tr("In `evidencia`, quote only words of the piece, exactly. Words of your own go in `reemplazo`."),
            )
    return None


def _malformation(answer: object) -> str:
    if not isinstance(answer, dict):
        return tr("needs exactly one answer: an object with `valor`")
    if not isinstance(answer.get("valor"), bool):
        return tr("`valor` must be the JSON value true or false")
    return tr("`evidencia`, `correccion`, `reemplazo` and `no_aplica` must be text")
