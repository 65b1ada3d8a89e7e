"""What a piece's page shows: its posts, its informe and its history."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from markupsafe import Markup

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import SEVERITIES, Finding, PieceResult
from content_audit.engine.run import Options, check
from content_audit.engine.verdict import can_be_approved
from content_audit.features.panel import previews
from content_audit.features.panel.actions import version_of
from content_audit.posts.message import body_text
from content_audit.posts.pictures import PostPicture, pictures_of
from content_audit.posts.post import Post, platforms_for, post_for
from content_audit.publishing.agenda import Agenda, Entry
from content_audit.publishing.context import NEEDS_OK, PublishContext
from content_audit.publishing.outcomes import describe_look
from content_audit.publishing.repeats import sent_this_version
from content_audit.release.decision_log import Decision, Log
from content_audit.reports import html, labels
from content_audit.seal.approvals import committed_approvals
from content_audit.seal.ledger import SealedPiece
from content_audit.site.piece import Piece

_MOST_COMMITS = 10


class Card(NamedTuple):
    entry: Entry
    post: Post | None
    """None when it is not clear which text goes there. The entry says why."""


class HistoryLine(NamedTuple):
    time: datetime
    what: str
    note: str = ""
    tone: str = ""


class PiecePage:
    def __init__(self, agenda: Agenda, path: str) -> None:
        self._context = context = agenda.context
        self._agenda = agenda
        self.piece = piece = agenda.piece(path)
        self.title = piece.document.title or agenda.plans.title(path)
        self.version = version_of(piece, context)
        self.seal = current_seal(context, piece)
        self.result: PieceResult = self.seal.result if self.seal else _check_now(context, piece)
        self.standing = context.release.standing(path)
        site = context.workspace.site
        self._approvals = list(committed_approvals(site.tree, site.policy, path, piece.digest, True))
        self.cleared_by = {one: approval.approver for approval in self._approvals for one in approval.findings}
        self.cards: list[Card] = []
        self.fault: Entry | None = None
        """What is wrong with the piece as a whole, such as its schedule."""
        self.history: list[HistoryLine] = []
        self.was_sent = False
        self.sent_otherwise: set[str | None] = set()
        """The tickets that were spent on another version."""

    def read(self, log: Log) -> None:
        """Apart, so that the log is not held while the piece is checked."""
        path = self.piece.path
        entries = self._agenda.of_piece(path, log)
        self.cards = [Card(entry, self._post(entry.destination)) for entry in entries if entry.destination]
        self.fault = next((entry for entry in entries if not entry.destination), None)
        self.was_sent = bool(spent := log.about(path, "spent"))
        self.sent_otherwise = {one.ticket for one in spent if not sent_this_version(one, self.piece, log)}
        events = [*self._commits(), *self._seals(), *filter(None, map(_event_of, log.about(path)))]
        self.history = sorted(events, key=lambda event: event.time.replace(microsecond=0))[::-1]

    def name_of(self, entry: Entry) -> str:
        """The platform's own name, where the destination says no more than that."""
        destination = entry.destination or ""
        platform = platforms_for(self.piece.path, self._context.policy).get(destination)
        return platform.name if platform and "-" not in destination else destination

    def in_state(self, *states: str) -> list[Entry]:
        return [card.entry for card in self.cards if card.entry.state in states]

    @property
    def with_ok(self) -> list[Entry]:
        """Also those that something else holds back, since their ok would count again once that is gone."""
        return [entry for entry in self.in_state("scheduled", "approved", "blocked", "review") if entry.ticket]

    @property
    def body(self) -> Markup:
        return previews.formatted(body_text(self.piece.document))

    @property
    def pictures(self) -> list[PostPicture]:
        return pictures_of(self.piece)

    @property
    def findings(self) -> list[Finding]:
        return sorted(labels.worth_showing(self.result.findings), key=lambda one: SEVERITIES.index(one.severity))

    @property
    def reviews(self) -> dict[str, list[Finding]]:
        """Those still open, by id: one approval clears every place with the same fault."""
        found: dict[str, list[Finding]] = {}
        for finding in filter(can_be_approved, self.result.findings):
            if finding.id not in self.cleared_by:
                found.setdefault(finding.id, []).append(finding)
        return found

    def _post(self, destination: str) -> Post | None:
        try:
            return post_for(self.piece, destination, self._context.policy)
        except AuditError:
            return None

    def _commits(self) -> Iterator[HistoryLine]:
        workspace = self._context.workspace
        path = workspace.frame.prefix + self.piece.path
        asked = ("log", f"-{_MOST_COMMITS}", "--no-show-signature", "--format=%cI%x00%an%x00%s", "--", path)
        for line in ((workspace.git and workspace.git.attempt(*asked)) or "").split("\n"):
            if line:
                time, author, subject = line.split("\0")
                yield HistoryLine(datetime.fromisoformat(time), tr("{person} saved a version", person=author), subject)

    def _seals(self) -> Iterator[HistoryLine]:
        for seal in reversed(self._context.release.ledger.seals_of(self.piece.path)):
            verdict, time = seal.result.verdict, datetime.fromisoformat(seal.informe.time)
            note = "" if seal.result.digest in self.piece.digests else tr("Another version")
            what = tr("Checked and sealed: {verdict}", verdict=labels.STATUSES[verdict])
            yield (
                HistoryLine(time, tr("Adopted, with no check"), note)
                if seal.kind == "adoption"
                else HistoryLine(time, what, note, verdict)
            )
        for approval in self._approvals:
            what = tr("{person} cleared a review", person=approval.approver)
            yield HistoryLine(datetime.fromisoformat(approval.time), what, approval.reason or "", "pass")


def current_seal(context: PublishContext, piece: Piece) -> SealedPiece | None:
    """The informe that lets this version out, or else its newest."""
    seals = [context.release.standing(piece.path).seal, *context.release.ledger.seals_of(piece.path)]
    return next((one for one in seals if one and one.kind == "informe" and one.result.digest in piece.digests), None)


def whole_informe(context: PublishContext, piece: Piece, seal: SealedPiece) -> str:
    informe = replace(seal.informe, pieces=(seal.result,), verdict=seal.result.verdict)
    return html.render(informe, {piece.path: piece}, context.workspace.site)


def _check_now(context: PublishContext, piece: Piece) -> PieceResult:
    return check(context.workspace, [piece.path], Options(offline=True)).result.pieces[0]


def _event_of(line: Decision) -> HistoryLine | None:
    to, time, note = ", ".join(line.destinations), line.at, line.note or ""
    match line.event:
        case "issued" if line.ok:
            what = tr("{person} gave the ok for {to}", person=line.ok.approver, to=to)
            return HistoryLine(time, what, "" if line.action == "post" else f"--action {line.action}", "pass")
        case "issued":
            return HistoryLine(time, tr("It got a green ticket for {to}", to=to), line.green or "", "pass")
        case "refused" if line.note == NEEDS_OK:
            return HistoryLine(time, tr("An ok was asked for {to}", to=to), tone="review")
        case "withdrawn":
            return HistoryLine(time, tr("{person} withdrew the ok for {to}", person=line.by, to=to), tone="review")
        case "sent":
            return HistoryLine(
                time, tr("Sent to {to}", to=to), "" if line.action == "post" else f"--action {line.action}", "pass"
            )
        case "failed":
            return HistoryLine(time, tr("Sending to {to} failed", to=to), note, "blocked")
        case "confirmed":
            return HistoryLine(time, tr("Seen on {to}, whole and once", to=to), line.url or "", "pass")
        case "unconfirmed":
            return HistoryLine(time, tr("Not seen on {to}", to=to), describe_look(line), "review")
        case "duplicate":
            return HistoryLine(time, tr("Seen twice on {to}", to=to), line.url or "", "blocked")
        case "missed":
            return HistoryLine(time, tr("It missed its time for {to}", to=to), tone="blocked")
        case "incident":
            return HistoryLine(time, tr("{person} reported an incident", person=line.by), note, "blocked")
    return None
