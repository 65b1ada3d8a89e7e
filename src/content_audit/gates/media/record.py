"""The record that stands in for a video where it is absent: writing it, and telling when it is out of date."""

import posixpath
from base64 import b64encode
from collections.abc import Iterator

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import write_atomically
from content_audit.gates.base import Job
from content_audit.gates.media import rules
from content_audit.gates.media.measurement_source import METHOD, MeasurementSource
from content_audit.gates.media.timeline import Timed, gaps_between, timeline_of
from content_audit.repo.paths import outside_error
from content_audit.repo.tree import Tree
from content_audit.site.measurement_record import RECORD_VERSION, Footage, Recording, Still, recording_bytes
from content_audit.site.media import Media

_STILL_SIDE = 480
_SAME_S = 3


def write_record(media: Media, tree: Tree, evidence: MeasurementSource, *, frames: bool) -> bool:
    """False when the video was not measured here. A record that has frames keeps having them."""
    manifest, stills = media.manifest, None
    if not (evidence.footage and evidence.source == "measured" and manifest.video and media.video_sha256):
        return False
    if frames or (media.recording and media.recording.stills):
        from content_audit.gates.media.auditor_images import frames_of

        shots = frames_of(media, tree, timeline_of(manifest, evidence), _STILL_SIDE)
        stills = tuple(Still(second, b64encode(jpeg).decode()) for second, jpeg in shots)
    name = posixpath.basename(manifest.video)
    recording = Recording(RECORD_VERSION, name, media.video_sha256, METHOD, evidence.footage, stills)
    if recording == media.recording:
        return True
    if not tree.contains(manifest.record):
        raise outside_error(manifest.record, manifest.path)
    try:
        write_atomically(tree.root / manifest.record, recording_bytes(recording))
    except OSError as error:
        raise AuditError(
            tr("cannot be written: {cause}", cause=error.strerror),
            fix=tr("Check the folder's permissions, or pass `--no-record`."),
            path=manifest.record,
        ) from None
    return True


def check_record(job: Job, media: Media, evidence: MeasurementSource, *, commit: bool) -> Iterator[Timed]:
    """The video is on this machine. Would one without it reach the same verdict?"""
    video, recording = media.manifest.video, media.recording
    measured = evidence.footage if evidence.source == "measured" else None
    if not video or not media.video_sha256 or not (measured or commit) or not job.config.media.trust_records:
        return
    in_git, misleads = video in job.site.tree.paths(), False
    if recording is None and media.recording_problem is None:
        if in_git:
            return
        problem = tr("does not exist, and git does not hold the video")
    elif recording is None or not recording.is_of(video, media.video_sha256):
        problem = tr("is not the record of this video")
        # CI would have only the name to go by, so this commit is the last that can tell the two cuts apart.
        if misleads := commit and not in_git and recording is not None and recording.is_of(video, None):
            problem += tr(", and CI would believe it")
    elif measured and not _agree(recording.footage, measured):
        problem = tr("does not agree with what was measured here")
    else:
        return
    finding = rules.RECORD_OUTDATED.at(
        media.manifest.where("video"),
        media.files[video],
        severity="block" if misleads else None,
        record=media.manifest.record,
        problem=problem,
        piece=job.piece.path,
    )
    yield Timed(finding)


def _agree(one: Footage, other: Footage) -> bool:
    return abs(one.duration_s - other.duration_s) <= _SAME_S and abs(_longest(one) - _longest(other)) <= _SAME_S


def _longest(footage: Footage) -> float:
    gaps = gaps_between(footage.picture.new_visuals if footage.picture else (), footage.duration_s)
    return max((gap.length for gap in gaps), default=0)
