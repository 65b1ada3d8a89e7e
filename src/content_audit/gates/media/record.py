"""The record that stands in for a video where it is absent: writing it, and telling when it is out of date."""

import posixpath
from base64 import b64encode
from collections.abc import Iterator

from content_audit.content.media import Media
from content_audit.content.paths import outside_error
from content_audit.content.recording import RECORD_VERSION, Footage, Recording, Still, recording_bytes
from content_audit.content.tree import Tree
from content_audit.errors import AuditError
from content_audit.gates.base import Job
from content_audit.gates.media import rules
from content_audit.gates.media.evidence import METHOD, Evidence
from content_audit.gates.media.timeline import Timed, gaps_between, timeline_of
from content_audit.messages import tr
from content_audit.storage import write_atomically

_STILL_SIDE = 480
_SAME_S = 3


def write_record(media: Media, tree: Tree, evidence: Evidence, *, frames: bool) -> bool:
    """False when the video was not measured here. A record that has frames keeps having them."""
    manifest, stills = media.manifest, None
    if not (evidence.footage and evidence.source == "measured" and manifest.video and media.video_sha256):
        return False
    if frames or (media.recording and media.recording.stills):
        from content_audit.gates.media.exhibits import frames_of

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
            tr(f"cannot be written: {error.strerror}", f"no se puede escribir: {error.strerror}"),
            fix=tr(
                "Check the folder's permissions, or pass `--no-record`.", "Revisa los permisos, o usa `--no-record`."
            ),
            path=manifest.record,
        ) from None
    return True


def check_record(job: Job, media: Media, evidence: Evidence) -> Iterator[Timed]:
    """The video was measured here. Would a machine without it reach the same verdict?"""
    video, recording = media.manifest.video, media.recording
    if not video or not evidence.footage or evidence.source != "measured" or not job.config.media.trust_records:
        return
    if recording is None and media.recording_problem is None:
        if video in job.site.tree.paths():
            return
        problem = tr("does not exist, and git does not hold the video", "no existe, y el vídeo no está en git")
    elif recording is None or not recording.is_of(video, media.video_sha256):
        problem = tr("is not the record of this video", "no es el registro de este vídeo")
    elif recording.method == METHOD and not _agree(recording.footage, evidence.footage):
        problem = tr("does not agree with what was measured here", "no coincide con lo que se midió aquí")
    else:
        return
    where = media.manifest.where("video")
    yield Timed(
        rules.RECORD_OUTDATED.at(
            where, media.files[video], record=media.manifest.record, problem=problem, piece=job.piece.path
        )
    )


def _agree(one: Footage, other: Footage) -> bool:
    return abs(one.duration_s - other.duration_s) <= _SAME_S and abs(_longest(one) - _longest(other)) <= _SAME_S


def _longest(footage: Footage) -> float:
    gaps = gaps_between(footage.picture.new_visuals if footage.picture else (), footage.duration_s)
    return max((gap.length for gap in gaps), default=0)
