"""Pictures for the auditor: the thumbnail, and each new visual beside what is said while it shows."""

from base64 import b64decode
from collections.abc import Sequence

from content_audit.core.messages import tr
from content_audit.gates.base import AuditImage
from content_audit.gates.media.measurement_source import at_hand
from content_audit.gates.media.timeline import Timeline
from content_audit.repo.tree import Tree
from content_audit.site.measurement_record import Span
from content_audit.site.media import Media
from content_audit.text.timecode import clock

_MOST_FRAMES = 12
_LONGEST_SIDE = 768
_SETTLED_S = 0.5
_SAID_AROUND_S = 3
_MOST_SAID = 600


def audit_images_of(
    media: Media, tree: Tree, timeline: Timeline, *, thumbnail: bool, trust_records: bool
) -> list[AuditImage]:
    shown = []
    if thumbnail and (path := media.manifest.thumbnail):
        shown.append(AuditImage("thumbnail", tree.read(path), tr("The thumbnail")))
    video, recording = media.manifest.video, media.recording
    if not video:
        return shown
    if recording and not (trust_records and recording.is_of(video, media.video_sha256)):
        recording = None
    # A manifest can name any video on the machine. Its record shows that the writer had that very file.
    frames = frames_of(media, tree, timeline, _LONGEST_SIDE) if tree.contains(video) or recording else []
    if not frames and recording:
        frames = [(kept.time_s, b64decode(kept.jpeg)) for kept in recording.stills or ()]
    return shown + [AuditImage("frame", jpeg, _caption(media, timeline, second), second) for second, jpeg in frames]


def frames_of(media: Media, tree: Tree, timeline: Timeline, longest_side: int) -> list[tuple[float, bytes]]:
    """A JPEG of each new visual with its second. Of many, an even choice. Empty without the video or ffmpeg."""
    from content_audit.gates.media.decode.programs import installed

    with at_hand(media, tree) as video:
        if video is None or timeline.duration_s is None or not installed():
            return []
        from content_audit.gates.media.decode.probe import probe
        from content_audit.gates.media.decode.stills import still

        seconds = [second for second in map(_best_second, _spread(timeline.visuals)) if second < timeline.duration_s]
        if probe(video).picture is None:
            return []
        return [(second, jpeg) for second in seconds if (jpeg := still(video, second, longest_side))]


def _spread(visuals: Sequence[Span]) -> Sequence[Span]:
    if len(visuals) <= _MOST_FRAMES:
        return visuals
    return [visuals[index * (len(visuals) - 1) // (_MOST_FRAMES - 1)] for index in range(_MOST_FRAMES)]


def _best_second(visual: Span) -> float:
    return round(visual.start_s + (visual.length / 2 or _SETTLED_S), 2)


def _caption(media: Media, timeline: Timeline, second: float) -> str:
    caption = tr("New visual at {second}.", second=clock(second))
    if media.transcript is None:
        return caption
    visual = next((span for span in timeline.visuals if span.start_s <= second <= span.end_s), Span(second, second))
    said = media.transcript.said_between(visual.start_s - _SAID_AROUND_S, visual.end_s + _SAID_AROUND_S)[:_MOST_SAID]
    if not said:
        return caption + tr(" Nothing is said.")
    return caption + tr(" What is said: «{said}»", said=said)
