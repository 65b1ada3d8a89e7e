"""Checks that the published page shows the text, since an API's ok does not prove it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import monotonic, sleep
from typing import Literal
from urllib.parse import urlsplit

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.posts.message import body_blocks, outgoing_text, own_post
from content_audit.posts.post import post_for
from content_audit.publishing import page_match
from content_audit.publishing.context import PublishContext
from content_audit.publishing.pages import read_url
from content_audit.publishing.repeats import sent_this_version
from content_audit.release.decision_log import Decision, Event
from content_audit.site.piece import Piece

State = Literal["confirmed", "missing", "partial", "duplicate", "error"]

_EVENTS: dict[State, Event] = {"confirmed": "confirmed", "duplicate": "duplicate"}


@dataclass(frozen=True)
class PageCheck:
    minute: float
    state: State
    copies: int = 0
    missing: str | None = None
    """The first passage that is not there."""
    cause: str | None = None


def destination_of(context: PublishContext, piece: Piece, url: str) -> str:
    """Where `publish` sent this version. If it sent it nowhere, the URL's host stands for the destination."""
    with context.log() as log:
        spent = [one for one in log.about(piece.path, "spent") if sent_this_version(one, piece, log)]
    names = sorted({name for one in spent for name in one.destinations})
    if len(names) > 1:
        raise AuditError(
            tr("the piece went to several destinations: {names}", names=", ".join(names)),
            fix=tr("Say which one this URL shows, with `--to`."),
        )
    return names[0] if names else urlsplit(url).hostname or ""


def watch(
    context: PublishContext, piece: Piece, destination: str, url: str, again: Sequence[float]
) -> Iterator[PageCheck]:
    """Looks now and at each of those minutes, and logs each look. A duplicate ends it."""
    start = monotonic()
    for minute in sorted({0, *again}):
        sleep(max(0, start + minute * 60 - monotonic()))
        yield (seen := look(context, piece, destination, url, minute))
        if seen.state == "duplicate":
            return


def look(context: PublishContext, piece: Piece, destination: str, url: str, minute: float = 0) -> PageCheck:
    seen = _check_page(expected_texts(piece, destination, context), url, minute)
    # The log keeps no query, which may hold a token.
    logged = urlsplit(url)._replace(query="", netloc=urlsplit(url).netloc.rpartition("@")[2]).geturl()
    event, note = _EVENTS.get(seen.state, "unconfirmed"), (seen.cause or seen.state).replace(url, logged)
    with context.log() as log:
        log.append(
            Decision(event, piece=piece.path, digest=piece.digest, destinations=(destination,), url=logged, note=note)
        )
    return seen


def expected_texts(piece: Piece, destination: str, context: PublishContext) -> list[page_match.ExpectedText]:
    """A site renders Markdown, and a chat may show it as it was sent or as it was typed."""
    document, post = piece.document, post_for(piece, destination, context.policy)
    sent = document.source.revealed(post.shown_text)
    readings = [page_match.literally(text) for text in dict.fromkeys((outgoing_text(document, destination), sent))]
    if own_post(document, destination) is None:
        readings.insert(0, page_match.prose_of(body_blocks(document)))
    if readings := [wanted for wanted in readings if wanted.passages]:
        return readings
    raise AuditError(tr("it has no words to look for"), path=document.path)


def _check_page(readings: Sequence[page_match.ExpectedText], url: str, minute: float) -> PageCheck:
    try:
        texts = read_url(url)
    except AuditError as error:
        return PageCheck(minute, "error", cause=f"{error.cause}. {error.fix}".strip())
    best = max((page_match.find_copies(wanted, texts) for wanted in readings), key=lambda match: match.copies)
    if best.copies:
        return PageCheck(minute, "confirmed" if best.copies == 1 else "duplicate", best.copies)
    return PageCheck(minute, "partial" if best.found else "missing", missing=best.missing)
