"""What the auditor is told: the instructions, the piece as data, and the shape of the answer."""

from collections.abc import Mapping, Sequence

from content_audit.core.messages import language_name
from content_audit.core.records import Json
from content_audit.gates.audit.audit_text import AuditText
from content_audit.gates.audit.point_results import PointResult
from content_audit.llm.prompt import closed_object, fence
from content_audit.site.checklist import Checklist, Point
from content_audit.text.timecode import clock

_AUDITING = """\
You audit one piece of content against a checklist, for its author. Judge the piece as it stands. Be as strict as a \
good editor: a point is true only when the piece shows it, and false only for a fault that the author would admit."""

_ANSWERING = """\
Answer with one JSON object. `analisis` is a summary for the author, of 200 characters or more. `checklist` answers \
every point below exactly once, under its id:
- `evidencia`. For a true on a [quote] point: the words that show it, copied exactly from the piece between « and », \
from several words up to one sentence. For a true on a [seen] point: what you observed. For a false: what is wrong, \
quoting between « and » every passage that is at fault.
- `valor`: true or false.
- `correccion`. For a false: what to change, where, and into what, so that the author can act on it at once. Invent no \
fact or figure for them. For a true: "".
- `reemplazo`. For a false that is mended by replacing the first passage that you quoted: its exact replacement, in \
the piece's language. Otherwise: "".

A program checks your answer. It looks for each quotation in the piece, refuses one passage as the evidence for most \
points, and refuses corrections such as "improve the text". When there is a transcript, quote the hook and the \
credential from it: the program takes their second from there. A piece with no title has its first line for one. \
Write `analisis`, observations and corrections in {language}, and leave quotations in their own language."""

_ON_TRIAL = """\
The author is trying out new material. If the background holds the piece as it stands, then the piece or transcript \
below is only a new version of one part of it: judge and quote that, as if it were in its place."""


def instructions(checklist: Checklist, points: Sequence[Point], profile: str, task: str = _AUDITING) -> str:
    listed = "\n".join(_describe(point, checklist) for point in points)
    answering = _ANSWERING.format(language=language_name())
    return f"{task}\n\n{answering}\n\nThe kind of piece: {profile}. The points:\n{listed}"


def _describe(point: Point, checklist: Checklist) -> str:
    limits = "".join(f" Limit: {limit.name} {limit.limit}." for limit in checklist.measuring(point))
    example = f" An example from another piece: {point.example}" if point.example else ""
    return f"- {point.id} [{point.evidence}] {point.question}{limits}{example}"


def presentation(material: AuditText, channel: str, body: str | None = None) -> list[str]:
    """Everything that the auditor reads, each part set apart as data."""
    meta = material.document.meta
    spoken = (f"{clock(cue.time_s or 0)} {cue.text}" for cue in material.cues)
    parts = [
        ("what the channel is about", channel),
        *((f"background, not part of the piece: {file.path}", file.text) for file in material.context),
        ("title", material.title.text if material.title else ""),
        ("description", meta.description),
        ("tags", ", ".join(meta.tags)),
        ("piece", material.body if body is None else body),
        ("transcript of the video", "\n".join(spoken)),
    ]
    fenced = [fence(label, text) for label, text in parts if text.strip() or label == "piece"]
    return [_ON_TRIAL, *fenced] if material.trial else fenced


def established(settled: Sequence[PointResult], measured: Mapping[str, float]) -> list[str]:
    """What code already knows. A gate's message can quote the piece, so it is data too."""
    lines = [f"{name} = {value:g}" for name, value in sorted(measured.items())]
    lines += [f"{ruling.point.id} is {str(ruling.value).lower()}: {ruling.evidence}" for ruling in settled]
    if not lines:
        return []
    return ["A program has established the following. Your answer must agree.", fence("established", "\n".join(lines))]


def listed_schema(points: Sequence[Point], *, rewrites: bool = False) -> Json:
    """Nothing optional and no unions: 35 nullable corrections are more than Claude's structured output compiles."""
    answer = closed_object(id={"type": "string", "enum": [point.id for point in points]}, **_answer())
    return _document({"type": "string"}, {"type": "array", "items": answer}, rewrites)


def keyed_schema(points: Sequence[Point], *, rewrites: bool = False) -> Json:
    """With lengths, which a local server enforces: a small model would otherwise write one string for ever."""
    answers = closed_object(**{point.id: {"$ref": "#/$defs/answer"} for point in points})
    document = _document({"type": "string", "minLength": 200, "maxLength": 1500}, answers, rewrites)
    return document | {"$defs": {"answer": closed_object(**_answer(maxLength=600))}}


def _answer(**bounds: int) -> Json:
    # The evidence comes before the value, so that the value is written in the light of it.
    text = {"type": "string", **bounds}
    return {"evidencia": text, "valor": {"type": "boolean"}, "correccion": text, "reemplazo": text}


def _document(analysis: Json, checklist: Json, rewrites: bool) -> Json:
    piece = {"pieza": closed_object(titulo={"type": "string"}, contenido={"type": "string"})} if rewrites else {}
    return closed_object(**piece, analisis=analysis, checklist=checklist)
