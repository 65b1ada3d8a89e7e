"""`status`: show agents' locks, live tickets and whatever stops publishing."""

import argparse
import time
from collections.abc import Iterator
from datetime import UTC, datetime

from content_audit.cli.common import add_format, print_json, say
from content_audit.core import agent_lock
from content_audit.core.clock import now
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import SCHEMA_VERSION
from content_audit.engine.workspace import Workspace
from content_audit.publishing.context import PublishContext
from content_audit.publishing.validity import ending
from content_audit.release.decision_log import Log
from content_audit.release.tickets import Ticket, stored_tickets

_ENDED_SHOWN = 5
# Just under the longest that Claude Code lets a command stay in the foreground.
_WAIT_S = 570


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--wait", action="store_true", help="first wait, up to 9.5 minutes, for a run that is working")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    conversations = _conversations()
    deadline = time.monotonic() + _WAIT_S
    while arguments.wait and time.monotonic() < deadline and any(one.state() == "working" for one in conversations):
        time.sleep(0.2)
    try:
        publishing = _publishing(PublishContext(Workspace.open()))
    finally:  # A broken configuration does not hide the marks.
        locks = [_lock(conversation) for conversation in conversations]
        if arguments.format == "text":
            say(*_lock_lines(locks))
    if arguments.format == "json":
        agents = {"conversations": locks, "agent_log": str(agent_lock.log_path())}
        print_json({"schema_version": SCHEMA_VERSION} | agents | publishing)
    else:
        say("", *_publishing_lines(publishing))
    return 0


def _conversations() -> list[agent_lock.Conversation]:
    """An agent sees its own. A person sees every one that is held, and the last few that ended."""
    session = agent_lock.current_session()
    every = [agent_lock.Conversation(session)] if session else agent_lock.Conversation.all()
    used = [one for one in every if one.state() != "idle"]
    return [one for one in used if one in used[-_ENDED_SHOWN:] or one.state() in agent_lock.HOLDING]


def _lock(conversation: agent_lock.Conversation) -> Json:
    lock, result = conversation.read("lock"), conversation.result()
    return {
        "session": conversation.session,
        "state": conversation.state(),
        "description": conversation.describe(),
        "armed": datetime.fromtimestamp(lock.get("time", 0), UTC).isoformat(timespec="seconds"),
        **{key: lock.get(key) for key in ("nonce", "request", "folder", "blocks")},
        **{key: result.get(key) for key in ("informe", "verdict", "pieces", "failure")},
    }


def _publishing(context: PublishContext) -> Json:
    with context.log() as log:
        tickets = [
            {
                "id": ticket.id,
                "colour": ticket.colour,
                "path": ticket.order.piece,
                "expires": ticket.expires.isoformat(),
                "unspent": left,
            }
            for ticket in stored_tickets([one for one in log.of("issued") if one.may_be_live()], log, context.policy)
            if (left := _unspent(ticket, log))
        ]
        return {
            "tickets": tickets,
            "greens": log.recent_greens(),
            "greens_per_day": context.policy.config.publish.greens_per_day,
            "frozen": {name: incident.note for name, incident in log.frozen().items()},
            "stopped": {name: duplicate.url for name, duplicate in log.stopped().items()},
            "decision_log": str(log.path),
        }


def _unspent(ticket: Ticket, log: Log) -> list[str]:
    live = (to for to in ticket.order.destinations if now() < ticket.window(to).end)
    return [to for to in live if not ending(ticket.id, ticket.order.piece, to, log)]


def _lock_lines(locks: list[Json]) -> Iterator[str]:
    yield tr("Conversations") + ("" if locks else tr(": none is armed"))
    for lock in locks:
        yield f"  {lock['session']}  {lock['state']}  {lock['armed']}  {lock['folder']}  {lock['request']}".rstrip()
        yield f"    {lock['description']}"
    if agent_lock.log_path().exists():
        yield tr("  Log: {agent_lock}", agent_lock=str(agent_lock.log_path()))


def _publishing_lines(status: Json) -> Iterator[str]:
    greens = f"{status['greens']}/{status['greens_per_day']}"
    yield tr("Publishing: {greens} greens in 24 hours", greens=greens)
    for ticket in status["tickets"]:
        until = tr("until") + " " + ticket["expires"]
        yield f"  ticket {ticket['id']}  {ticket['colour']}  {ticket['path']} → {', '.join(ticket['unspent'])}  {until}"
    for name, reason in status["frozen"].items():
        yield tr("  FROZEN {name}: {reason}", name=name, reason=reason)
    for name, url in status["stopped"].items():
        yield tr("  STOPPED {name}: a duplicate at {url}", name=name, url=url)
    yield tr("  Log: {decision_log}", decision_log=status["decision_log"])
