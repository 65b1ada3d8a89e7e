"""The `[publish]` table."""

import re
from dataclasses import field

from content_audit.core.clock import zone_named
from content_audit.core.config.value_types import PolicyFile
from content_audit.core.frozen import frozen
from content_audit.core.messages import tr
from content_audit.core.records import FieldError

_LATEST_MINUTES = 12 * 60


@frozen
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


@frozen
class AppriseSender:
    apprise: str
    """The name of the environment variable that holds the Apprise address."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z_]\w*", self.apprise, re.ASCII):
            raise ValueError(
                tr("`apprise` takes the name of an environment variable: the address itself holds a secret")
            )


@frozen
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
    senders: dict[str, tuple[str, ...] | AppriseSender] = field(default_factory=dict)
    """By destination: a command as a list of words, or `{ apprise = "VARIABLE" }`."""
    confirm: dict[str, str] = field(default_factory=dict)
    """By destination: the public page or feed where `publish --due` looks for what it sent."""
    timezone: str | None = None
    """Such as `Europe/Madrid`: the zone of scheduled times that name none, and of the agenda. Without it, UTC."""
    late_minutes: int | None = None
    """How long after its time an approved post may still go out, when that is longer than its ticket's usual life."""
    yes_words: tuple[str, ...] = ()
    """The words or phrases that count as an ok, in place of the bundled English and Spanish ones."""
    remote: str | None = None
    """A git remote. The log and the tickets are then kept in a branch there, which every machine shares."""
    branch: str = "content-audit-publishing"
    """That branch."""

    def __post_init__(self) -> None:
        for key in ("greens_per_day", "service_reply_chars"):
            if getattr(self, key) < 0:
                raise ValueError(tr("`{key}` cannot be negative", key=key))
        for contact in self.red_contacts:
            if not re.fullmatch(r"(?:\*?\.|\*?@)?[\w+.'@-]*\w", contact.strip()):
                raise ValueError(
                    tr("`{contact}` in `red_contacts` is not a domain, an address or a @handle", contact=contact)
                )
        if self.timezone is not None:
            try:
                zone_named(self.timezone)
            except ValueError as error:
                raise FieldError(("timezone",), str(error)) from None
        if not 0 <= (self.late_minutes or 0) <= _LATEST_MINUTES:
            raise FieldError(("late_minutes",), tr("it must be between 0 and {most}", most=_LATEST_MINUTES))
        if not all(word.strip() for word in self.yes_words):
            raise FieldError(("yes_words",), tr("an entry is empty"))
        self._check_destinations()

    def _check_destinations(self) -> None:
        for name, sender in self.senders.items():
            if isinstance(sender, tuple) and not "".join(sender[:1]).strip():
                raise FieldError(("senders", name), tr("the command is empty"))
        for name, url in self.confirm.items():
            if not re.match(r"https?://[^/\s]", url):
                raise FieldError(("confirm", name), tr("`{url}` is not an http or https URL", url=url))
