"""What became of a post after its ticket was spent, as the log tells it."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from content_audit.core.clock import now
from content_audit.core.messages import tr
from content_audit.posts.destinations import same_place
from content_audit.publishing.delivery import LONGEST_SENDING_S
from content_audit.release.decision_log import Decision, Log

LOOK_MINUTES = (0, 2, 15)

SentState = Literal["sending", "failed", "duplicate", "unconfirmed", "confirmed"]


class SendOutcome(NamedTuple):
    spent: Decision
    end: Decision | None
    """`sent` or `failed`. None while the sender runs, or when its run was killed."""
    looks: list[Decision]
    cleared: bool
    """A person has since removed the extra copy."""

    @classmethod
    def of(cls, spent: Decision, log: Log) -> "SendOutcome":
        lines, destination = log.about(spent.piece or ""), spent.destinations[0]
        later = [
            one
            for one in lines[lines.index(spent) + 1 :]
            if any(same_place(destination, to) for to in one.destinations)
        ]
        end = next((one for one in later if one.event in ("sent", "failed") and one.ticket == spent.ticket), None)
        looks = [one for one in later if one.event in ("confirmed", "unconfirmed", "duplicate")]
        cleared = bool(looks) and looks[-1].event == "duplicate" and looks[-1].destinations[0] not in log.stopped()
        return cls(spent, end, looks, cleared)

    @property
    def state(self) -> SentState:
        seen = self.looks[-1].event if self.looks else None
        if seen == "confirmed" or self.cleared:
            return "confirmed"
        if seen == "duplicate":
            return "duplicate"
        if self.end is None:
            return "sending" if (now() - self.spent.at).total_seconds() < LONGEST_SENDING_S else "failed"
        return "failed" if self.end.event == "failed" else "unconfirmed"

    @property
    def reason(self) -> str:
        state = self.state
        if state == "duplicate":
            return tr("it came out more than once at {url}", url=self.looks[-1].url)
        if state == "failed" and self.end:
            return tr("the sender failed: {failure}", failure=self.end.note)
        if state in ("failed", "sending"):
            return tr("the sender has not said whether it posted")
        if state == "unconfirmed" and self.looks:
            return describe_look(self.looks[-1])
        return tr("nobody has looked at the page yet") if state == "unconfirmed" else ""

    def next_look(self) -> datetime | None:
        """A run that starts late makes one look stand for all that it missed."""
        if self.state == "duplicate" or self.cleared or not self.spent.is_recent():
            return None
        start, minutes = (self.end.at, LOOK_MINUTES) if self.end else (self.spent.at, LOOK_MINUTES[1:])
        times = (start + timedelta(minutes=minute) for minute in minutes)
        return next((time for time in times if not self.looks or self.looks[-1].at < time), None)


def describe_look(look: Decision) -> str:
    if look.note == "missing":
        return tr("the text is not at {url}", url=look.url)
    return tr("the text is cut or changed at {url}", url=look.url) if look.note == "partial" else look.note or ""
