"""The `[voice]` table."""

from content_audit.core.config.value_types import PolicyFile
from content_audit.core.frozen import frozen
from content_audit.core.messages import tr
from content_audit.core.records import FieldError


@frozen
class VoiceConfig:
    target: float = 90
    """The percentage of a first draft that should survive editing."""
    guide: PolicyFile | None = None
    """The TOML file of accepted pairs and confirmed texts that guides `producir`. `voice accept` makes it."""

    def __post_init__(self) -> None:
        if not 1 <= self.target <= 100:
            raise FieldError(("target",), tr("must be a percentage, such as 90"))
        if self.guide is not None and not self.guide.endswith(".toml"):
            raise FieldError(("guide",), tr("must be the path of a .toml file"))
