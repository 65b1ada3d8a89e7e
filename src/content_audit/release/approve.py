"""Signing an approval with a person's own key."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from content_audit.core.clock import timestamp
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.core.storage import state_folder, write_atomically
from content_audit.engine.past_seals import ReusableSeals
from content_audit.engine.run import Options, check
from content_audit.engine.verdict import can_be_approved
from content_audit.engine.workspace import Workspace
from content_audit.release.verify_informe import claimed_informe
from content_audit.seal.approvals import Approval, signed_approval
from content_audit.seal.keys import PrivateKey, generate, read_key_file
from content_audit.seal.trust import approver_keys
from content_audit.site.piece import Piece


def approver_key(workspace: Workspace, file: Path | None) -> tuple[str, PrivateKey]:
    """The person's name and key. Once the policy lists approvers, only their keys will do."""
    if file is None:
        file = state_folder() / "approver.key"
        with suppress(AuditError):  # It is there already.
            generate(file.parent, file.stem)
    key = PrivateKey(read_key_file(file), str(file))
    if not workspace.policy.config.approvers:
        return (workspace.git and workspace.git.attempt("config", "user.name")) or key.verifier.keyid[:12], key
    for login, listed in approver_keys(workspace.policy).items():
        if listed.keyid == key.verifier.keyid:
            return login, key
    raise AuditError(
        tr("this key is not one of the approvers'"),
        fix=tr("Pass yours with `--key`, or have its public half listed under `approvers`."),
        path=str(file),
    )


def open_reviews(workspace: Workspace, piece: Piece, informe: Path | None, only: Sequence[str] = ()) -> list[Finding]:
    """Those of the given informe; or those that code finds now, and that a model raised in this version's last seal."""
    if informe:
        results = claimed_informe(informe).pieces
        results = tuple(result for result in results if result.path == piece.path and result.digest in piece.digests)
        if not results:
            stale = tr("it is not about this version of {path}", path=piece.path)
            raise AuditError(stale, path=str(informe))
    else:
        sealed = [past.result for past in ReusableSeals(workspace, None).history(piece.path)]
        last = [result for result in sealed if result.digest in piece.digests][:1]
        results = (*check(workspace, [piece.path], Options(offline=True, seeks_sources=True)).result.pieces, *last)
    findings = {(f.id, f.line): f for result in results for f in result.findings if not only or f.id in only}
    reviews = list(filter(can_be_approved, findings.values()))
    if unknown := ", ".join(sorted(set(only) - {review.id for review in reviews})):
        raise AuditError(tr("no such review: {unknown}", unknown=unknown), path=piece.path)
    if not reviews:
        raise AuditError(
            tr("there is no review to approve"),
            fix=tr("An approval never clears a block or a required gate. For a pull request's reviews, pass `--base`."),
            path=piece.path,
        )
    return reviews


def approve(
    workspace: Workspace, piece: Piece, reviews: Sequence[Finding], login: str, key: PrivateKey, reason: str | None
) -> str:
    """Writes the approval, and returns its path from the root."""
    ids = tuple(sorted({review.id for review in reviews}))
    approval = Approval(login, ids, timestamp(), key.verifier.pem.decode(), reason)
    name, envelope = signed_approval(piece.path, piece.digest, approval, key)
    write_atomically(workspace.root / name, envelope)
    return name
