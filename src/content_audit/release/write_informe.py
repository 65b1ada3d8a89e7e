"""The only writer of informes: from a run to its statement, its seal and its pages for people."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from content_audit.core.clock import timestamp
from content_audit.core.messages import language
from content_audit.core.records import Json, to_json
from content_audit.core.result import ERROR_RULES, RunResult
from content_audit.engine.run import Run
from content_audit.engine.workspace import Workspace
from content_audit.release.run_folder import ENVELOPE, FAILURE, INFORME, write_outcome
from content_audit.reports import html, markdown
from content_audit.seal.envelope import Statement, json_bytes, sign
from content_audit.seal.informe import INFORME_TYPE, Informe, Shard, pack_compared
from content_audit.seal.keys import Signer
from content_audit.seal.trust import refuse_approver
from content_audit.version import __version__


def deliver(
    run: Run,
    workspace: Workspace,
    out: Path,
    signer: Signer | None,
    *,
    shard: Shard | None = None,
    attachments: Mapping[str, bytes] | None = None,
) -> Path:
    """Returns the path of informe.json, or of failure.json when the run reached no verdict."""
    if run.result.verdict == "error":
        return write_outcome(out, {FAILURE: json_bytes(_failed_run(run.result))})
    if signer:
        refuse_approver(signer, run.policy)
    informe = informe_of(run, signer, shard)
    payload = Statement(INFORME_TYPE, subjects_of(run), to_json(informe)).encode()
    files = dict(attachments or {}) | {
        "informe.md": markdown.render(informe).encode("utf-8", "replace"),
        "informe.html": html.render(informe, run.pieces, run.site).encode("utf-8", "replace"),
    }
    if signer:
        files[ENVELOPE] = sign(payload, signer)
        with suppress(OSError):  # No home to write in, as in some containers: the informe stands by itself.
            workspace.store.add(files[ENVELOPE])
            for _, data in run.site.tree.read_many(piece.path for piece in run.result.pieces if piece.answers):
                workspace.store.add_text(data)
    return write_outcome(out, files | {INFORME: payload})


def informe_of(run: Run, signer: Signer | None, shard: Shard | None = None) -> Informe:
    compared = any(piece.gates["duplicates"].status != "skipped" for piece in run.result.pieces if piece.gates)
    return Informe(
        **{field.name: getattr(run.result, field.name) for field in fields(RunResult)},
        policy=run.policy.digest,
        tool_version=__version__,
        time=timestamp(),
        language=language(),
        signed_by=signer.verifier.keyid if signer else None,
        shard=shard,
        compared=pack_compared(run.site.published) if compared else "",
    )


def subjects_of(run: Run) -> dict[str, str]:
    return run.policy.files | {path: digest for piece in run.result.pieces for path, digest in piece.files.items()}


def _failed_run(result: RunResult) -> Json:
    failed = (piece for piece in result.pieces if piece.verdict == "error")
    first = next(f for piece in failed for f in piece.findings if f.rule in ERROR_RULES)
    return {"cause": f"{first.path}:{first.line}: {first.message}", "fix": first.fix, **to_json(result)}
