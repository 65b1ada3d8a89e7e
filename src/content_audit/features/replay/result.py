"""What a replay found, as data. These records are the JSON of `replay --format json`."""

from dataclasses import dataclass

from content_audit.core.result import Finding, Verdict


@dataclass(frozen=True)
class ReplayedCommit:
    commit: str
    date: str
    subject: str
    verdict: Verdict
    pieces: tuple[str, ...]
    findings: tuple[Finding, ...]
    """Those that the commit brought. What its pieces already had is left out."""


@dataclass(frozen=True)
class Cause:
    """One rule that stopped commits."""

    rule: str
    commits: tuple[str, ...]
    paths: tuple[str, ...]
    setting: str | None
    """Lines for the end of the configuration that let those commits through. Null when no setting can."""


@dataclass(frozen=True)
class Replay:
    schema_version: str
    commits: tuple[ReplayedCommit, ...]
    """Newest first."""
    causes: tuple[Cause, ...]
    """The one that stopped most commits first."""
    notices: tuple[str, ...]
    """Which policy was used, and what was not replayed."""
