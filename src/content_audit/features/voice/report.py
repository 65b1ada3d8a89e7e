"""What `voice` reports, as data. It measures editing, and says nothing about who wrote a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from content_audit.core.result import SCHEMA_VERSION
from content_audit.engine.workspace import Workspace
from content_audit.features.voice.drafts import DraftedPiece, Drafts, State
from content_audit.features.voice.proposals import Proposal, SentenceEdit, proposals_from, short_id
from content_audit.gates.base import Progress
from content_audit.site.voice_guide import is_secret, read_guide

RECENT = 10
MEASURED: tuple[State, ...] = ("edited", "untouched")


@dataclass(frozen=True)
class Survival:
    path: str
    drafted: str
    """The day of the first draft, in UTC."""
    state: State
    in_mean: bool
    words: int | None = None
    kept: int | None = None
    percent: float | None = None
    pairs: tuple[SentenceEdit, ...] = ()


@dataclass(frozen=True)
class GuideSummary:
    path: str | None
    pairs: int
    texts: int
    withheld: tuple[str, ...]
    """Ids of the entries that guide only confidential pieces."""


@dataclass(frozen=True)
class VoiceReport:
    schema_version: str
    target: float
    mean: float | None
    """Of the last ten measured pieces. None when there is none."""
    meets_target: bool | None
    pieces: tuple[Survival, ...]
    """Oldest first."""
    proposals: tuple[Proposal, ...]
    guide: GuideSummary


def report_on(workspace: Workspace, progress: Progress) -> VoiceReport:
    config, guide, drafts = workspace.policy.config, read_guide(workspace.policy), Drafts(workspace)
    drafted = drafts.all(progress)
    recent = set([each.path for each in drafted if each.state in MEASURED][-RECENT:])
    pieces = [_survival(each, each.path in recent) for each in drafted]
    mean = _mean([piece for piece in pieces if piece.in_mean])
    proposals = proposals_from([pair for piece in pieces for pair in piece.pairs], drafts.final, config.text)
    withheld = (entry.id for entry in (*guide.pairs, *guide.texts) if is_secret(entry, workspace.site))
    return VoiceReport(
        SCHEMA_VERSION,
        config.voice.target,
        mean,
        None if mean is None else mean >= config.voice.target,
        tuple(pieces),
        tuple(proposal for proposal in proposals if proposal.id not in guide.rejected),
        GuideSummary(config.voice.guide, len(guide.pairs), len(guide.texts), tuple(withheld)),
    )


def _survival(drafted: DraftedPiece, in_mean: bool) -> Survival:
    path, day = drafted.path, datetime.fromtimestamp(drafted.first.written, UTC).date().isoformat()
    if drafted.comparison is None:
        return Survival(path, day, drafted.state, in_mean)
    words, kept, pairs = drafted.comparison
    changes = tuple(SentenceEdit(short_id("pair", *pair), path, *pair) for pair in pairs)
    return Survival(path, day, drafted.state, in_mean, words, kept, round(100 * kept / words, 1), changes)


def _mean(pieces: Sequence[Survival]) -> float | None:
    return round(sum(piece.percent or 0 for piece in pieces) / len(pieces), 1) if pieces else None
