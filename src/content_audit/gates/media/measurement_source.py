"""Where the facts about a video come from: a decode on this machine, a record, or nowhere."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from content_audit.core import records
from content_audit.core.cache import Cache, content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.gates.base import Job, RunContext
from content_audit.repo.tree import Tree, lfs_oid
from content_audit.site.measurement_record import Footage
from content_audit.site.media import Media, disk_sha256, file_state, real_file

if TYPE_CHECKING:
    from content_audit.gates.media.decode.programs import Video

METHOD = 2
"""Raise it when a decode of the same video would find something else."""

_KIND = "footage"


class MeasurementSource(NamedTuple):
    footage: Footage | None = None
    source: Literal["measured", "recorded"] = "measured"
    missing: str | None = None
    """Why there is no footage, and the remedy."""
    narrowed: str | None = None


def gather(job: Job, media: Media, run_context: RunContext) -> MeasurementSource:
    """A video at hand is always measured: a record only stands in for a decode that cannot be made."""
    path, command = media.manifest.video, f"`content-audit measure {job.piece.path}`"
    if path is None:
        return MeasurementSource()
    if run_context.commit:
        if footage := _cached(media, run_context.cache):
            return MeasurementSource(footage)
        if media.video_sha256:
            why = tr("A commit decodes no video: run {command}.", command=command)
            return _recorded(job, media, path, why)
        return _recorded(job, media, path, _absent(media, path, command))
    with at_hand(media, job.site.tree) as video:
        if video is None:
            return _recorded(job, media, path, _absent(media, path, command))
        if footage := _cached(media, run_context.cache) or _decode(job, media, video, run_context):
            return MeasurementSource(footage)
    why = tr(
        "ffmpeg is not installed, so `{path}` was not measured. Install ffmpeg, or run {command} where it is installed "
        "and commit the record.",
        path=path,
        command=command,
    )
    evidence = _recorded(job, media, path, why)
    return evidence if evidence.footage else evidence._replace(narrowed=tr("ffmpeg is missing"))


@contextmanager
def at_hand(media: Media, tree: Tree) -> Iterator[Video | None]:
    """The video as a file for ffmpeg: the disk's, or a passing copy of the one that git holds."""
    from tempfile import TemporaryDirectory

    from content_audit.gates.media.decode.programs import Video

    path = media.manifest.video
    if not path or not media.video_sha256:
        yield None
    elif file := real_file(path, tree):
        yield Video(path, file)
    elif tree.contains(path) and tree.exists(path) and not lfs_oid(data := tree.read(path)):
        with TemporaryDirectory(prefix="content-audit-") as folder:
            Path(folder, "video").write_bytes(data)
            yield Video(path, Path(folder, "video"))
    else:
        yield None


def _cached(media: Media, cache: Cache) -> Footage | None:
    if media.video_sha256 and (known := cache.get(_KIND, _key(media))):
        with suppress(AuditError):
            return records.build(Footage, known)
    return None


def _key(media: Media) -> str:
    return content_key(str(METHOD), media.video_sha256 or "")


def _decode(job: Job, media: Media, video: Video, run_context: RunContext) -> Footage | None:
    """None without ffmpeg."""
    from content_audit.gates.media.decode.programs import installed

    if not installed():
        return None
    from content_audit.gates.media.decode.footage import measure

    label, before = tr("Measuring {path}", path=video.path), file_state(video.file)
    footage = measure(video, job.config.media.deadline_s, lambda done, total: run_context.progress(label, done, total))
    # The numbers are filed under the hash, so they must be of the very bytes that were hashed.
    if disk_sha256(video.path, video.file, run_context.cache) != media.video_sha256 or file_state(video.file) != before:
        raise AuditError(
            tr("the video changed while it was being measured"),
            fix=tr("Wait for the export to finish, then run this again."),
            path=video.path,
        )
    run_context.cache.put(_KIND, _key(media), records.to_json(footage))
    return footage


def _recorded(job: Job, media: Media, path: str, why_not_measured: str) -> MeasurementSource:
    record, recording = media.manifest.record, media.recording
    if media.recording_problem:
        refusal = f"{media.recording_problem}. "
    elif recording is None:
        refusal = ""
    elif not recording.is_of(path, media.video_sha256):
        refusal = tr("`{record}` is the record of another video. ", record=record)
    elif not job.config.media.trust_records:
        refusal = tr("`media.trust_records` is off, so no record counts. ")
    else:
        return MeasurementSource(recording.footage, "recorded")
    return MeasurementSource(missing=refusal + why_not_measured)


def _absent(media: Media, path: str, command: str) -> str:
    record = media.manifest.record
    if media.video_sha256:
        return tr(
            "`{path}` is only a Git LFS pointer here. Run `git lfs pull`, or run {command} where the video is and "
            "commit `{record}`.",
            path=path,
            command=command,
            record=record,
        )
    return tr(
        "`{path}` is not here. Run {command} where the video is, and commit `{record}`.",
        path=path,
        command=command,
        record=record,
    )
