"""The `[audit]` table."""

from content_audit.core.config.value_types import PolicyFile
from content_audit.core.frozen import frozen
from content_audit.core.messages import tr
from content_audit.core.result import Severity

RULES = "rules"


@frozen
class AuditConfig:
    generator: str = RULES
    """Who answers the checklist: `rules` (code alone), a name under `[models]`, `auto` or `council`."""
    checklist: PolicyFile = "editorial"
    """`editorial`, `technical`, or the path of your own."""
    profile: str = "articulo"
    """Which of the checklist's points are required."""
    severity: Severity = "block"
    """Of a false that only a model decided."""
    max_iter: int = 4
    """How many answers a model may give before the audit ends in an error."""
    channel: str = ""
    """What the channel is about and who it is for, in a few sentences. The auditor reads it."""
    small_edit_words: int = 25
    """An edit of up to this many words, and a tenth of the piece at most, does not reopen its audit. 0: any does."""

    def __post_init__(self) -> None:
        if self.max_iter < 1:
            raise ValueError(tr("`max_iter` must be 1 or more"))
        if self.small_edit_words < 0:
            raise ValueError(tr("`small_edit_words` must be 0 or more"))
