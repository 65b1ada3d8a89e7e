"""The agenda as text, JSON and iCalendar, and the words for its states."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from content_audit.core.cache import content_key
from content_audit.core.clock import now
from content_audit.core.config.publish import PublishConfig
from content_audit.core.messages import Text, tr, tr_plural
from content_audit.core.records import Json
from content_audit.posts.schedule import shown_time
from content_audit.publishing.agenda import AgendaListing, Entry, State
from content_audit.reports.labels import plain

STATES: dict[State, Text] = {
    "review": Text("Needs a review"),
    "blocked": Text("Blocked", context="a post"),
    "awaiting-ok": Text("Awaits an ok"),
    "scheduled": Text("Scheduled", context="a post"),
    "approved": Text("Approved", context="a post"),
    "missed": Text("Missed its time"),
    "sending": Text("Being sent"),
    "failed": Text("Sending failed"),
    "duplicate": Text("Came out twice"),
    "unconfirmed": Text("Sent, not confirmed"),
    "confirmed": Text("Sent and confirmed"),
}
GROUPS: dict[str, tuple[Text, tuple[State, ...]]] = {
    "waiting": (Text("Waiting for a person"), ("awaiting-ok", "review")),
    "trouble": (Text("Went wrong"), ("duplicate", "failed", "missed")),
    "ready": (Text("Ready to go out"), ("scheduled", "approved")),
    "blocked": (Text("Blocked", context="a list of posts"), ("blocked",)),
    "sent": (Text("Sent"), ("sending", "unconfirmed", "confirmed")),
}
_EVENT_LENGTH = timedelta(minutes=15)


def grouped(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    return {name: [one for one in entries if one.state in states] for name, (_, states) in GROUPS.items()}


def left_out(listing: AgendaListing) -> str:
    return tr_plural(
        "{count} more piece with no schedule is not listed.",
        "{count} more pieces with no schedule are not listed.",
        count=listing.left_out,
    )


def text_lines(listing: AgendaListing, config: PublishConfig) -> Iterator[str]:
    if not listing.entries:
        yield tr("Nothing is waiting or scheduled. To schedule a piece, give it `audit.schedule`.")
    groups = [(name, entries) for name, entries in grouped(listing.entries).items() if entries]
    for number, (name, entries) in enumerate(groups):
        yield from [""] * bool(number)
        yield f"{GROUPS[name][0]} ({len(entries)})"
        for entry in entries:
            yield from (f"  {line}" for line in entry_lines(entry, config))
    if listing.left_out:
        yield from ("", left_out(listing))


def entry_lines(entry: Entry, config: PublishConfig) -> Iterator[str]:
    when = f"{shown_time(entry.time, config)}  " if entry.time else ""
    where = f" → {entry.destination}" if entry.destination else ""
    by = f" ({tr('ok by {approver}', approver=entry.approver)})" if entry.approver else ""
    yield f"{when}{entry.path}{where}  {STATES[entry.state]}{by}"
    yield from (f"    {line}" for line in (entry.reason, *entry.fix.splitlines()) if line)


def as_json(entry: Entry) -> Json:
    return {key: value.isoformat() if isinstance(value, datetime) else value for key, value in asdict(entry).items()}


def icalendar(entries: Sequence[Entry], site: str) -> bytes:
    """An event keeps its id when its time moves, so a calendar that subscribes moves it too."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//content-audit//agenda//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", plain(site))
    for entry in entries:
        if entry.time is None:
            continue
        event = Event()
        event.add("uid", f"{content_key(site, entry.path, entry.destination or '')[:32]}@content-audit")
        event.add("dtstamp", now())
        event.add("dtstart", entry.time)
        event.add("dtend", entry.time + _EVENT_LENGTH)
        event.add("summary", plain(f"{entry.title} → {entry.destination} ({STATES[entry.state]})"))
        event.add("description", "\n".join(plain(line) for line in (entry.path, entry.reason) if line))
        waits = entry.state in ("review", "blocked", "awaiting-ok")
        event.add("status", "CANCELLED" if entry.state == "missed" else "TENTATIVE" if waits else "CONFIRMED")
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return bytes(calendar.to_ical())
