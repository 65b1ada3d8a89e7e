from dataclasses import dataclass, field
from typing import Literal

from content_audit.config.kinds import PolicyFile
from content_audit.config.patterns import check_pattern, check_phrase
from content_audit.messages import tr


@dataclass(frozen=True)
class WordRule:
    pattern: str
    """A regular expression, matched as whole words, in any case and with or without accents."""
    message: str | None = None
    """Why it is unwanted."""
    use: str | None = None
    """What to write instead."""

    def __post_init__(self) -> None:
        check_pattern(self.pattern)


@dataclass(frozen=True)
class TextConfig:
    banned: tuple[str | WordRule, ...] = ()
    """Literal words and phrases, or patterns, that block a piece."""
    discouraged: tuple[str | WordRule, ...] = ()
    """The same, as advice."""
    unsuppressible: tuple[str, ...] = ()
    """Ids of the rules that no comment in a piece can suppress."""
    severity: dict[str, Literal["block", "review", "advice", "off"]] = field(default_factory=dict)
    """Another severity for a rule, by its id. `banned-word` and `platform-limit` always block."""
    platforms: PolicyFile | None = None
    """A TOML file whose limits replace or add to the bundled ones."""

    def __post_init__(self) -> None:
        for entry in (*self.banned, *self.discouraged):
            if isinstance(entry, str):
                check_phrase(entry)
        for rule in ("banned-word", "platform-limit"):
            if self.severity.get(rule, "block") != "block":
                raise ValueError(tr(f"`{rule}` always blocks", f"`{rule}` siempre bloquea"))
