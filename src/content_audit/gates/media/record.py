"""Writing the record that stands in for a video where it is absent."""

import posixpath
from base64 import b64encode

from content_audit.content.media import Media
from content_audit.content.paths import outside_error
from content_audit.content.recording import RECORD_VERSION, Recording, Still, recording_bytes
from content_audit.content.tree import Tree
from content_audit.errors import AuditError
from content_audit.gates.media.evidence import METHOD, Evidence
from content_audit.gates.media.timeline import timeline_of
from content_audit.messages import tr
from content_audit.storage import write_atomically

_STILL_SIDE = 480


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
