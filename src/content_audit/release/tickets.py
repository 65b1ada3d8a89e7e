"""A ticket: a sealed statement that one exact version of a piece may go to certain destinations, for a while."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.publish_actions import Action
from content_audit.core.records import build, to_json
from content_audit.release.decision_log import Colour, Consent, Decision, Event, Log
from content_audit.repo.tree import disk_digest
from content_audit.seal.envelope import SealRejectedError, Statement, open_envelope, peek, sign
from content_audit.seal.keys import Signer, Verifier, existing_local_key
from content_audit.seal.trust import approver_keys
from content_audit.site.policy import Policy
from content_audit.text.decoding import decode

TICKET_TYPE = "urn:content-audit:ticket:v1"
LIFE: dict[Colour, timedelta] = {
    "red": timedelta(minutes=30),
    "batch": timedelta(hours=6),
    "green": timedelta(minutes=60),
}

_CLOCK_SKEW = timedelta(minutes=5)


@dataclass(frozen=True)
class Order:
    """What is to go out, and where. Files are named from the root, or in full when they lie outside it."""

    piece: str
    digest: str
    destinations: tuple[str, ...]
    action: Action = "post"
    copies: tuple[str, ...] = ()
    attachments: tuple[str, ...] = ()
    template: str | None = None
    service: bool = False
    thread: str | None = None
    history: str | None = None
    """The file with the thread's earlier messages."""
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of the attachments, the list of destinations and the history."""
    schedule: dict[str, str] | None = None
    """By destination, the time that the piece gives it, in UTC."""
    again: bool | None = None
    """It is meant to go where it has gone before."""
    late_minutes: int | None = None
    """`publish.late_minutes` when the ok was given."""

    @property
    def reason(self) -> str | None:
        """Why it claims to need no person."""
        if self.template is not None:
            return f"template:{self.template}"
        return "service" if self.service else "thread" if self.thread else None

    def decision(self, event: Event) -> Decision:
        return Decision(
            event,
            piece=self.piece,
            digest=self.digest,
            destinations=self.destinations,
            action=self.action,
            thread=self.thread,
            schedule=self.schedule,
        )

    def time_for(self, destination: str) -> datetime | None:
        written = (self.schedule or {}).get(destination)
        return datetime.fromisoformat(written) if written else None

    def changed_file(self, root: Path) -> str | None:
        return next((name for name, sha256 in self.files.items() if file_sha256(root / name) != sha256), None)


class Window(NamedTuple):
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Ticket:
    id: str
    colour: Colour
    order: Order
    issued: str
    ok: Consent | None = None

    @property
    def expires(self) -> datetime:
        """For the last of its destinations."""
        return max(self.window(destination).end for destination in self.order.destinations)

    def window(self, destination: str) -> Window:
        """When it is good for that destination: from its scheduled time, or else from its issue."""
        issued, scheduled = datetime.fromisoformat(self.issued), self.order.time_for(destination)
        if scheduled is None or (self.order.again and scheduled < issued):
            return Window(issued - _CLOCK_SKEW, issued + LIFE[self.colour])
        return Window(scheduled, scheduled + max(LIFE[self.colour], timedelta(minutes=self.order.late_minutes or 0)))

    def decision(self, event: Event) -> Decision:
        green = self.order.reason if self.colour == "green" else None
        return replace(self.order.decision(event), ticket=self.id, colour=self.colour, green=green)

    def sealed(self, signer: Signer) -> bytes:
        return sign(Statement(TICKET_TYPE, {self.order.piece: self.order.digest}, to_json(self)).encode(), signer)


def open_ticket(envelope: bytes, policy: Policy) -> Ticket:
    """An approver who has a key signs their own ok. This machine's key signs every other ticket."""
    ticket = build(Ticket, peek(envelope).predicate, ignore_unknown=True)
    keys: list[Verifier | None] = [existing_local_key()]
    if ticket.colour != "green":
        if ticket.ok is None or not may_approve(ticket.ok.approver, policy):
            raise SealRejectedError(tr("no approver gave its ok"))
        keys = [approver_keys(policy).get(ticket.ok.approver) or keys[0]]
    open_envelope(envelope, filter(None, keys), TICKET_TYPE)
    return ticket


def may_approve(login: str, policy: Policy) -> bool:
    return not policy.config.approvers or any(person.login == login for person in policy.config.approvers)


def stored_tickets(issued: Sequence[Decision], log: Log, policy: Policy) -> Iterator[Ticket]:
    """The tickets of those lines, newest first. Leaves out those that do not open."""
    for decision in reversed(issued):
        with suppress(AuditError):
            yield open_ticket(log.envelope(decision.ticket or "") or b"", policy)


def file_sha256(file: Path) -> str | None:
    try:
        return disk_digest(file)
    except OSError:
        return None


def read_text(file: Path) -> str:
    return decode(str(file), file.read_bytes()).text
