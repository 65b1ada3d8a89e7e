"""Fills in what the informe and `measure` show of a piece's media."""

from typing import Any

from content_audit.core import records
from content_audit.gates.media.details import MediaDetails
from content_audit.gates.media.images import ImageFacts
from content_audit.gates.media.measurement_source import MeasurementSource
from content_audit.gates.media.timeline import GAP, Timeline
from content_audit.site.media import Media
from content_audit.text.timecode import clock


def details_of(
    media: Media, evidence: MeasurementSource, timeline: Timeline, thumbnail: ImageFacts | None
) -> MediaDetails:
    manifest = media.manifest
    details: MediaDetails = {
        "measurements": {name: number._asdict() for name, number in timeline.numbers.items()},
        "summary": _summary(timeline),
    }
    if evidence.footage:
        details["video"] = _video(media, evidence)
    if evidence.footage or timeline.visuals:
        details["timeline"] = {
            "duration_s": timeline.duration_s,
            "new_visuals": records.to_json(timeline.visuals),
            "gap": records.to_json(timeline.longest),
        }
    if thumbnail:
        facts = {name: value for name, value in thumbnail._asdict().items() if name != "views"}
        details["thumbnail"] = {"path": manifest.thumbnail, **facts}
    if media.transcript:
        details["transcript"] = {"path": manifest.transcript, "cues": len(media.transcript.cues)}
    return details


def _video(media: Media, evidence: MeasurementSource) -> dict[str, Any]:
    path = media.manifest.video or ""
    return {
        "path": path,
        "sha256": media.files[path],
        "source": evidence.source,
        "hash_checked": media.video_sha256 is not None,
        **records.to_json(evidence.footage),
    }


def _summary(timeline: Timeline) -> list[str]:
    gap = timeline.longest
    stretch = f", {clock(gap.start_s)}–{clock(gap.end_s)}" if gap else ""
    return [
        f"{name}: {number.value:g}{stretch if name == GAP else ''} ({number.provenance})"
        for name, number in timeline.numbers.items()
    ]
