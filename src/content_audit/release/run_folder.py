"""The folder of `--out`: it ends with a whole informe, or with failure.json and none."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from content_audit.core.cache import content_key
from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import SCHEMA_VERSION
from content_audit.core.storage import state_folder, write_atomically
from content_audit.repo.disk_trees import RUN_MARKDOWN
from content_audit.seal.envelope import json_bytes

INFORME = "informe.json"
ENVELOPE = "informe.dsse.json"
FAILURE = "failure.json"
REWRITE_DIFF = "rewrite.diff"
_OUTCOMES = (INFORME, ENVELOPE, "informe.html", "informe.md", FAILURE)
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
            write_outcome(out, {FAILURE: json_bytes(failure_of(known))})
        raise


def failure_of(error: AuditError) -> Json:
    return {
        "schema_version": SCHEMA_VERSION,
        "verdict": "error",
        "cause": str(error),
        "fix": error.fix,
        "pieces": [],
        **error.details,
    }


def write_outcome(out: Path, files: Mapping[str, bytes]) -> Path:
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
    rewrite = (*RUN_MARKDOWN, REWRITE_DIFF) if (out / REWRITE_DIFF).exists() else ()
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
            tr("cannot write the informe: {cause}", cause=error.strerror),
            fix=tr("Free some space, or choose another `--out`."),
            path=str(error.filename or out),
        ) from None


def _lock_file(out: Path) -> Path:
    folder = state_folder() / "locks"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:  # No home to write in, as in some containers.
        return out / ".lock"
    return folder / content_key(str(out.resolve()))[:2]
