"""The only writer of informes: a run folder ends with a whole informe, or with failure.json and none."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields
from pathlib import Path

from content_audit.cache import content_key
from content_audit.content.disk_trees import RUN_MARKDOWN
from content_audit.errors import AuditError
from content_audit.messages import language, tr
from content_audit.pipeline.run import Run
from content_audit.pipeline.workspace import Workspace
from content_audit.records import Json, to_json
from content_audit.reports import html, markdown
from content_audit.result import ERROR_RULES, SCHEMA_VERSION, RunResult
from content_audit.seal.envelope import Statement, json_bytes, sign
from content_audit.seal.informe import INFORME_TYPE, Informe, Shard, pack_compared
from content_audit.seal.keys import Signer
from content_audit.seal.trust import refuse_approver
from content_audit.storage import state_folder, write_atomically
from content_audit.version import __version__
from content_audit.wall_clock import now, timestamp

INFORME = "informe.json"
ENVELOPE = "informe.dsse.json"
FAILURE = "failure.json"
_OUTCOMES = (INFORME, ENVELOPE, "informe.html", "informe.md", FAILURE)
_REWRITE_DIFF = "rewrite.diff"
_TRACES = ("trace.jsonl", "iter-*.json")


def new_run_folder() -> Path:
    return state_folder() / "runs" / f"{now():%Y%m%dT%H%M%S}-{os.urandom(3).hex()}"


def trace_folder(out: Path) -> Path:
    return out / "traces"


@contextmanager
def run_folder(out: Path) -> Iterator[None]:
    """Clears it first, so that not even a killed run leaves an earlier informe, and records whatever goes wrong."""
    with _alone_in(out):
        _remove_outcomes(out)
        for stale in [file for pattern in _TRACES for file in trace_folder(out).rglob(pattern)]:
            stale.unlink()
    try:
        yield
    except BaseException as error:
        known = error if isinstance(error, AuditError) else AuditError(f"{type(error).__name__}: {error}")
        with suppress(AuditError):
            _write(out, {FAILURE: json_bytes(failure_of(known))})
        raise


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
        return _write(out, {FAILURE: json_bytes(_failed_run(run.result))})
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
    return _write(out, files | {INFORME: payload})


def failure_of(error: AuditError) -> Json:
    return {
        "schema_version": SCHEMA_VERSION,
        "verdict": "error",
        "cause": str(error),
        "fix": error.fix,
        "pieces": [],
        **error.details,
    }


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


def _write(out: Path, files: Mapping[str, bytes]) -> Path:
    """The last file is the one that scripts look for, so it appears only when the others are whole."""
    with _alone_in(out):
        _remove_outcomes(out)
        try:
            for name, data in files.items():
                write_atomically(out / name, data)
        except BaseException:
            for name in files:
                (out / name).unlink(missing_ok=True)
            raise
    return out / list(files)[-1]


def _remove_outcomes(out: Path) -> None:
    """A rewrite.md with no diff beside it is not ours: it may be somebody's piece."""
    rewrite = (*RUN_MARKDOWN, _REWRITE_DIFF) if (out / _REWRITE_DIFF).exists() else ()
    for name in (*_OUTCOMES, *rewrite):
        (out / name).unlink(missing_ok=True)


@contextmanager
def _alone_in(out: Path) -> Iterator[None]:
    """Two runs with one `--out` must not leave the halves of two informes."""
    from filelock import FileLock

    try:
        out.mkdir(parents=True, exist_ok=True)
        with FileLock(_lock_file(out)):
            yield
    except OSError as error:
        raise AuditError(
            tr(f"cannot write the informe: {error.strerror}", f"no se puede escribir el informe: {error.strerror}"),
            fix=tr("Free some space, or choose another `--out`.", "Libera espacio, o elige otro `--out`."),
            path=str(error.filename or out),
        ) from None


def _lock_file(out: Path) -> Path:
    folder = state_folder() / "locks"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:  # No home to write in, as in some containers.
        return out / ".lock"
    return folder / content_key(str(out.resolve()))[:2]
