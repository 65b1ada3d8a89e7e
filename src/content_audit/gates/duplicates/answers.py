"""What the `duplicates` command says of one piece or topic."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.result import Verdict
from content_audit.gates.duplicates.details import MatchEntry

VERDICTS: dict[str, Verdict] = {"NEW": "pass", "REVIEW": "review", "DUPLICATE": "blocked", "ERROR": "error"}


class DuplicatesAnswer(NamedTuple):
    path: str | None
    """None for a topic."""
    matches: Sequence[MatchEntry] = ()
    """Strongest first."""
    not_checked: str | None = None
    error: AuditError | None = None
    available: Sequence[str] | None = None
    """The topics that the list still offers."""
    archived: str | None = None
    """Where `--archive` put it."""
    kept: str | None = None
    """Why `--archive` left it."""

    @property
    def state(self) -> str:
        return "ERROR" if self.error else self.matches[0]["state"] if self.matches else "NEW"

    def to_json(self) -> dict[str, Any]:
        error = self.error and {"message": str(self.error), "fix": self.error.fix}
        more = {name: value for name, value in (self._asdict() | {"error": error}).items() if value is not None}
        return {"path": self.path, "state": self.state} | more
