"""The public Python API. The names in `__all__` are kept from release to release; every other module is internal."""

from collections.abc import Sequence
from contextlib import nullcontext
from os import PathLike
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import speaking, tr
from content_audit.core.records import to_json
from content_audit.core.result import GATES, Finding, GateName, PieceResult, RunResult
from content_audit.engine import run as pipeline
from content_audit.engine.selection import select
from content_audit.engine.workspace import Workspace
from content_audit.release.run_folder import run_folder, trace_folder
from content_audit.release.verify_informe import verify_informe
from content_audit.release.verify_release import Release
from content_audit.release.write_informe import deliver
from content_audit.seal.envelope import SealRejectedError
from content_audit.seal.keys import choose_signer
from content_audit.seal.trust import trusted_keys

__all__ = [
    "AuditError",
    "Finding",
    "PieceResult",
    "RunResult",
    "SealRejectedError",
    "check",
    "to_json",
    "verify",
    "verify_release",
]

AnyPath = str | PathLike[str]


def check(
    paths: Sequence[AnyPath] = (),
    *,
    folder: AnyPath = ".",
    staged: bool = False,
    base: str | None = None,
    head: str | None = None,
    everything: bool = False,
    only: Sequence[GateName] = GATES,
    offline: bool = False,
    out: AnyPath | None = None,
    key: AnyPath | None = None,
    unsigned: bool = False,
) -> RunResult:
    """What `content-audit -C FOLDER check` does. `paths` start from `folder`.

    A piece that gets no verdict is in the result as `error`. What stops the whole run raises `AuditError`.
    """
    if isinstance(paths, str) or not only or not set(only) <= set(GATES):
        raise ValueError(f"`paths` is a list, and `only` a list of some of {GATES}")
    with speaking("en"), run_folder(Path(out)) if out else nullcontext():
        signer = choose_signer(Path(key) if key else None, unsigned) if out else None
        workspace = Workspace.open(Path(folder), staged=staged, base=base, head=head)
        names = [str(file) if (file := Path(folder, path)).exists() else str(path) for path in paths]
        traces = trace_folder(Path(out)) if out else None
        options = pipeline.Options(only=tuple(only), offline=offline, signer=signer, trace_folder=traces)
        run = pipeline.check(workspace, select(workspace, names, everything=everything), options)
        if out:
            deliver(run, workspace, Path(out), signer)
        return run.result


def verify(
    informe: AnyPath, *, folder: AnyPath = ".", trust: Sequence[AnyPath] = (), seal_only: bool = False
) -> RunResult:
    """What `content-audit verify INFORME` does. Returns what was sealed, or raises `SealRejectedError`."""
    with speaking("en"):
        workspace = Workspace.open(Path(folder))
        trusted = trusted_keys(workspace.policy, [Path(file) for file in trust])
        return verify_informe(Path(informe), workspace, trusted, seal_only=seal_only)


def verify_release(
    *,
    folder: AnyPath = ".",
    base: str | None = None,
    trust: Sequence[AnyPath] = (),
    current_policy: bool = False,
    site: AnyPath | None = None,
) -> list[str]:
    """What `verify --all` does, or `verify --base REF`. Returns the paths released, or raises `SealRejectedError`.

    `site` is the folder of the built site, as in `--site`.
    """
    if site and base is not None:
        raise ValueError("`site` is for the whole site: give no `base`")
    with speaking("en"):
        workspace = Workspace.open(Path(folder))
        release = Release(workspace, [Path(file) for file in trust], current_policy=current_policy)
        standings = release.judge(release.pieces(base))
        reasons = [f"{standing.path}: {standing.reason}" for standing in standings if standing.stops_release]
        if site:
            reasons += [f"{fault.page}: {fault.reason}" for fault in release.built_site(Path(site), standings).faults()]
        if reasons:
            refused = tr("the release is refused: ")
            raise SealRejectedError(refused + "; ".join(reasons), details={"reasons": reasons})
        return [standing.path for standing in standings if standing.seal]
