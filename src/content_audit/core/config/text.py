"""The `[text]` table."""

from dataclasses import field
from typing import Literal

from content_audit.core.config.patterns import check_pattern, check_phrase
from content_audit.core.config.rules import check_settings
from content_audit.core.config.value_types import PolicyFile
from content_audit.core.frozen import frozen
from content_audit.core.messages import tr
from content_audit.core.records import FieldError


@frozen
class WordRule:
    pattern: str
    """A regular expression, matched as whole words, in any case and with or without accents."""
    message: str | None = None
    """Why it is unwanted."""
    use: str | None = None
    """What to write instead."""

    def __post_init__(self) -> None:
        check_pattern(self.pattern)


@frozen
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
    spelling: bool = False
    """Advise on every word that neither the dictionaries nor the site's other pieces have."""
    known_words: tuple[str, ...] = ()
    """Words that are never taken for misspellings."""
    stock_phrases: bool = False
    """Advise on the bundled list of phrases that machine writing overuses."""
    schema: PolicyFile | None = None
    """A JSON Schema that the front matter must satisfy."""
    outside_links: bool = False
    """In CI, ask other sites whether the pages that a piece links to are still there."""
    unchecked_links: tuple[str, ...] = ()
    """Hosts, or the starts of addresses, that are never asked."""

    def __post_init__(self) -> None:
        for key, entries in (("banned", self.banned), ("discouraged", self.discouraged)):
            for index, entry in enumerate(entries):
                try:
                    if isinstance(entry, str):
                        check_phrase(entry)
                except ValueError as error:
                    raise FieldError((key, index), str(error)) from None
        check_settings(self.severity, "severity")
        for rule in ("banned-word", "platform-limit"):
            if self.severity.get(rule, "block") != "block":
                raise FieldError(("severity", rule), tr("this rule always blocks"))
