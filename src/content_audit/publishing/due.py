"""Sends what is due, and looks at what was sent. It keeps nothing in memory, so any run can go on after any other."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.core.result import Verdict
from content_audit.engine.workspace import Workspace
from content_audit.posts.post import confirmation_url
from content_audit.publishing.agenda import RECENT, Agenda, Entry
from content_audit.publishing.confirming import expected_texts, look
from content_audit.publishing.context import PublishContext, PublishRefusedError
from content_audit.publishing.outcomes import SendOutcome
from content_audit.publishing.posting import SendingFailedError, publish
from content_audit.publishing.repeats import sent_this_version
from content_audit.release.decision_log import Decision, Log, LogMovedError

_ANOTHER_RUN_SENT_IT = ("spent", "already-sent")


class Report(NamedTuple):
    entry: Entry
    verdict: Verdict


def run_due(agenda: Agenda) -> Iterator[Report]:
    """A post that fails does not stop the others. Only what needs attention is reported."""
    with agenda.context.log() as log:
        due = agenda.between(log, now() - RECENT, now() + timedelta(seconds=1))
    for entry in due:
        if entry.time and entry.time <= now() and (report := _settle(entry, agenda)):
            yield report
    with agenda.context.log(fetch=False) as log:
        waiting = [(log.name_now(one.spent.piece), one) for one, time in pending_looks(agenda, log) if time <= now()]
    for path, outcome in waiting:
        yield _look(path, outcome, agenda)


def pending_looks(agenda: Agenda, log: Log) -> Iterator[tuple[SendOutcome, datetime]]:
    """Not for a piece that has changed since, or that has no words: there is no text to look for."""
    for spent in log.of("spent"):
        if spent.schedule and spent.is_recent() and confirmation_url(spent.destinations[0], agenda.context.config):
            outcome = SendOutcome.of(spent, log)
            with suppress(AuditError):
                piece = agenda.piece(log.name_now(spent.piece))
                if (time := outcome.next_look()) and sent_this_version(spent, piece, log):
                    expected_texts(piece, spent.destinations[0], agenda.context)
                    yield outcome, time


def _settle(entry: Entry, agenda: Agenda) -> Report | None:
    if entry.state == "scheduled":
        return _send(entry, agenda)
    if entry.state == "missed":
        return Report(entry, "blocked") if _log_missed(entry, agenda) else None
    if entry.state == "failed":
        return Report(entry, "error") if _log_cut_short(entry, agenda) else None
    if entry.until and entry.state in ("awaiting-ok", "review", "blocked"):
        return Report(entry, "blocked" if entry.state == "blocked" else "review")
    return None


def _send(entry: Entry, agenda: Agenda, retries: int = 2) -> Report | None:
    destination = entry.destination or ""
    try:
        # Opened again, since the piece may have been edited while an earlier post was being sent.
        publish(PublishContext(Workspace.open(agenda.context.workspace.root)), agenda.piece(entry.path), destination)
    except PublishRefusedError as refusal:
        if refusal.objections[0].rule in _ANOTHER_RUN_SENT_IT:
            return None
        return Report(replace(entry, state="blocked", reason=str(refusal), fix=refusal.fix), "blocked")
    except SendingFailedError:
        return Report(_as_it_stands(entry.path, destination, agenda), "error")
    except AuditError as error:
        if isinstance(error, LogMovedError) and retries:
            return _send(entry, agenda, retries - 1)
        return Report(replace(entry, state="blocked", reason=str(error), fix=error.fix), "error")
    with agenda.context.log(fetch=False) as log:
        looked_for = [(one.spent.piece, one.spent.destinations) for one, _ in pending_looks(agenda, log)]
    if (entry.path, (destination,)) in looked_for:
        return None  # The first look reports it.
    return Report(_as_it_stands(entry.path, destination, agenda), "pass")


def _look(path: str, outcome: SendOutcome, agenda: Agenda) -> Report:
    context, destination = agenda.context, outcome.spent.destinations[0]
    seen = look(context, agenda.piece(path), destination, confirmation_url(destination, context.config) or "").state
    with context.log(fetch=False) as log:
        is_last = SendOutcome.of(outcome.spent, log).next_look() is None
    # A page may take minutes to show a post, so only the last look can fail it.
    verdict: Verdict = "pass" if seen == "confirmed" or not is_last else "error" if seen == "error" else "blocked"
    return Report(_as_it_stands(path, destination, agenda), verdict)


def _as_it_stands(path: str, destination: str, agenda: Agenda) -> Entry:
    with agenda.context.log(fetch=False) as log:
        return next(entry for entry in agenda.of_piece(path, log) if entry.destination == destination)


def _log_missed(entry: Entry, agenda: Agenda) -> bool:
    """False when an earlier run has reported it."""
    schedule = {entry.destination or "": entry.time.isoformat() if entry.time else ""}
    with agenda.context.log(fetch=False) as log:
        if any(one.schedule == schedule for one in log.about(entry.path, "missed")):
            return False
    with suppress(LogMovedError), agenda.context.log() as log:
        if not any(one.schedule == schedule for one in log.about(entry.path, "missed")):
            log.append(Decision("missed", piece=entry.path, destinations=(*schedule,), schedule=schedule))
            return True
    return False


def _log_cut_short(entry: Entry, agenda: Agenda) -> bool:
    """Closes a sending whose run was killed, so that it is reported once."""

    def unfinished(log: Log) -> Decision | None:
        spent = [one for one in log.about(entry.path, "spent") if one.destinations == (entry.destination,)]
        return spent[-1] if spent and spent[-1].schedule and SendOutcome.of(spent[-1], log).end is None else None

    with agenda.context.log(fetch=False) as log:
        if not unfinished(log):
            return False
    with agenda.context.log() as log:
        if spent := unfinished(log):
            log.append(replace(spent, event="failed", ok=None, note=entry.reason))
        return spent is not None
