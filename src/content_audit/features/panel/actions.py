"""What the buttons do. Each calls what the command of the same purpose calls, and none of them sends."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.run import Options, check
from content_audit.engine.workspace import Workspace
from content_audit.publishing import incidents, issuing
from content_audit.publishing.agenda import Agenda
from content_audit.publishing.approval import OfferedOk, approver_login
from content_audit.publishing.context import PublishContext
from content_audit.release.approve import approve, approver_key, open_reviews
from content_audit.release.run_folder import new_run_folder
from content_audit.release.tickets import Order
from content_audit.release.write_informe import deliver
from content_audit.seal.keys import existing_local_key
from content_audit.seal.trust import approver_keys
from content_audit.site.piece import Piece


@dataclass(frozen=True)
class Person:
    """Whom the panel acts for, as `serve` was told."""

    by: str | None = None
    key: Path | None = None

    def login(self, context: PublishContext) -> str:
        """Raises `AuditError` when their ok would not count."""
        keys = approver_keys(context.policy)
        login = None if self.key and keys else approver_login(self.by, context)
        return approver_key(context.workspace, self.key)[0] if login is None or login in keys else login

    def name(self, context: PublishContext) -> str:
        """For what anyone may do."""
        try:
            return self.login(context)
        except AuditError:
            return self.by or context.person()


def version_of(piece: Piece, context: PublishContext) -> str:
    """With the policy, which also decides what a page shows: the time zone, for one."""
    return content_key(piece.digest, context.policy.digest)


def piece_on_screen(context: PublishContext, path: str, version: str) -> Piece:
    piece = context.workspace.site.piece(path)
    if version != version_of(piece, context):
        raise AuditError(
            tr("the piece or the configuration changed while you had this page open"),
            fix=tr("This is the new version. Read it, and decide again."),
        )
    return piece


def give_ok(agenda: Agenda, piece: Piece, chosen: Sequence[str], person: Person) -> None:
    context = agenda.context
    with context.log(fetch=False) as log:
        shown = {entry.destination for entry in agenda.of_piece(piece.path, log)}
    if not shown.issuperset(_some(chosen)):
        raise AuditError(tr("that destination is not on this page"))
    key = person.key if approver_keys(context.policy) else None
    ok = OfferedOk("ok", person.by, key, from_panel=True)
    issuing.issue(context, piece, Order(piece.path, piece.digest, tuple(dict.fromkeys(chosen))), ok)


def withdraw_ok(context: PublishContext, piece: Piece, chosen: Sequence[str], person: Person) -> None:
    issuing.withdraw(context, piece.path, _some(chosen), person.name(context))


def clear_reviews(context: PublishContext, piece: Piece, ids: Sequence[str], reason: str, person: Person) -> bool:
    """Whether that also gave the piece a passing seal."""
    workspace = context.workspace
    reviews = open_reviews(workspace, piece, None, _some(ids))
    login, key = approver_key(workspace, person.key)
    login = login if context.policy.config.approvers else person.by or login
    approve(workspace, piece, reviews, login, key, reason.strip() or None)
    return _seal_again(piece, PublishContext(Workspace.open(workspace.root)))


def _seal_again(piece: Piece, context: PublishContext) -> bool:
    """Only where this machine's own seal counts, and a full check needs no model and no network."""
    signer = existing_local_key()
    if signer is None or not context.release.ledger.trusts(signer.verifier):
        return False
    run = check(context.workspace, [piece.path], Options(offline=True, signer=signer))
    if run.result.verdict != "pass" or run.result.narrowing or run.result.pieces[0].digest != piece.digest:
        return False
    deliver(run, context.workspace, new_run_folder(), signer)
    return True


def report_incident(context: PublishContext, piece: Piece, reason: str, person: Person) -> None:
    if not reason.strip():
        raise AuditError(tr("say what went wrong"))
    incidents.report(context, piece.path, reason.strip(), person.name(context))


def _some(chosen: Sequence[str]) -> Sequence[str]:
    if not chosen:
        raise AuditError(tr("nothing was ticked"), fix=tr("Tick at least one box."))
    return chosen
