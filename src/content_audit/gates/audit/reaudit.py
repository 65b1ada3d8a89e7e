"""Compares an audit with the last one, so that a model's changing answers cannot reopen a corrected piece.

Everything is measured from the last version that a model read under the same exam, or that was adopted. An audit
that was carried over is no such version, so small edits add up until the piece is read again.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from content_audit.core.cache import content_key
from content_audit.core.config.council import COUNCIL
from content_audit.core.messages import tr
from content_audit.formats.document import Document
from content_audit.gates.audit.audit_text import AuditText, LocatedQuote
from content_audit.gates.audit.details import AuditDetails, PointEntry, audit_details
from content_audit.gates.audit.edits import Edit
from content_audit.gates.audit.evidence_quotes import citations
from content_audit.gates.audit.model_audit import ModelAudit
from content_audit.gates.audit.point_results import PointResult
from content_audit.gates.audit.point_selection import narrowing
from content_audit.gates.audit.read_answer import model_ruling
from content_audit.gates.audit.validator import OTHER_ERROR
from content_audit.gates.base import PastSeal
from content_audit.llm.model_names import candidates
from content_audit.site.checklist import Point


class Earlier(NamedTuple):
    """A version of the piece against which this one is measured."""

    edit: Edit
    keeps_media: bool
    answers: Mapping[str, PointEntry]
    """What a model ruled on each point, as the informe has it."""
    errors: Sequence[PointEntry] = ()
    """Those that fitted no point."""


class Reaudit:
    def __init__(self, model_audit: ModelAudit) -> None:
        self._model_audit = model_audit
        self._job = model_audit.job

    @cached_property
    def exam(self) -> str | None:
        """Audits are comparable when this is equal. It leaves out the rung that routing picked."""
        model_audit, job = self._model_audit, self._job
        if model_audit.run_context.request.material is not None:
            return None
        model = job.config.models.get(model_audit.model)
        auditor = [model_audit.model, model and model.provider, model and model.model]
        if model_audit.model == COUNCIL:
            seated = [model.identity for model in candidates(COUNCIL, job.config)]
            # Stored informes hold a digest of exactly this text. A council has two seats or more.
            seats = ", ".join(f"Member(model={seat.model!r}, role={seat.role!r})" for seat in job.config.council.seats)
            auditor.append(f"[({seats}), {job.config.council.needed}, {seated!r}]")
        asked = [
            job.profile,
            job.config.audit.channel,
            list(map(_as_examined, model_audit.points)),
            narrowing(job, model_audit.run_context) is None,
        ]
        return content_key(json.dumps([auditor, asked]))[:32]

    def carried(self) -> tuple[list[PointResult], list[PointResult], dict[str, Any]] | None:
        """The earlier rulings, other errors and a note for the informe, if the edit is too small to matter."""
        seal, earlier, model_audit = self._seal, self._sealed, self._model_audit
        if seal is None or earlier is None or not self._may_carry(seal, earlier):
            return None
        rulings = [
            model_audit.settled.get(point.id) or self._carry(point, seal, earlier) for point in model_audit.points
        ]
        # The informe's points do not say whether a council's objection was a split, which weighs less.
        if model_audit.model == COUNCIL and any(
            self._is_outstanding(a, earlier.edit) for a in earlier.answers.values()
        ):
            return None
        note = {"words": earlier.edit.words, "limit": earlier.edit.limit, "since": seal.kind, "time": seal.time}
        errors = [self.weigh_error(self._read(OTHER_ERROR, past)) for past in earlier.errors]
        return rulings, [error for error in errors if error.where], note | {"digest": seal.result.digest}

    def weigh(self, ruling: PointResult) -> PointResult:
        """Marks a model's objection as late when it is to text that has not changed."""
        if ruling.value is not False or ruling.by != "model" or self.exam is None:
            return ruling
        if self._sealed and not self._still_stands(ruling, self._sealed) and self._unchanged(ruling, self._sealed):
            return ruling._replace(late="seal")
        if self._published and self._unchanged(ruling, self._published):
            return ruling._replace(late="base")
        return ruling

    def weigh_error(self, error: PointResult) -> PointResult:
        """Like `weigh`. An earlier audit's error on the same sentence still stands."""
        for late, earlier in (("seal", self._sealed), ("base", self._published)) if self.exam else ():
            if earlier is None or not self._unchanged(error, earlier):
                continue
            raised = (past.get("evidence", "") for past in earlier.errors if _objects(past))
            if _sentences([error.evidence], earlier.edit.after).isdisjoint(_sentences(raised, earlier.edit.after)):
                return error._replace(late="seal" if late == "seal" else "base")
        return error

    @cached_property
    def _seal(self) -> PastSeal | None:
        """An audit of this very version comes first, so that going back to a blocked one is no small edit."""
        seals = self._model_audit.run_context.history(self._job.piece.path) if self.exam else ()
        read = [seal for seal in seals if seal.kind == "adoption" or _details(seal).get("exam") == self.exam]
        same = (seal for seal in read if seal.result.digest in self._job.piece.digests)
        # A rewrite may never have been applied, and what it mended would then pass for a small edit.
        written = (seal for seal in read if "rewrite_of" not in _details(seal))
        return next(same, None) or next(written, None)

    @cached_property
    def _sealed(self) -> Earlier | None:
        if self._seal is None:
            return None
        piece, result = self._job.piece, self._seal.result
        document = piece.document if result.content_id == piece.content_id else self._seal.document()
        if document is None:
            return None
        points = _details(self._seal).get("points", ())
        answers = {point["id"]: point for point in points if point.get("decided_by") == "model"}
        errors = _details(self._seal).get("other_errors", ())
        return self._earlier(document, result.files, answers)._replace(errors=errors)

    @cached_property
    def _published(self) -> Earlier | None:
        base = self._job.base
        if base is None:
            return None
        edit = Edit(AuditText.of(base), self._model_audit.material, self._job.config.audit.small_edit_words)
        return Earlier(edit, self._keeps_media(base.files), {})

    def _earlier(self, document: Document, files: Mapping[str, str], answers: Mapping[str, PointEntry]) -> Earlier:
        media, material = self._job.piece.media, self._model_audit.material
        same_words = media is not None and media.files.get(media.manifest.transcript or "") in files.values()
        before = AuditText(document, material.cues if same_words else (), material.context)
        return Earlier(
            Edit(before, material, self._job.config.audit.small_edit_words), self._keeps_media(files), answers
        )

    def _keeps_media(self, files: Mapping[str, str]) -> bool:
        media = self._job.piece.media
        return media is None or set(media.files.values()) <= set(files.values())

    def _may_carry(self, seal: PastSeal, earlier: Earlier) -> bool:
        job, run_context, edit = self._job, self._model_audit.run_context, earlier.edit
        # An unedited piece goes to the loop, which reuses its answer. A flag asks for an opinion, so it gets one.
        if seal.result.digest in job.piece.digests or run_context.request.generator or narrowing(job, run_context):
            return False
        if not (edit.is_small and edit.keeps_title and earlier.keeps_media):
            return False
        if seal.kind == "adoption":
            return not run_context.request.every_point
        if any(point.id not in {*earlier.answers, *self._model_audit.by_code} for point in self._model_audit.open):
            return False
        published = job.base is not None or job.piece.path in job.site.published
        # The edit may be the correction that was asked for, and only a model can tell.
        objections = (*earlier.answers.values(), *earlier.errors)
        return edit.words == 0 or (published and not any(self._is_outstanding(past, edit) for past in objections))

    def _is_outstanding(self, answer: PointEntry, edit: Edit) -> bool:
        if answer.get("taste"):  # Advice asks for no new audit, unless the edit may have followed it.
            evidence = [answer.get("evidence", "")]
            return _sentences(evidence, edit.before) != _sentences(evidence, edit.after)
        waived = answer["id"] in self._job.piece.meta.audit.waive
        return _objects(answer) and not waived and self._job.config.audit.severity != "advice"

    def _carry(self, point: Point, seal: PastSeal, earlier: Earlier) -> PointResult:
        if seal.kind == "adoption":
            if point.id in self._model_audit.by_code:
                return self._model_audit.by_code[point.id]
            why = tr("The piece was adopted as it stood, and the edit since is too small to open an audit.")
            return PointResult(point, evidence=why)
        if (past := earlier.answers.get(point.id)) is None:
            return self._model_audit.by_code[point.id]
        ruling = self._read(point, past)
        return ruling._replace(late="seal") if past.get("late") == "seal" else self.weigh(ruling)

    def _read(self, point: Point, past: PointEntry) -> PointResult:
        answer = {
            "valor": past["value"],
            "evidencia": past.get("evidence"),
            "correccion": past.get("correction", ""),
            "reemplazo": past.get("wording"),
            "no_aplica": past.get("not_applicable") and past.get("evidence"),
        }
        return model_ruling(point, answer, self._model_audit)

    def _still_stands(self, ruling: PointResult, earlier: Earlier) -> bool:
        """An objection is not new if the earlier audit made it, unless every passage that it quoted was mended."""
        past = earlier.answers.get(ruling.point.id)
        if past is None or not _objects(past):
            return False
        faults = _quotes(ruling.point, past.get("evidence", ""), earlier.edit.before)
        remaining = _quotes(ruling.point, past.get("evidence", ""), earlier.edit.after)
        cited = _quotes(ruling.point, ruling.evidence, earlier.edit.after)
        return ruling.point.evidence == "quote" or not faults or not cited or bool(remaining)

    def _unchanged(self, ruling: PointResult, earlier: Earlier) -> bool:
        point, edit = ruling.point, earlier.edit
        cited = _quotes(point, ruling.evidence, edit.after)
        past = earlier.answers.get(point.id) or PointEntry(id=point.id, question="", value=None)
        proved = point.evidence == "quote" and past.get("value") is True and not past.get("not_applicable")
        if past.get("not_applicable") and edit.words:
            return False
        if not all(map(edit.keeps, cited)) or (proved and not _quotes(point, past.get("evidence", ""), edit.after)):
            return False
        if point.needs in ("thumbnail", "frames"):
            return earlier.keeps_media and edit.keeps_title
        if point.about in ("title", "packaging", "opening", "body") and not edit.keeps_title:
            return False
        if point.about == "packaging" and not earlier.keeps_media:
            return False
        if edit.is_small:
            return True
        if point.about not in ("piece", "body"):
            return edit.keeps_part(point.about)
        # A false on a seen point is a fault in some passage. On a quote point it is a lack, which only cuts can cause.
        if point.evidence == "seen":
            return bool(cited)
        return not edit.doubles and (proved or edit.removed <= edit.limit)


def _as_examined(point: Point) -> tuple[object, ...]:
    """Stored informes hold a digest of these fields, so a newer field counts only where it is set."""
    return (*point[: Point._fields.index("not_applicable")], *filter(None, [point.not_applicable]))


def _sentences(evidences: Iterable[str], material: AuditText) -> set[str]:
    quotes = (quote for evidence in evidences for quote in _quotes(OTHER_ERROR, evidence, material))
    return {sentence for quote in quotes for sentence in quote.sentences}


def _details(seal: PastSeal) -> AuditDetails:
    return {} if seal.result.draft else audit_details(seal.result)


def _objects(answer: PointEntry) -> bool:
    """What was only inherited from a base was never accepted by an audit."""
    return answer["value"] is False and answer.get("late") != "seal"


def _quotes(point: Point, evidence: str, material: AuditText) -> list[LocatedQuote]:
    return [citation.quote for citation in citations(point, evidence, material)]
