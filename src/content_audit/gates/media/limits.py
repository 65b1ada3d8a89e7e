"""The timeline, held against the checklist's limits and against the video's own length."""

from collections.abc import Iterator
from typing import Literal

from content_audit.core.messages import tr
from content_audit.gates.base import Job
from content_audit.gates.media import rules
from content_audit.gates.media.timeline import GAP, MARKS, MeasuredValue, Timed, Timeline
from content_audit.site.manifest import Manifest
from content_audit.site.measurement_record import Span
from content_audit.site.media import Media
from content_audit.text.timecode import clock

_PAST_END_S = 1


def over_limit(job: Job, media: Media, timeline: Timeline) -> dict[str, list[Timed]]:
    """By the measurement's name. A waived point goes to a person, through the audit gate's review."""
    required, found = job.checklist.profile(job.profile).points, {}
    marks = {name: mark for mark, name in MARKS.items()}
    for limit in job.checklist.measurements.values():
        if limit.point not in required:
            continue
        severity: Literal["advice", "block"] = "advice" if limit.point in job.piece.meta.audit.waive else "block"
        number = timeline.numbers.get(limit.name)
        if limit.name == GAP and limit.max is not None:
            long = (gap for gap in timeline.gaps if round(gap.length, 2) > limit.max)
            found[GAP] = [_long_gap(media, gap, number, limit.max, severity) for gap in long]
        elif number and not limit.allows(number.value):
            mark = marks.get(limit.name)
            where = media.manifest.where("marks", mark, time_s=number.value) if mark else media.manifest.where("video")
            finding = rules.MEASUREMENT_LIMIT.at(
                where,
                f"{limit.name} {number.value}",
                severity=severity,
                name=limit.name,
                value=f"{number.value:g}",
                source=number.provenance,
                limit=limit.limit,
                point=limit.point,
            )
            found[limit.name] = [Timed(finding)]
    return {name: findings for name, findings in found.items() if findings}


def _long_gap(
    media: Media, gap: Span, number: MeasuredValue | None, limit: float, severity: Literal["advice", "block"]
) -> Timed:
    manifest = media.manifest
    verified = manifest.novelty is not None
    finding = rules.VISUAL_GAP.at(
        manifest.where("novelty" if verified else "video", time_s=gap.start_s),
        # The same gap in another cut of the video is another fault: it is not inherited.
        f"{media.files.get(manifest.video or '')} {gap.start_s} {gap.end_s}",
        severity=severity,
        fix=tr("Add a new visual in that stretch.") if verified else None,
        seconds=f"{round(gap.length, 2):g}",
        start=clock(gap.start_s),
        end=clock(gap.end_s),
        limit=f"{limit:g}",
        source=(number or MeasuredValue(gap.length, "verified")).provenance,
    )
    return Timed(finding, gap.end_s)


def past_the_end(manifest: Manifest, duration_s: float | None) -> Iterator[Timed]:
    """Times that the video does not reach were verified on another cut."""
    if duration_s is None:
        return
    times: list[tuple[tuple[str, str | int], float]] = [(("marks", mark), at) for mark, at in manifest.marks.items()]
    times += [(("novelty", index), end) for index, (_, end) in enumerate(manifest.novelty or ())]
    for keys, second in times:
        if second > duration_s + _PAST_END_S:
            where, key = manifest.where(*keys), f"{second} {duration_s}"
            yield Timed(rules.TIME_PAST_END.at(where, key, time=clock(second), duration=clock(duration_s)))
