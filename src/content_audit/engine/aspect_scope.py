"""Keeps the verdict of an aspect to that aspect: trying a title is not blocked by the video."""

from collections.abc import Sequence
from dataclasses import replace

from content_audit.core.messages import tr, tr_plural
from content_audit.core.result import GATES, Finding, GateName
from content_audit.formats.document import Block
from content_audit.gates.audit import audit_details, blocks_judged, needs_media, points_asked
from content_audit.gates.base import AuditRequest, Job, Outcome
from content_audit.site.checklist import WHOLE_ASPECT, Point


class Scope:
    def __init__(self, job: Job, request: AuditRequest, *, tries_words: bool = False) -> None:
        """`tries_words`: the piece's body or transcript is trial material, so all that is said about it counts."""
        self._is_whole = request.aspect in (None, *WHOLE_ASPECT)
        self._points: Sequence[Point] = points_asked(job.checklist, job.profile, request)
        self._request = request
        self._tries_words = tries_words

    @property
    def unpaid(self) -> tuple[GateName, ...]:
        """The gates that stay offline, since their findings do not count for this aspect."""
        return () if self._is_whole or self._tries_words or self._has_gate("facts") else ("facts",)

    def applied(self, job: Job) -> Job:
        for gate in () if self._is_whole else GATES:
            if gate != "audit" and not self._has_gate(gate):
                job = job.with_outcome(gate, self._within(job, job.outcomes[gate], gate))
        return job

    def _has_gate(self, gate: GateName) -> bool:
        needs_video = any(point.needs in ("frames", "measurement") for point in self._points)
        return any(point.gate == gate for point in self._points) or (gate == "media" and needs_video)

    def _within(self, job: Job, outcome: Outcome, gate: GateName) -> Outcome:
        if outcome.error and gate == "media" and not needs_media(job, self._request):
            return Outcome(coverage="skipped", reason=str(outcome.error), excused=True)
        cited = {name for entry in audit_details(job).get("points", ()) for name in entry.get("findings", ())}
        blocks = job.piece.blocks if self._tries_words else blocks_judged(job.piece, self._points)
        kept = tuple(found for found in outcome.findings if found.id in cited or self._counts(found, blocks, job))
        if gate == "media" and job.piece.media:
            reason = tr("the video is not part of `{aspect}`", aspect=self._request.aspect)
            outcome = replace(outcome, findings=kept, coverage="partial", reason=reason)
        elif left_out := len(outcome.findings) - len(kept):
            reason = tr_plural(
                "{count} finding is not about `{aspect}`: `check` shows it.",
                "{count} findings are not about `{aspect}`: `check` shows them.",
                count=left_out,
                aspect=self._request.aspect,
            )
            outcome = replace(
                outcome, findings=kept, coverage="partial", reason=f"{reason} {outcome.reason or ''}".strip()
            )
        return replace(outcome, excused=True)

    def _counts(self, finding: Finding, blocks: Sequence[Block], job: Job) -> bool:
        if finding.rule.startswith("thumbnail-"):
            return any(point.needs == "thumbnail" for point in self._points)
        if finding.gate == "media":
            return self._tries_words and any(block.source.path == finding.path for block in blocks)
        if self._tries_words and finding.path == job.piece.path:
            return True
        places = (block.locate() for block in blocks)
        return any(at.path == finding.path and at.line <= finding.line <= (at.end_line or at.line) for at in places)
