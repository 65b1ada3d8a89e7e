"""Measures a piece's video, and judges the piece with that measurement."""

from dataclasses import replace
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import GATES, PieceResult
from content_audit.engine.run import Options, examine
from content_audit.engine.workspace import Workspace
from content_audit.gates.base import Progress, no_progress
from content_audit.gates.media import gather, write_record
from content_audit.repo.paths import beside
from content_audit.site.measurement_record import Footage
from content_audit.site.media import Media


class MeasuredPiece(NamedTuple):
    result: PieceResult
    media: Media
    footage: Footage | None
    record: str | None
    """The path of the record, if one was written."""


def measure(
    workspace: Workspace,
    path: str,
    *,
    every_gate: bool,
    record: bool,
    frames: bool = False,
    progress: Progress = no_progress,
) -> MeasuredPiece:
    """With `every_gate`, a transcript is enough: its findings have times too."""
    options = Options(only=GATES if every_gate else ("media",), offline=True, progress=progress)
    read = examine(workspace, [path], replace(options, deferred=GATES))
    job = read.job
    media = job.piece.media
    if media is None or not (media.manifest.video or every_gate):
        raise _nothing_to_measure(path, media)
    source = gather(job, media, read.context)
    if source.missing and not every_gate:
        raise AuditError(tr("nothing was measured"), fix=source.missing, path=media.path)
    recorded = record and write_record(media, job.site.tree, source, frames=frames)
    examined = read.again(options)  # With its new record.
    if error := examined.job.outcomes["media"].error:
        raise error
    result = examined.decide().result.pieces[0]
    return MeasuredPiece(result, media, source.footage, media.manifest.record if recorded else None)


def _nothing_to_measure(path: str, media: Media | None) -> AuditError:
    manifest = media.path if media else beside(path, ".media.yml")
    return AuditError(
        tr("the piece names no video"), fix=tr("Write `video: FILE` in `{manifest}`.", manifest=manifest), path=path
    )
