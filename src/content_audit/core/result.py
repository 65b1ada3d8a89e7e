"""What a run found, as data. These records are the JSON of `check --format json` and of the informe."""

from collections.abc import Iterable
from dataclasses import field
from typing import Any, Literal, NamedTuple

from content_audit.core.frozen import frozen

Severity = Literal["block", "review", "advice"]
Verdict = Literal["pass", "blocked", "review", "error"]
GateStatus = Literal["pass", "blocked", "review", "error", "partial", "skipped"]
GateName = Literal["duplicates", "text", "facts", "media", "audit"]

SCHEMA_VERSION = "1.0"
GATES: tuple[GateName, ...] = ("duplicates", "text", "facts", "media", "audit")
EXIT_CODES: dict[Verdict, int] = {"pass": 0, "blocked": 1, "error": 2, "review": 3}
SEVERITIES: tuple[Severity, ...] = ("block", "review", "advice")
_OPEN_WITH_A_POINT = ("point-false", "resembles-published", "late-objection", "point-waived", "council-split")
ERROR_RULES = ("unreadable", "gate-error")
"""Their findings give the cause of an `error`."""
_WORST_FIRST: tuple[Verdict, ...] = ("error", "blocked", "review")


def worst(verdicts: Iterable[str]) -> Verdict:
    present = set(verdicts)
    return next((verdict for verdict in _WORST_FIRST if verdict in present), "pass")


class Location(NamedTuple):
    """Lines and columns count from 1, in characters; `end_column` is one past the last one."""

    path: str
    line: int = 1
    column: int = 1
    end_line: int | None = None
    end_column: int | None = None
    excerpt: str | None = None
    excerpt_column: int | None = None
    time_s: float | None = None


@frozen
class Related:
    """The other side of a finding: a published passage, a dossier point, a second opinion."""

    label: str
    path: str | None = None
    line: int | None = None
    text: str | None = None


@frozen
class Finding:
    gate: str
    rule: str
    severity: Severity
    path: str
    line: int
    column: int
    message: str
    fix: str
    id: str
    """The same for the same fault on any line and in either language. Occurrences of one fault share it."""
    end_line: int | None = None
    end_column: int | None = None
    excerpt: str | None = None
    """The source line, or the part of a long one around the finding."""
    excerpt_column: int | None = None
    """The column at which the excerpt starts."""
    time_s: float | None = None
    """The second of the video, for a timed finding."""
    replacement: str | None = None
    """Text that can replace the span exactly as it stands."""
    related: tuple[Related, ...] | None = None
    inherited: bool | None = None
    """The piece already had this fault at the base."""
    approved_by: str | None = None
    """Who cleared this review. It is advice from then on."""
    amount: float | None = None
    """How large the fault is, where it has a size: a post's length, or the words that a piece repeats."""
    old_advice: bool | None = None
    """It is inherited, and would be only advice if it were new."""
    lowered_from: Severity | None = None
    """The severity that it would have but for `[rules]`."""
    way_out: str | None = None
    """For a finding that stops the piece: the smallest thing to do if it is mistaken."""
    point: str | None = None
    """The id of the checklist's point that it is about."""
    wording: str | None = None
    """The words that a model proposes. They are the `replacement` too when they fit the span exactly."""

    @property
    def in_words(self) -> str:
        """The message for a person. Programs read a point's id at the start of `message`, so it stays there."""
        point, _, words = self.message.partition(": ")
        if self.rule not in _OPEN_WITH_A_POINT or " " in point or not words:
            return self.message
        return words[0].upper() + words[1:]


@frozen
class Lowering:
    """Findings of one rule that the configuration made milder, or switched off."""

    rule: str
    severity: Severity
    setting: Literal["block", "review", "advice", "off"]
    count: int


@frozen
class FailedCheck:
    """Why a validator refused a model's answer. The keys are Spanish because generators speak them."""

    campo: str
    tipo: str
    motivo: str
    correccion: str | None = None


@frozen
class Doubt(FailedCheck):
    """A failure that goes back to the model and, if it stays, to a person: the answer is delivered with it."""


@frozen
class Spend:
    """What one model was asked during a run, failed attempts included."""

    name: str
    provider: str
    model: str
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    """Absent when the model has no known price."""


@frozen
class AcceptedAnswer:
    """A model's answer that its validator accepted. Only the loop makes one."""

    task: str
    model: str
    key: str
    """The digest of the piece, the brief and the model, under which the answer can be reused."""
    document: dict[str, Any]
    iterations: int
    reused: bool = False


@frozen
class GateReport:
    status: GateStatus
    reason: str | None = None
    """Why the gate did not run in full."""
    details: dict[str, Any] | None = None


@frozen
class Clearance:
    """An approval that was applied to a piece."""

    approver: str
    findings: tuple[str, ...]
    through: Literal["key", "comment"]
    time: str
    reason: str | None = None


@frozen
class PieceResult:
    path: str
    verdict: Verdict
    gates: dict[str, GateReport]
    findings: tuple[Finding, ...]
    digest: str | None = None
    """Absent when the piece could not be read."""
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file in the digest."""
    content_id: str | None = None
    """Git's id for the piece's own file."""
    title: str | None = None
    draft: bool | None = None
    base_path: str | None = None
    base_digest: str | None = None
    """The version from which findings were inherited."""
    context: dict[str, str] | None = None
    """The SHA-256 of each file of extra material. These lie outside the digest."""
    narrowed: tuple[str, ...] | None = None
    """Each way in which the gates did less than, or other than, the policy configures."""
    answers: tuple[AcceptedAnswer, ...] | None = None
    approvals: tuple[Clearance, ...] | None = None
    lowered: tuple[Lowering, ...] | None = None
    base_digest_v1: str | None = None
    """`base_digest` as a version 1 seal knows it. Absent when the two agree."""


@frozen
class RunResult:
    schema_version: str
    verdict: Verdict
    pieces: tuple[PieceResult, ...]
    notices: tuple[str, ...] = ()
    """What a reader must know about the run as a whole, such as a change of policy."""
    narrowed: tuple[str, ...] = ()
    models: tuple[Spend, ...] = ()

    @property
    def narrowing(self) -> list[str]:
        """Each way in which the run, or its work on any piece, was narrowed."""
        return list(dict.fromkeys([*self.narrowed, *(way for piece in self.pieces for way in piece.narrowed or ())]))
