"""Whether a post has gone out before."""

from content_audit.core.messages import tr
from content_audit.posts.destinations import same_place
from content_audit.posts.objection import Objection
from content_audit.release.decision_log import Decision, Log
from content_audit.release.tickets import Order
from content_audit.site.piece import Piece


def sendings(log: Log, path: str, destination: str) -> list[Decision]:
    """Each time that the piece was posted there or tried, since a try that failed may still have posted."""
    spent = (one for one in log.about(path, "spent") if one.action in (None, "post"))
    return [one for one in spent if same_place(one.destinations[0], destination)]


def earlier_sending(order: Order, piece: Piece, destination: str, log: Log) -> Decision | None:
    """The last one of this version, or of any version for the same scheduled time: a mended typo is no new post."""
    if order.action != "post":
        return None
    time = (order.schedule or {}).get(destination)
    for one in reversed(sendings(log, order.piece, destination)):
        same = one.digest in piece.digests or (time and time in (one.schedule or {}).values())
        if same and one.thread == order.thread:
            return one
    return None


def already_sent(sending: Decision) -> Objection:
    destination = sending.destinations[0]
    return Objection(
        "already-sent",
        tr("it was sent to `{destination}`, or tried, at {time}", destination=destination, time=sending.time),
    )
