"""Counts the council's votes on each point. A split vote goes to a person."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from content_audit.core.config.council import Member
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import AcceptedAnswer, Finding, Related
from content_audit.gates.audit import rules
from content_audit.gates.audit.council import summary as chair
from content_audit.gates.audit.council.poll import Opinion, Poll, different, hear, label_of, too_few, unfit_among
from content_audit.gates.audit.details import AuditDetails
from content_audit.gates.audit.model_audit import ModelAudit
from content_audit.gates.audit.outcome import outcome_of, severity_of
from content_audit.gates.audit.parts import place_of, top_of
from content_audit.gates.audit.point_results import PointResult
from content_audit.gates.audit.read_answer import model_ruling, other_errors
from content_audit.gates.audit.reaudit import Reaudit
from content_audit.gates.base import Outcome
from content_audit.llm.model_names import Identities
from content_audit.site.checklist import Point

_ROLES = {
    "devils-advocate": (
        "You are the devil's advocate. Before you answer a point, look for the strongest case against it, as a "
        "sceptical reader would make it. Answer false wherever you can show the fault, and true where you cannot."
    ),
}


class Vote(NamedTuple):
    opinion: Opinion
    ruling: PointResult

    @property
    def member(self) -> str:
        return label_of(self.opinion.member)

    def as_json(self) -> Json:
        correction = {"correction": self.ruling.correction} if self.ruling.correction else {}
        return {"member": self.member, "value": self.ruling.value, "evidence": self.ruling.evidence} | correction


class CouncilVotes:
    def __init__(self, whole: ModelAudit) -> None:
        """`whole` is the sitting of the council as one auditor: it says what is left for models to decide."""
        self._whole = whole
        self._job = job = whole.job
        self._council = job.config.council
        self._reaudit = Reaudit(whole)
        self._sittings = {
            seat: ModelAudit(job, whole.run_context, seat.model, _orders(seat)) for seat in self._council.seats
        }

    @cached_property
    def _unfit(self) -> dict[Member, AuditError]:
        only_pictures = all(point.needs in ("thumbnail", "frames") for point in self._whole.open)
        return unfit_among(
            self._council.seats, self._job, confidential=self._whole.confidential, pictures=only_pictures
        )

    @property
    def sittings(self) -> list[ModelAudit]:
        """Of the members that can be asked about this piece."""
        return [model_audit for seat, model_audit in self._sittings.items() if seat not in self._unfit]

    def writer(self) -> str:
        """The model that rewrites in `producir`."""
        if not self.sittings:
            raise too_few(Poll(self._council.seats, (), self._unfit), 0, self._council.needed)
        return self.sittings[0].model

    def outcome(
        self, details: AuditDetails, findings: Sequence[Finding] = (), answers: Sequence[AcceptedAnswer] = ()
    ) -> Outcome:
        """The arguments are what the caller has to add."""
        whole, job, council = self._whole, self._job, self._council
        poll = hear(job, whole.run_context, council.seats, self._unfit, council.needed, self._ask)
        votes = {point.id: self._votes(point, poll) for point in whole.open}
        rulings = [whole.settled.get(point.id) or self._ruling(point, votes[point.id], poll) for point in whole.points]
        splits = [found for ruling in rulings if ruling.by == "model" for found in ruling.findings]
        record: Json = {
            "quorum": council.needed,
            "members": poll.as_json(),
            "votes": {name: [vote.as_json() for vote in cast] for name, cast in votes.items()},
        }
        summary = chair.summarise(whole, poll, record["votes"])
        # A later audit is measured from this one, so a member that was only down must not lose its say.
        is_reference = all(seat in self._unfit for seat in poll.absent)
        return outcome_of(
            job,
            whole.run_context,
            rulings,
            errors=self._other_errors(poll),
            findings=[*findings, *splits, *poll.findings(job), *summary.findings],
            details=details
            | {
                "exam": self._reaudit.exam if is_reference else None,
                "measurements": poll.answers[0].document["mediciones"],
                "summary": "\n".join(
                    f"{label_of(each.member)}: {each.answer.document['analisis'].strip()}" for each in poll.opinions
                ),
                "council": record | summary.details,
            },
            answers=[*answers, *poll.answers, *summary.answers],
        )

    def _other_errors(self, poll: Poll) -> list[PointResult]:
        """One member is enough to raise one, since a person decides. Those on one line count once."""
        errors = [error for each in poll.opinions for error in other_errors(self._whole, each.answer.document)]
        by_line = {error.where[:2] if error.where else None: error for error in reversed(errors)}
        return [self._reaudit.weigh_error(error) for error in reversed(by_line.values())]

    def _ask(self, seat: Member, besides: Identities) -> AcceptedAnswer:
        return self._sittings[seat].ask(besides)

    def _votes(self, point: Point, poll: Poll) -> list[Vote]:
        """A member that sees no pictures has no vote on them."""
        return [
            Vote(opinion, model_ruling(point, opinion.answer.document["checklist"][point.id], self._whole))
            for opinion in poll.opinions
            if point in self._sittings[opinion.member].open
        ]

    def _ruling(self, point: Point, votes: Sequence[Vote], poll: Poll) -> PointResult:
        needed, heard = self._council.needed, different([vote.opinion for vote in votes])
        if heard < needed:
            if len({model_audit.model for model_audit in self.sittings if point in model_audit.open}) >= needed:
                raise too_few(poll, heard, needed)
            why = tr("Fewer than {needed} members of the council see pictures: add one that does.", needed=needed)
            return PointResult(point, evidence=why)
        objections = [self._reaudit.weigh(vote.ruling) for vote in votes if not vote.ruling.value]
        if not objections:
            return votes[0].ruling
        ruling = _together(objections)
        if len(objections) == len(votes):
            return ruling
        tally = tr("{objections} of {votes} object.", objections=len(objections), votes=len(votes))
        is_excused = ruling.late or point.id in self._job.piece.meta.audit.waive
        split = () if is_excused else (self._split(ruling, votes),)
        return ruling._replace(evidence=f"{tally} {ruling.evidence}", findings=split)

    def _split(self, ruling: PointResult, votes: Sequence[Vote]) -> Finding:
        point = ruling.point
        finding = rules.COUNCIL_SPLIT.at(
            ruling.where or place_of(self._job.piece, point) or top_of(self._job.piece),
            point.id,
            severity=severity_of(self._job, ruling, "review"),
            replacement=ruling.replacement,
            related=tuple(map(_side, sorted(votes, key=lambda vote: bool(vote.ruling.value)))),
            point=point.id,
            question=point.question,
            against=", ".join(vote.member for vote in votes if not vote.ruling.value),
            favour=", ".join(vote.member for vote in votes if vote.ruling.value),
            correction=ruling.correction,
        )
        return replace(finding, point=point.id, wording=ruling.wording or None)


def _orders(seat: Member) -> str:
    if not seat.role.strip():
        return ""
    return _ROLES.get(seat.role) or f"Judge every point from this point of view: {seat.role}"


def _together(objections: Sequence[PointResult]) -> PointResult:
    """The gravest one, with the evidence of all that weigh as much: mending one must not make the others late."""
    first = min(objections, key=lambda ruling: (None, "base", "seal").index(ruling.late))
    alike = [ruling for ruling in objections if ruling.late == first.late]
    return first._replace(
        evidence=" ".join(dict.fromkeys(ruling.evidence for ruling in alike)),
        correction=" ".join(dict.fromkeys(ruling.correction for ruling in alike)),
    )


def _side(vote: Vote) -> Related:
    where, value = vote.ruling.where, tr("true") if vote.ruling.value else tr("false")
    path, line = (where.path, where.line) if where else (None, None)
    return Related(f"{vote.member}, {value}", path, line, vote.ruling.evidence)
