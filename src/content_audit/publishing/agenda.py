"""Where each post stands: blocked, waiting for an ok, scheduled or sent, as the pieces and the log tell it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal, NamedTuple

from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.posts import destinations
from content_audit.posts.post import confirmation_url, sender_for
from content_audit.posts.schedule import read_schedule, time_for
from content_audit.publishing import issuing
from content_audit.publishing.context import NEEDS_OK, PublishContext, PublishRefusedError, refuse_stopped
from content_audit.publishing.delivery import no_sender
from content_audit.publishing.obstacles import Obstacle, Obstacles
from content_audit.publishing.outcomes import SendOutcome, SentState
from content_audit.publishing.plans import Plans, SendPlan
from content_audit.publishing.repeats import sendings, sent_this_version
from content_audit.publishing.validity import ending, standing_ticket, tickets_for
from content_audit.release.decision_log import Decision, Log
from content_audit.release.tickets import Ticket
from content_audit.site.piece import Piece

State = Literal["review", "blocked", "awaiting-ok", "scheduled", "approved", "missed"] | SentState

RECENT = timedelta(days=14)
MOST_UNSCHEDULED = 100
"""Of the pieces that only name a platform or only have a stopped informe. An old archive may hold thousands."""

_NO_PLAN = SendPlan({}, [])


@dataclass(frozen=True)
class Entry:
    path: str
    state: State
    destination: str | None = None
    """None for what concerns the whole piece."""
    time: datetime | None = None
    """When it is to go out, or when it went."""
    until: datetime | None = None
    """When its ticket, or its chance of one, ends."""
    reason: str = ""
    fix: str = ""
    approver: str | None = None
    ticket: str | None = None
    """The id of the one that it has, or that it was sent with."""
    title: str = ""


class AgendaListing(NamedTuple):
    entries: list[Entry]
    left_out: int = 0
    """How many pieces lie beyond `MOST_UNSCHEDULED`."""


class Agenda:
    """Reads the pieces and their seals once, and the log and the clock at every call."""

    def __init__(self, context: PublishContext) -> None:
        self.context = context
        self.plans = Plans(context.workspace)
        self._pieces: dict[str, Piece] = {}
        self._obstacles = Obstacles(context, self.piece)

    def piece(self, path: str) -> Piece:
        if path not in self._pieces:
            self._pieces[path] = self.context.workspace.site.piece(path)
        return self._pieces[path]

    def current(self, log: Log, interval: timedelta = RECENT) -> AgendaListing:
        """All that is still to come, and what happened within the interval."""
        since = now() - interval
        paths = self._scheduled_between(since, None) | self._logged_between(log, since, None)
        paths |= {path for path, schedule in self._schedules.items() if schedule is None}
        named = (path for path in self._changed if path in self.plans.by_path and not log.about(path, "spent"))
        others = [path for path in dict.fromkeys([*self.plans.stopped, *named]) if path not in paths]
        entries = self._entries([*paths, *others[:MOST_UNSCHEDULED]], log)
        recent = [entry for entry in entries if entry.time is None or entry.time >= since]
        return AgendaListing(recent, len(others[MOST_UNSCHEDULED:]))

    def between(self, log: Log, start: datetime, end: datetime) -> list[Entry]:
        paths = self._scheduled_between(start, end) | self._logged_between(log, start, end)
        return [entry for entry in self._entries(paths, log, end) if entry.time and start <= entry.time < end]

    def of_piece(self, path: str, log: Log) -> list[Entry]:
        return self._entries([path], log)

    def _entries(self, paths: Iterable[str], log: Log, before: datetime | None = None) -> list[Entry]:
        """With `before`, later posts are not looked into, which spares a run with nothing due from opening seals."""
        found = [(self.plans.title(path), list(self._of_piece(path, log, before))) for path in paths]
        entries = [replace(entry, title=title) for title, own in found for entry in own]
        return sorted(entries, key=lambda one: (one.time is None, one.time, one.path, one.destination or ""))

    def _of_piece(self, path: str, log: Log, before: datetime | None) -> Iterator[Entry]:
        schedule = self._schedules.get(path, {})
        wanted = self._destinations(path, schedule or {}, log)
        if (schedule is None or not wanted) and path in self.plans.ids:
            obstacle = self._obstacles.of(path)
            if obstacle and (schedule is None or path in self.plans.stopped):
                yield Entry(path, obstacle.state, reason=obstacle.reason, fix=obstacle.fix)
            return
        for destination in wanted:
            time = time_for(schedule or {}, destination)
            if not (before and time and time >= before) and (entry := self._entry(path, destination, time, log)):
                yield entry

    def _destinations(self, path: str, schedule: dict[str, datetime], log: Log) -> list[str]:
        """Those that the piece names, and those that a ticket was asked for."""
        lines = (one for one in log.about(path, "issued", "spent", "refused") if one.action == "post")
        asked = [to for one in lines if one.event != "refused" or _awaits_ok(one) for to in one.destinations]
        named = list(schedule)
        for platform in self.plans.by_path.get(path, _NO_PLAN).platforms:
            with suppress(AuditError):
                named += [destinations.without_markup(one) for one in destinations.parse([platform])]
        chosen = list(dict.fromkeys(asked))
        for name in named:
            # Once `telegram:@news` has a ticket, that is what the piece's `telegram` means.
            related = [other for other in chosen if destinations.same_place(name, other)]
            if not related or (name in schedule and all(other in schedule and other != name for other in related)):
                chosen.append(name)
        return chosen

    def _entry(self, path: str, destination: str, time: datetime | None, log: Log) -> Entry | None:
        entry = Entry(path, "awaiting-ok", destination, time, time and time + issuing.LATEST_OK)
        sent = [
            one
            for one in sendings(log, path, destination, self._named_together(path, destination, log))
            if time is None or one.at >= time or self._sent_this_version(one, path, log)
        ]
        if ticket := self._ticket(path, destination, log):
            approved = self._approved(entry, destination, ticket)
            return self._held_back(approved, log) or approved
        if sent and not self._asked_anew(sent[-1], destination, log):
            return self._sent(entry, SendOutcome.of(sent[-1], log))
        if path not in self.plans.ids:
            return None
        if entry.until and now() >= entry.until:
            reason = _lost_ok(path, destination, log) or tr("nobody gave the ok in time")
            return replace(entry, state="missed", reason=reason, fix=issuing.how_to_reschedule())
        return self._held_back(entry, log) or replace(entry, reason=self._why_no_ok(path, destination, log))

    def _named_together(self, path: str, destination: str, log: Log) -> list[str]:
        tickets = (one.destinations for one in log.about(path, "issued") if destination in one.destinations)
        return [*(self._schedules.get(path) or ()), *(to for together in tickets for to in together)]

    def _sent_this_version(self, sending: Decision, path: str, log: Log) -> bool:
        try:
            return sent_this_version(sending, self.piece(path), log)
        except AuditError:
            return False

    def _is_current(self, line: Decision) -> bool:
        """Whether it is about the piece as it is now."""
        try:
            return line.digest in self.piece(line.piece or "").digests
        except AuditError:
            return False

    def _ticket(self, path: str, destination: str, log: Log) -> Ticket | None:
        issued = (one for one in log.about(path, "issued") if destination in one.destinations and one.may_be_live())
        if path in self.plans.ids and any(not ending(one.ticket or "", path, destination, log) for one in issued):
            with suppress(AuditError):  # `Obstacles` says what cannot be read.
                return standing_ticket(self.context, self.piece(path), destination, log)
        return None

    def _approved(self, entry: Entry, destination: str, ticket: Ticket) -> Entry:
        window, approver = ticket.window(destination), ticket.ok.approver if ticket.ok else None
        entry = replace(
            entry,
            state="scheduled" if entry.time else "approved",
            until=window.end,
            approver=approver,
            ticket=ticket.id,
        )
        if entry.time and ticket.order.again:
            entry = replace(entry, time=max(entry.time, datetime.fromisoformat(ticket.issued)))
        if entry.time and sender_for(destination, self.context.config):
            return entry
        command = f"content-audit publish {entry.path} --to {destination}"
        command += "" if sender_for(destination, self.context.config) else " -- COMMAND"
        reason = no_sender(destination) if entry.time else tr("it has no time, so it does not go out by itself")
        return replace(entry, reason=reason, fix=tr("Someone must run `{command}`.", command=command))

    def _sent(self, entry: Entry, outcome: SendOutcome) -> Entry:
        spent, state, destination = outcome.spent, outcome.state, outcome.spent.destinations[0]
        url = confirmation_url(destination, self.context.config) or "URL"
        fixes = {
            "failed": tr("Look whether it came out. To send it once more, ask for the ticket with `--again`."),
            "unconfirmed": tr(
                "Someone must run `{command}`.",
                command=f"content-audit confirm {entry.path} --to {destination} --url {url}",
            ),
            "duplicate": tr(
                "A person removes the extra copy, then runs `{command}`.",
                command=f"content-audit clear {destination} --reason TEXT",
            ),
        }
        approver = spent.ok.approver if spent.ok else None
        return Entry(
            entry.path,
            state,
            entry.destination,
            spent.at,
            None,
            outcome.reason,
            fixes.get(state, ""),
            approver,
            spent.ticket,
        )

    def _asked_anew(self, sent: Decision, destination: str, log: Log) -> bool:
        """Whether someone has since asked for a ticket that only lacks its ok."""
        lines = log.about(sent.piece or "", "spent", "refused")
        later = (one for one in lines[lines.index(sent) + 1 :] if destination in one.destinations)
        return not sent.schedule and any(_awaits_ok(one) and one.digest != sent.digest for one in later)

    def _held_back(self, entry: Entry, log: Log) -> Entry | None:
        obstacle = self._obstacles.of(entry.path, entry.destination)
        try:
            refuse_stopped(log, [entry.destination or ""])
        except PublishRefusedError as refusal:
            obstacle = obstacle or Obstacle("blocked", str(refusal), refusal.fix)
        return obstacle and replace(entry, state=obstacle.state, reason=obstacle.reason, fix=obstacle.fix)

    def _why_no_ok(self, path: str, destination: str, log: Log) -> str:
        issued = [one for one in log.about(path, "issued") if destination in one.destinations and one.action == "post"]
        if not issued or ((end := ending(issued[-1].ticket or "", path, destination, log)) and end.event == "spent"):
            return ""
        if end:
            return tr("{person} withdrew the ok", person=end.by)
        if not self._is_current(issued[-1]):
            return tr("it changed after its ok, which withdrew it")
        if issued[-1].may_be_live() and not tickets_for(self.context, path, destination, log):
            return tr(
                "its ok is not signed with an approver's key, so it counts only on the machine where it was given"
            )
        return tr("its earlier ok no longer holds")

    @cached_property
    def _schedules(self) -> dict[str, dict[str, datetime] | None]:
        """None for one that cannot be read."""
        found: dict[str, dict[str, datetime] | None] = {}
        for path, plan in self.plans.by_path.items():
            try:
                found[path] = None if plan.unreadable else read_schedule(plan.schedule, self.context.config)
            except AuditError:
                found[path] = None
        return found

    @cached_property
    def _changed(self) -> list[str]:
        has_unscheduled = any(not plan.schedule for plan in self.plans.by_path.values())
        changed = self.plans.changed_within(RECENT) if has_unscheduled else []
        return [path for path in changed if not self._schedules.get(path)]

    def _scheduled_between(self, start: datetime, end: datetime | None) -> set[str]:
        schedules = ((path, schedule or {}) for path, schedule in self._schedules.items())
        return {path for path, times in schedules if any(_within(time, start, end) for time in times.values())}

    def _logged_between(self, log: Log, start: datetime, end: datetime | None) -> set[str]:
        lines = (*log.of("spent"), *log.of("issued"), *filter(_awaits_ok, log.of("refused")))
        return {log.name_now(one.piece) for one in lines if one.piece and _within(one.at, start, end)}


def _within(time: datetime, start: datetime, end: datetime | None) -> bool:
    return start <= time and (end is None or time < end)


def _awaits_ok(refused: Decision) -> bool:
    return refused.note == NEEDS_OK and now() - refused.at < RECENT


def _lost_ok(path: str, destination: str, log: Log) -> str:
    """Why a post that once had its ok did not go out."""
    issued = [one for one in log.about(path, "issued") if destination in (one.schedule or {})]
    if not issued:
        return ""
    if (end := ending(issued[-1].ticket or "", path, destination, log)) and end.event == "withdrawn":
        return tr("{person} withdrew the ok", person=end.by)
    return "" if end else tr("it had an ok, but it changed afterwards or nothing sent it in time")
