"""The only writer of informes: from a run to its statement, its seal and its pages for people."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import fields
from pathlib import Path

from content_audit.core.clock import timestamp
from content_audit.core.messages import language, tr
from content_audit.core.records import Json, to_json
from content_audit.core.result import ERROR_RULES, RunResult
from content_audit.engine.run import Run
from content_audit.engine.workspace import Workspace
from content_audit.release.acceptance import other_piece
from content_audit.release.run_folder import ENVELOPE, FAILURE, INFORME, write_outcome
from content_audit.repo.git_trees import GitTree
from content_audit.reports import html, markdown
from content_audit.seal.envelope import Statement, json_bytes, sign
from content_audit.seal.informe import INFORME_TYPE, PREDICATE_VERSION, Informe, Shard
from content_audit.seal.keys import Signer
from content_audit.seal.seen import Seen, seen_in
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
    warn: Callable[[str], None] = warnings.warn,
) -> Path:
    """Returns the path of informe.json, or of failure.json when the run reached no verdict."""
    if run.result.verdict == "error":
        return write_outcome(out, {FAILURE: json_bytes(_failed_run(run.result))})
    if signer:
        refuse_approver(signer, run.policy)
    informe = informe_of(run, workspace, signer, shard)
    payload = Statement(INFORME_TYPE, subjects_of(run), to_json(informe)).encode()
    files = dict(attachments or {}) | {
        "informe.md": markdown.render(informe).encode("utf-8", "replace"),
        "informe.html": html.render(informe, run.pieces, run.site).encode("utf-8", "replace"),
    }
    if signer:
        files[ENVELOPE] = sign(payload, signer)
        try:
            workspace.store.add(files[ENVELOPE])
            for _, data in run.site.tree.read_many(piece.path for piece in run.result.pieces if piece.answers):
                workspace.store.add_text(data)
        except OSError as error:  # No home to write in, as in some containers: the informe stands by itself.
            warn(
                tr(
                    "The seal could not be filed on this machine ({cause}), so a release will not find it. "
                    "File it with `verify --all {out}`.",
                    cause=error,
                    out=out,
                )
            )
    return write_outcome(out, files | {INFORME: payload})


def informe_of(run: Run, workspace: Workspace, signer: Signer | None, shard: Shard | None = None) -> Informe:
    return Informe(
        **{field.name: getattr(run.result, field.name) for field in fields(RunResult)},
        policy=run.policy.digest,
        tool_version=__version__,
        time=timestamp(),
        language=language(),
        signed_by=signer.verifier.keyid if signer else None,
        shard=shard,
        version=PREDICATE_VERSION,
        seen=_seen(run, workspace),
    )


def _seen(run: Run, workspace: Workspace) -> Seen:
    """From the base if there is one: a branch's own commits do not outlive a squash."""
    git = workspace.git
    commit = workspace.base_commit or (git.find_commit("HEAD") if git else None)
    pieces = run.result.pieces
    repeated = {other for piece in pieces for finding in piece.findings if (other := other_piece(finding))}
    committed = GitTree(git, workspace.root, commit) if git and commit else None
    return seen_in(run.site, commit, committed, repeated.difference(piece.path for piece in pieces))


def subjects_of(run: Run) -> dict[str, str]:
    return run.policy.files | {path: digest for piece in run.result.pieces for path, digest in piece.files.items()}


def _failed_run(result: RunResult) -> Json:
    failed = (piece for piece in result.pieces if piece.verdict == "error")
    first = next(f for piece in failed for f in piece.findings if f.rule in ERROR_RULES)
    return {"cause": f"{first.path}:{first.line}: {first.message}", "fix": first.fix, **to_json(result)}
