"""Asks one model to audit one piece, and returns the validated document."""

from collections.abc import Sequence
from functools import cached_property

from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import AcceptedAnswer, FailedCheck
from content_audit.formats.front_matter import read_front_matter
from content_audit.gates.audit import prompt
from content_audit.gates.audit.audit_text import AuditText
from content_audit.gates.audit.by_code import measurements_of, settle
from content_audit.gates.audit.neighbours import Neighbour
from content_audit.gates.audit.point_results import PointResult
from content_audit.gates.audit.point_selection import chooses_points, points_asked
from content_audit.gates.audit.validator import DOCUMENT_VERSION, Exam, seconds_from_quotes, validate
from content_audit.gates.base import AuditImage, Job, RunContext
from content_audit.llm.model_names import Identities
from content_audit.llm.prompt import Brief, Picture, fence
from content_audit.site.checklist import WHOLE_ASPECT, Point
from content_audit.text.source import Source

_ANSWER_KEYS = ("valor", "evidencia", "correccion", "reemplazo", "no_aplica")
_TOKENS_PER_POINT = 90
_TOKENS_OF_ANALYSIS = 300


class ModelAudit:
    def __init__(self, job: Job, run_context: RunContext, model: str, role: str = "") -> None:
        """`role` is added to the instructions, to give the auditor a point of view."""
        self.commission = run_context.request.commission
        self.job = job
        self.run_context = run_context
        self.model = model
        self.role = role
        self.material = AuditText.of(job.piece, trial=run_context.request.material is not None)
        self.measured = measurements_of(job)
        self.max_iter = run_context.request.max_iter or job.config.audit.max_iter
        self.confidential = job.piece.meta.audit.confidential or any(map(_is_confidential, job.piece.context))
        self.points = points_asked(job.checklist, job.profile, run_context.request)

    def ask(self, besides: Identities = frozenset()) -> AcceptedAnswer:
        return self.run_context.models().ask(
            self.model, self.brief, self.judge, max_iter=self.max_iter, besides=besides
        )

    @cached_property
    def by_code(self) -> dict[str, PointResult]:
        """The points that code has decided, or that nobody can."""
        rulings = (settle(point, self.job, self.measured) or self._unseen(point) for point in self.points)
        return {ruling.point.id: ruling for ruling in rulings if ruling}

    @cached_property
    def settled(self) -> dict[str, PointResult]:
        """The points that are not the model's. It may still find a repeat where the duplicates gate found none."""
        reopened = [point.id for point in self._comparable] if self.neighbours else []
        return {name: ruling for name, ruling in self.by_code.items() if name not in reopened}

    @cached_property
    def open(self) -> tuple[Point, ...]:
        return tuple(point for point in self.points if point.id not in self.settled)

    @cached_property
    def neighbours(self) -> list[Neighbour]:
        """Not for a rewrite, whose nearest pieces change with each new text."""
        if not self._comparable or self.run_context.request.mode == "producir":
            return []
        return [Neighbour(piece) for piece in self.job.outcomes["duplicates"].nearest_pieces()]

    @cached_property
    def _comparable(self) -> list[Point]:
        return [ruling.point for ruling in self.by_code.values() if ruling.gate == "duplicates" and ruling.value]

    @cached_property
    def brief(self) -> Brief:
        job = self.job
        limited = {name: value for name, value in self.measured.items() if name in job.checklist.measurements}
        parts = [
            *prompt.presentation(self.material, job.config.audit.channel),
            *([fence("what the author commissioned", self.commission)] if self.commission else []),
            *prompt.published(self.neighbours, self._comparable),
            *prompt.measurements(limited),
            *prompt.further_points(job.checklist, self.open),
        ]
        instructions = prompt.instructions(job.checklist, self.points, job.profile)
        return Brief(
            task=self._task(),
            piece_id=job.piece.id,
            digest=job.piece.digest,
            confidential=self.confidential,
            instructions=f"{instructions}\n\n{self.role}".strip(),
            material="\n\n".join(parts),
            # With every point, since a change of schema also empties Claude's prompt cache.
            schema=prompt.listed_schema(self.points),
            keyed_schema=prompt.keyed_schema(self.open),
            profile=job.profile,
            pictures=tuple(Picture(audit_image.data, audit_image.caption) for audit_image in self.audit_images),
            expected_tokens=_TOKENS_OF_ANALYSIS + _TOKENS_PER_POINT * len(self.open),
        )

    @cached_property
    def exam(self) -> Exam:
        blocked = {
            name: ruling.evidence
            for name, ruling in self.settled.items()
            if ruling.gate == ruling.point.gate and any(found.severity == "block" for found in ruling.findings)
        }
        exam = Exam(self.job.checklist, "auditar", self.open, self.material, blocked)
        return exam._replace(neighbours=self.neighbours, shows_pictures=bool(self.audit_images))

    def judge(self, answer: Json) -> tuple[Json, Sequence[FailedCheck]]:
        document = self.normalised(answer)
        return self.completed(document), validate(document, self.exam)

    def completed(self, document: Json) -> Json:
        """With code's own answers to the points that it settled, so that it is a whole audit to whoever reads it."""
        if not isinstance(answers := document["checklist"], dict):
            return document
        for name, ruling in self.settled.items():
            if ruling.value is not None:
                answer = {"valor": ruling.value, "evidencia": ruling.evidence, "correccion": ruling.correction}
                answers = answers | {name: _trimmed(answer)}
        return document | {"checklist": {point.id: answers[point.id] for point in self.points if point.id in answers}}

    def normalised(self, answer: Json) -> Json:
        """The audit document, in which the model has no say about the piece's id, its profile or what was measured."""
        title = self.material.title
        document = {
            "schema_version": answer.get("schema_version", DOCUMENT_VERSION),
            "pieza": {"id": self.job.piece.id, "tipo": self.job.profile, "titulo": title.text if title else ""},
            "analisis": answer.get("analisis"),
            "checklist": self._keyed(answer.get("checklist")),
        }
        # The verdict of an aspect is about that aspect alone.
        if answer.get("otros_errores") and not chooses_points(self.run_context.request):
            document["otros_errores"] = answer["otros_errores"]
        return document | {
            "mediciones": seconds_from_quotes(document, self.job.checklist, self.material) | self.measured
        }

    def _keyed(self, given: object) -> object:
        """A point that was answered twice keeps both answers, which the validator refuses."""
        if isinstance(given, list) and all(isinstance(item, dict) and "id" in item for item in given):
            pairs = [(str(item["id"]), item) for item in given]
        elif isinstance(given, dict):
            pairs = list(given.items())
        else:
            return given
        known, answers = self.job.checklist.points, dict[str, list[object]]()
        for name, answer in pairs:
            answers.setdefault(name.lower() if name.lower() in known else name, []).append(_trimmed(answer))
        # A true on what code found false goes back: the rest of that answer may rest on it.
        denied = (name for name, ruling in self.settled.items() if ruling.value is False)
        contested = [name for name in denied if any(_is_true(answer) for answer in answers.get(name, ()))]
        kept = [*(point.id for point in self.open), *contested, *(name for name in answers if name not in known)]
        return {name: found[0] if len(found) == 1 else found for name in kept if (found := answers.get(name))}

    @cached_property
    def audit_images(self) -> tuple[AuditImage, ...]:
        """Only the pictures that some point is about: each one is paid for."""
        if not self._sees:
            return ()
        return tuple(
            audit_image for audit_image in self._pictures if any(_shows(audit_image, point) for point in self.points)
        )

    @cached_property
    def _sees(self) -> bool:
        return self.run_context.models().sees_pictures(self.model, confidential=self.confidential)

    @cached_property
    def _pictures(self) -> list[AuditImage]:
        wanted = any(point.needs in ("thumbnail", "frames") or point.about == "packaging" for point in self.points)
        return (
            [audit_image for outcome in self.job.outcomes.values() for audit_image in outcome.audit_images()]
            if wanted
            else []
        )

    def _unseen(self, point: Point) -> PointResult | None:
        if point.needs not in ("thumbnail", "frames") or any(
            _shows(audit_image, point) for audit_image in self.audit_images
        ):
            return None
        media = self.job.piece.media
        if not self._sees and media and (media.manifest.thumbnail or point.needs == "frames"):
            why = tr(
                "Model `{model}` sees no pictures: use one that does, or give it `vision = true`.", model=self.model
            )
        elif point.needs == "thumbnail":
            why = tr(
                "There is no thumbnail: name one under `thumbnail` in the manifest, or pass an image after the aspect."
            )
        else:
            why = tr("There are no frames to look at: audit with the video in the repository, or run `measure` first.")
        return PointResult(point, evidence=why)

    def _task(self) -> str:
        request = self.run_context.request
        if request.points or request.group:
            return "audit:points"
        if request.aspect is None or request.aspect in WHOLE_ASPECT:
            return "audit"
        return f"audit:{self.job.checklist.aspect(request.aspect).name}"


def _is_confidential(file: Source) -> bool:
    """A marked piece must not reach another model as the context of one that is not marked."""
    return read_front_matter(file).meta.audit.confidential


def _shows(audit_image: AuditImage, point: Point) -> bool:
    if audit_image.kind == "frame":
        return point.needs == "frames"
    return point.needs == "thumbnail" or (point.needs is None and point.about == "packaging")


def _is_true(answer: object) -> bool:
    return isinstance(answer, dict) and answer.get("valor") is True


def _trimmed(answer: object) -> object:
    if not isinstance(answer, dict):
        return answer
    return {key: answer[key] for key in _ANSWER_KEYS if key in answer and (key == "valor" or answer[key] != "")}
