"""The `[facts]` table."""

from dataclasses import field

from content_audit.core.frozen import frozen
from content_audit.core.messages import tr


@frozen
class FactsConfig:
    judge: str | None = None
    """The model that reads worded claims: a name under [models], or `auto`. Without it, only code checks."""
    max_iter: int = 4
    """How many answers the judge may give before the run ends in an error."""
    strict: bool = False
    """Every figure with no point, and every missing attribution, blocks."""
    verify_sources: bool = False
    """Each point's quote is sought at its `url`. Never on a commit."""
    names: tuple[str, ...] = ()
    """Names that need no point, such as your own."""
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Other ways to write a name that dossiers use, by that name."""
    links: tuple[str, ...] = ()
    """Hosts or URL prefixes that need no point, such as your own site."""

    def __post_init__(self) -> None:
        if self.max_iter < 1:
            raise ValueError(tr("`max_iter` must be 1 or more"))
