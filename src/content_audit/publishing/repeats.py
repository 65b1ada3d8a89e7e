"""Whether a post has gone out before."""

from collections.abc import Collection

from content_audit.core.messages import tr
from content_audit.posts.destinations import same_place, without_markup
from content_audit.posts.objection import Objection
from content_audit.release.decision_log import Decision, Log
from content_audit.release.tickets import Order
from content_audit.site.piece import Piece, digest_of


def sendings(log: Log, path: str, destination: str, named: Collection[str]) -> list[Decision]:
    """Each time that the piece was posted there or tried, since a try that failed may still have posted.

    A platform may be any account on it, unless both are `named`, as in one ticket or one schedule.
    """
    others = {to for to in named if destination in named and without_markup(to) != without_markup(destination)}
    spent = (one for one in log.about(path, "spent") if one.action in (None, "post"))
    return [one for one in spent if same_place(to := one.destinations[0], destination) and to not in others]


def sent_this_version(sending: Decision, piece: Piece, log: Log) -> bool:
    """Under its present name or an earlier one."""
    if sending.digest in piece.digests or sending in log.renames.same_text.get(piece.path, ()):
        return True
    # A line of the first release has only a digest, of the files by the names that they had.
    old_name = {piece.path: sending.piece or ""}
    files = {old_name.get(path, path): sha256 for path, sha256 in piece.files.items() if path not in piece.shown}
    return sending.content is None and sending.digest == digest_of(files)


def earlier_sending(order: Order, piece: Piece, destination: str, log: Log) -> Decision | None:
    """The last one of this version, or of any version for the same scheduled time: a mended typo is no new post."""
    if order.action != "post":
        return None
    time = (order.schedule or {}).get(destination)
    named = (*order.destinations, *map(str.lower, piece.meta.audit.schedule))
    for one in reversed(sendings(log, order.piece, destination, named)):
        same = sent_this_version(one, piece, log) or (time and time in (one.schedule or {}).values())
        if same and one.thread == order.thread:
            return one
    return None


def already_sent(sending: Decision) -> Objection:
    destination = sending.destinations[0]
    return Objection(
        "already-sent",
        tr("it was sent to `{destination}`, or tried, at {time}", destination=destination, time=sending.time),
    )
