"""Records an existing archive as adopted, with a trusted key. Adopted is not the same as audited."""

from collections.abc import Sequence

from content_audit.core.messages import tr
from content_audit.core.records import to_json
from content_audit.core.result import GATES, SCHEMA_VERSION, GateReport, PieceResult, RunResult
from content_audit.engine.run import Run
from content_audit.engine.workspace import Workspace
from content_audit.release.write_informe import informe_of, subjects_of
from content_audit.seal.envelope import Statement, sign
from content_audit.seal.informe import ADOPTION_TYPE
from content_audit.seal.keys import Signer
from content_audit.seal.trust import refuse_approver
from content_audit.site.piece import Piece


def adopt(workspace: Workspace, pieces: Sequence[Piece], signer: Signer, reason: str | None = None) -> bytes:
    """Files the adoption on this machine and returns its envelope."""
    refuse_approver(signer, workspace.policy)
    gates = dict.fromkeys(map(str, GATES), GateReport("skipped", tr("adopted, not audited")))
    results = tuple(
        PieceResult(piece.path, "pass", gates, (), piece.digest, dict(piece.files), piece.content_id)
        for piece in pieces
    )
    run = Run(RunResult(SCHEMA_VERSION, "pass", results, notices=(reason,) if reason else ()), workspace.site, {})
    predicate = to_json(informe_of(run, workspace, signer))
    envelope = sign(Statement(ADOPTION_TYPE, subjects_of(run), predicate).encode(), signer)
    workspace.store.add(envelope)
    return envelope
