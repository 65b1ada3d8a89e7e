"""The `[publish]` table."""

import re
from dataclasses import dataclass, field

from content_audit.core.config.value_types import PolicyFile
from content_audit.core.messages import tr


@dataclass(frozen=True)
class GuardConfig:
    """Regular expressions for what an agent may run only through `publish`. Case does not matter."""

    post: tuple[str, ...] = ()
    """Shell commands that post or send."""
    edit: tuple[str, ...] = ()
    """Shell commands that change what is published."""
    delete: tuple[str, ...] = ()
    """Shell commands that take it down."""
    tools: tuple[str, ...] = ()
    """Whole names of MCP tools that do any of that. They are always denied."""

    def __post_init__(self) -> None:
        for pattern in (*self.post, *self.edit, *self.delete, *self.tools):
            try:
                re.compile(pattern, re.IGNORECASE)
            except re.error as error:
                raise ValueError(
                    tr("`{pattern}` is not a regular expression: {error}", pattern=pattern, error=error)
                ) from None


@dataclass(frozen=True)
class PublishConfig:
    green_platforms: tuple[str, ...] = ()
    """Where a ticket may be green: a platform, `platform:account`, or `email`. Everywhere else it is red."""
    red_contacts: tuple[str, ...] = ()
    """Domains, addresses and @handles that make a ticket red: as a recipient, in copy or in the text."""
    templates: dict[str, PolicyFile] = field(default_factory=dict)
    """Approved texts by name. `{slot}` in one stands for a few words."""
    greens_per_day: int = 20
    """How many messages may get a green ticket within 24 hours."""
    service_reply_chars: int = 400
    """The longest text that counts as a short service reply."""
    guard: GuardConfig = field(default_factory=GuardConfig)

    def __post_init__(self) -> None:
        for key in ("greens_per_day", "service_reply_chars"):
            if getattr(self, key) < 0:
                raise ValueError(tr("`{key}` cannot be negative", key=key))
        for contact in self.red_contacts:
            if not re.fullmatch(r"(?:\*?\.|\*?@)?[\w+.'@-]*\w", contact.strip()):
                raise ValueError(
                    tr("`{contact}` in `red_contacts` is not a domain, an address or a @handle", contact=contact)
                )
