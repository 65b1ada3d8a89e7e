"""What a gate is given and what it returns.

A gate is the package `gates/<name>`, whose `check(jobs, run_context)` returns one `Outcome` per job.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from content_audit.core.cache import Cache
from content_audit.core.config.root import Config
from content_audit.core.errors import AuditError
from content_audit.core.frozen import frozen
from content_audit.core.result import AcceptedAnswer, Finding, GateName, PieceResult
from content_audit.formats.document import Block, Document
from content_audit.site.piece import Piece
from content_audit.site.site import Site

if TYPE_CHECKING:
    from content_audit.llm.models import Models
    from content_audit.site.checklist import Checklist


class AuditImage(NamedTuple):
    """A picture for the auditor: the thumbnail, or a frame with what is said at that moment."""

    kind: Literal["thumbnail", "frame"]
    data: bytes
    caption: str
    time_s: float | None = None


class NearPiece(NamedTuple):
    """A published piece that is close to the one being judged, for the auditor to compare them."""

    path: str
    title: str
    blocks: Sequence[Block]


@frozen
class Outcome:
    findings: tuple[Finding, ...] = ()
    coverage: Literal["full", "partial", "skipped"] = "full"
    reason: str | None = None
    """What did not run, and how to make it run. Needed unless the coverage is full."""
    excused: bool = False
    """Partial by the policy's own choice, so it still meets `require`."""
    narrowed: str | None = None
    """Set when a flag or a missing tool made the gate do less than, or other than, the policy configures."""
    error: AuditError | None = None
    """The gate reached no verdict on this piece. Other pieces go on."""
    details: Mapping[str, Any] | None = None
    """JSON for the informe, in the shape that the gate's `details.py` declares."""
    answers: tuple[AcceptedAnswer, ...] = ()
    switched_off: tuple[Finding, ...] = ()
    """What it found under rules that are `off`. The engine moves them here."""
    measurements: Mapping[str, float] = field(default_factory=dict)
    over_limit: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By measurement: the ids of the findings that report it."""
    settles_points: bool = False
    """Even when partial, it checked enough that finding nothing makes the checklist's points for this gate true."""
    audit_images: Callable[[], Sequence[AuditImage]] = tuple
    """Called only when a model will look at them."""
    editions: Sequence[str] = ()
    """The published translations of the piece, and the same page in other versions."""
    nearest_pieces: Callable[[], Sequence[NearPiece]] = tuple
    """Nearest first, and none that is confidential or unpublished. Called only when a model will read them."""


@frozen
class AuditRequest:
    """What the `audit` command and its flags ask for, beyond the policy."""

    every_point: bool = False
    """Every point asked for must be judged."""
    mode: Literal["auditar", "producir"] = "auditar"
    points: tuple[str, ...] = ()
    group: str | None = None
    aspect: str | None = None
    material: str | None = None
    """Trial material: a title, or the path of a file anywhere."""
    commission: str = ""
    """In `producir`, the author's words on what the piece should be. Every model that judges the rewrite sees them."""
    generator: str | None = None
    endpoint: str | None = None
    max_iter: int | None = None


class PastSeal(NamedTuple):
    """An earlier version of a piece, from a seal that this run trusts."""

    kind: Literal["informe", "adoption"]
    time: str
    result: PieceResult
    document: Callable[[], Document | None]
    """That version's text, if git still has it."""


@frozen
class Job:
    """One piece, with all that a gate needs to judge it."""

    piece: Piece
    config: Config
    """With the overrides for this piece's path applied."""
    profile: str
    site: Site
    base: Piece | None = None
    """The same piece at the base, under its old name. None when it is new or was a draft."""
    outcomes: Mapping[str, Outcome] = field(default_factory=lambda: MappingProxyType({}))
    """The outcomes of the gates that have run, with inherited findings already turned into advice."""

    @cached_property
    def checklist(self) -> Checklist:
        from content_audit.site.checklist import load_checklist

        return load_checklist(self.config.audit.checklist, self.site.policy)

    def with_outcome(self, gate: GateName, outcome: Outcome) -> Job:
        outcomes = MappingProxyType({**self.outcomes, gate: outcome})
        return Job(self.piece, self.config, self.profile, self.site, self.base, outcomes)

    def raise_errors(self) -> None:
        for outcome in self.outcomes.values():
            if outcome.error:
                raise outcome.error


Progress = Callable[[str, int, int], None]
"""Takes a label, the work done and the total. Cheap to call often."""


def no_progress(label: str, done: int, total: int) -> None:
    pass


@frozen
class RunContext:
    """What all the jobs of a run share."""

    site: Site
    cache: Cache
    models: Callable[[], Models]
    """The run's one session with models. Call it only when a model will be asked: it is slow to import."""
    offline: bool = False
    """No network and no model."""
    seeks_sources: bool = False
    """The one exception to `offline`: a dossier's quotes are still sought."""
    commit: bool = False
    """The commit path: offline, and nothing slow either, such as embeddings or decoding a video."""
    request: AuditRequest = field(default_factory=AuditRequest)
    history: Callable[[str], Sequence[PastSeal]] = lambda path: ()
    """The trusted seals of the piece at a path, newest first."""
    progress: Progress = no_progress
    base_of: Callable[[str], Piece | None] = lambda path: None
    """What `Job.base` is, for any piece of the site."""
    previous: Callable[[], Site | None] = lambda: None
    """The site at the base."""
    policy_from_base: bool = False
    """A branch or a pull request, which may not change how it is checked."""


class Gate(Protocol):
    def check(self, jobs: Sequence[Job], run_context: RunContext) -> Sequence[Outcome]: ...


def details_in(source: PieceResult | Job, gate: GateName) -> Any:
    """Empty when the gate left none. Each gate's `details.py` gives it a type."""
    report = source.gates.get(gate) if isinstance(source, PieceResult) else source.outcomes.get(gate)
    return (report and report.details) or {}


def imported_on_use(package: str, modules: Mapping[str, Sequence[str]]) -> Callable[[str], Any]:
    """A `__getattr__` for a gate's package, so that a commit loads only the modules whose names it uses."""

    def get(name: str) -> Any:
        for module, names in modules.items():
            if name in names:
                return getattr(import_module(f"{package}.{module}"), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return get


def each(jobs: Sequence[Job], judge: Callable[[Job], Outcome]) -> list[Outcome]:
    """Judges the jobs one by one, so that an error in one does not hide the findings of the others."""
    return [guarded(judge, job) for job in jobs]


def guarded(judge: Callable[[Job], Outcome], job: Job) -> Outcome:
    try:
        return judge(job)
    except AuditError as error:
        return Outcome(error=error)
