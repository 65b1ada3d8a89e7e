"""Verifies that an informe is signed and that its files passed. Uses no network and no model."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import PieceResult
from content_audit.engine.workspace import Workspace
from content_audit.release.coverage import Coverage
from content_audit.release.run_folder import INFORME
from content_audit.seal.envelope import SealRejectedError, Statement, open_envelope
from content_audit.seal.informe import INFORME_TYPE, Informe
from content_audit.seal.keys import Verifier
from content_audit.seal.ledger import Ledger
from content_audit.site.site import Site

_ENVELOPE_ENDING = ".dsse.json"


def verify_informe(
    file: Path, workspace: Workspace, trusted: Sequence[Verifier], *, seal_only: bool = False
) -> Informe:
    """Raises `SealRejectedError` with every condition that fails.

    `seal_only` proves that the informe is genuine and about these bytes, and nothing about what it says.
    """
    informe = open_informe(file, trusted)
    site, coverage = workspace.site, Coverage(workspace)
    reasons = [reason for piece in informe.pieces if (reason := _difference(piece, informe, site, coverage))]
    if not seal_only:
        reasons += _shortcomings(informe, site)
    if reasons:
        raise SealRejectedError("; ".join(reasons), path=str(file), details={"reasons": reasons})
    return informe


def open_informe(file: Path, trusted: Sequence[Verifier]) -> Informe:
    """`file` is informe.json, its envelope or their folder."""
    readable, envelope = informe_files(file)
    with _about(file):
        if file.is_file() and file not in (readable, envelope):
            raise SealRejectedError(tr("the seal covers {name}, not this file", name=readable.name))
        if not envelope.is_file():
            unsigned = tr("it is unsigned: there is no envelope beside it")
            raise SealRejectedError(unsigned if readable.is_file() else tr("there is no informe"))
        opened = open_envelope(envelope.read_bytes(), trusted, INFORME_TYPE)
        if (file != envelope or readable.exists()) and not (
            readable.is_file() and readable.read_bytes() == opened.payload
        ):
            raise SealRejectedError(tr("{name} is not the bytes that were signed", name=readable.name))
        return Informe.of(opened.statement)


def claimed_informe(file: Path) -> Informe:
    """What it says, with no look at its signature."""
    with _about(file):
        return Informe.of(Statement.decode(_read(informe_files(file)[0])))


def admit_informe(file: Path, ledger: Ledger) -> None:
    with _about(file):
        ledger.admit(_read(informe_files(file)[1]))


def informe_files(file: Path) -> tuple[Path, Path]:
    """The readable informe and its envelope, given either one or their folder."""
    file = file / INFORME if file.is_dir() else file
    stem = file.name.removesuffix(_ENVELOPE_ENDING) if file.name.endswith(_ENVELOPE_ENDING) else file.stem
    return file.with_name(f"{stem}.json"), file.with_name(stem + _ENVELOPE_ENDING)


def _read(file: Path) -> bytes:
    if not file.is_file():
        raise AuditError(
            tr("there is no such informe"),
            fix=tr("Name the `--out` folder of a signed run. One that reached no verdict leaves only failure.json."),
            path=str(file),
        )
    return file.read_bytes()


@contextmanager
def _about(file: Path) -> Iterator[None]:
    try:
        yield
    except SealRejectedError as error:
        raise SealRejectedError(error.cause, fix=error.fix, path=str(file)) from None


def _difference(sealed: PieceResult, informe: Informe, site: Site, coverage: Coverage) -> str | None:
    try:
        changed = coverage.changed_files(site.piece(sealed.path), sealed, informe)
    except AuditError as error:
        return str(error)
    return tr("changed since the seal: {changed}", changed=", ".join(changed)) if changed else None


def _shortcomings(informe: Informe, site: Site) -> Iterator[str]:
    if informe.policy != site.policy.digest:
        yield tr("the policy is not the one that it was judged by")
    for way in informe.narrowing:
        yield tr("the run was narrowed: {way}", way=way)
    if shard := informe.shard:
        part = f"{shard.index}/{shard.total}"
        yield tr("it is only part {part} of a run", part=part)
    if informe.verdict != "pass":
        yield tr("the verdict is `{verdict}`", verdict=informe.verdict)
