"""What the auditor is told: the instructions, the piece as data, and the shape of the answer."""

from collections.abc import Mapping, Sequence

from content_audit.core.messages import language_name
from content_audit.core.records import Json
from content_audit.gates.audit.audit_text import AuditText
from content_audit.gates.audit.neighbours import Neighbour
from content_audit.llm.prompt import closed_object, fence
from content_audit.site.checklist import Checklist, Point
from content_audit.text.timecode import clock

_MOST_OTHER_ERRORS = 5

_AUDITING = """\
You audit one piece of content against a checklist, for its author. Judge the piece as it stands. Be as strict as a \
good editor: a point is true only when the piece shows it, and false only for a fault that the author would admit."""

_ANSWERING = """\
Answer with one JSON object. `analisis` is a summary for the author, of 200 characters or more: what works, and what \
to mend first. `checklist` answers every point that you are given exactly once, under its id:
- `evidencia`. For a true on a [quote] point: the words that show it, copied exactly from the piece between « and », \
from several words up to one sentence. For a true on a [seen] point: what you observed. For a false: what is wrong, \
quoting between « and » every passage that is at fault, the one to mend first, with enough words to tell it from any \
other. Put no words of your own between quotation marks here.
- `valor`: true or false.
- `correccion`. For a false: one short order that says what to change and names the words of the piece that it is \
about. Invent no fact or figure for the author. When one change mends several points, give them all the same \
`correccion` and `reemplazo`. For a true: "".
- `reemplazo`. For a false that new words can mend: those words, in the piece's language, ready to stand in place of \
the first passage that you quoted. To add something, quote the sentence beside it and give that sentence with the \
addition. Otherwise: "".
- `no_aplica`. Only where a point says when it does not apply, and that is so here: your reason, with `valor` true. \
Otherwise: "".

`otros_errores` is for plain errors that fit no point, such as code that cannot run, a wrong sum, or a statement that \
contradicts another. Each has `evidencia`, which must quote the piece, `correccion` and `reemplazo`. Matters of taste \
do not belong there, and it is usually empty.

A program checks your answer. It looks for each quotation in the piece, refuses one passage as the evidence for most \
points, and refuses corrections such as "make the opening more engaging". When there is a transcript, quote the hook \
and the credential from it: the program takes their second from there. A piece with no title has its first line for \
one. Write `analisis`, observations and corrections in {language}, and leave quotations in their own language."""

_ON_TRIAL = """\
The author is trying out new material. If the background holds the piece as it stands, then the piece or transcript \
below is only a new version of one part of it: judge and quote that, as if it were in its place."""

_ABOUT_NEIGHBOURS = """\
These published pieces are the nearest to it, and a long one is cut short. They serve only {points}: that is false \
when a reader of one of them would learn nothing new here, not when they merely share a subject. For a false, quote \
a passage of the piece and then the passage of the published piece that says the same."""


def instructions(checklist: Checklist, points: Sequence[Point], profile: str, task: str = _AUDITING) -> str:
    """The same for every piece of a profile, so it has only the points that nothing but a model can ever decide."""
    listed = _listed([point for point in points if not _depends_on_the_piece(point, checklist)], checklist)
    answering = _ANSWERING.format(language=language_name())
    return f"{task}\n\n{answering}\n\nThe kind of piece: {profile}. The points (more may follow the piece):\n{listed}"


def further_points(checklist: Checklist, asked: Sequence[Point]) -> list[str]:
    """Those that code might have settled, and has not."""
    listed = _listed([point for point in asked if _depends_on_the_piece(point, checklist)], checklist)
    return [f"Answer these points too:\n{listed}"] if listed else []


def _depends_on_the_piece(point: Point, checklist: Checklist) -> bool:
    return bool(point.gate or point.needs or point.true_if or checklist.measuring(point))


def _listed(points: Sequence[Point], checklist: Checklist) -> str:
    return "\n".join(_describe(point, checklist) for point in points)


def _describe(point: Point, checklist: Checklist) -> str:
    limits = "".join(f" Limit: {limit.name} {limit.limit}." for limit in checklist.measuring(point))
    example = f" An example from another piece: {point.example}" if point.example else ""
    unless = f" It does not apply when: {point.not_applicable}" if point.not_applicable else ""
    return f"- {point.id} [{point.evidence}] {point.question}{limits}{example}{unless}"


def presentation(material: AuditText, channel: str, body: str | None = None) -> list[str]:
    """Everything that the auditor reads, each part set apart as data. A `body` that is given is shown whole."""
    meta, unspoken = material.document.meta, material.without_speech
    spoken = (f"{clock(cue.time_s or 0)} {cue.text}" for cue in material.cues)
    parts = [
        ("what the channel is about", channel),
        *((f"background, not part of the piece: {file.path}", unspoken(file.text)) for file in material.context),
        ("title", material.title.text if material.title else ""),
        ("description", meta.description),
        ("tags", ", ".join(meta.tags)),
        ("piece", unspoken(material.body) if body is None else body),
        ("transcript of the video", "\n".join(spoken)),
    ]
    fenced = [fence(label, text) for label, text in parts if text.strip() or label == "piece"]
    return [_ON_TRIAL, *fenced] if material.trial else fenced


def published(neighbours: Sequence[Neighbour], points: Sequence[Point]) -> list[str]:
    about = _ABOUT_NEIGHBOURS.format(points=", ".join(point.id for point in points))
    return [about, *(fence(f"published: {each.path}", each.text) for each in neighbours)] if neighbours else []


def measurements(measured: Mapping[str, float]) -> list[str]:
    lines = "\n".join(f"{name} = {value:g}" for name, value in sorted(measured.items()))
    return [f"A program has measured the following. Your answer must agree.\n{lines}"] if lines else []


def listed_schema(points: Sequence[Point], *, rewrites: bool = False) -> Json:
    """Nothing optional and no unions: 35 nullable corrections are more than Claude's structured output compiles."""
    excusable = any(point.not_applicable for point in points)
    answer = closed_object(id={"type": "string", "enum": [point.id for point in points]}, **_answer(excusable))
    return _document({"type": "string"}, {"type": "array", "items": answer}, rewrites)


def keyed_schema(points: Sequence[Point], *, rewrites: bool = False) -> Json:
    """With lengths, which a local server enforces: a small model would otherwise write one string for ever."""
    kinds = {point.id: "excusable" if point.not_applicable else "answer" for point in points}
    answers = closed_object(**{name: {"$ref": f"#/$defs/{kind}"} for name, kind in kinds.items()})
    document = _document({"type": "string", "minLength": 200, "maxLength": 1500}, answers, rewrites, maxLength=600)
    document["properties"]["otros_errores"]["maxItems"] = _MOST_OTHER_ERRORS
    shapes = {kind: closed_object(**_answer(kind == "excusable", maxLength=600)) for kind in kinds.values()}
    return document | {"$defs": shapes}


def _answer(excusable: bool, **bounds: int) -> Json:
    # The evidence comes before the value, so that the value is written in the light of it.
    text = {"type": "string", **bounds}
    answer = {"evidencia": text, "valor": {"type": "boolean"}, "correccion": text, "reemplazo": text}
    return answer | ({"no_aplica": text} if excusable else {})


def _document(analysis: Json, checklist: Json, rewrites: bool, **bounds: int) -> Json:
    piece = {"pieza": closed_object(titulo={"type": "string"}, contenido={"type": "string"})} if rewrites else {}
    text = {"type": "string", **bounds}
    errors = {"type": "array", "items": closed_object(evidencia=text, correccion=text, reemplazo=text)}
    return closed_object(**piece, analisis=analysis, checklist=checklist, otros_errores=errors)
