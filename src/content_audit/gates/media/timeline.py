"""The numbers that a checklist limits, each with where it came from."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from content_audit.content.clock import clock
from content_audit.content.manifest import Manifest, Mark
from content_audit.content.media import Media
from content_audit.content.recording import Span
from content_audit.gates.base import Job
from content_audit.gates.media import rules
from content_audit.gates.media.evidence import Evidence
from content_audit.messages import Text, tr
from content_audit.result import Finding

DURATION = "duracion_s"
GAP = "hueco_visual_max_s"
MARKS: dict[Mark, str] = {"hook": "segundo_del_gancho", "credential": "segundo_de_credencial"}

Origin = Literal["measured", "recorded", "verified"]
_ORIGINS: dict[Origin, Text] = {
    "measured": Text("measured here", "medido aquí"),
    "recorded": Text("recorded by `measure`", "registrado por `measure`"),
    "verified": Text("verified by a person", "verificado por una persona"),
}
_PAST_END_S = 1


class Number(NamedTuple):
    value: float
    source: Origin
    estimate: bool = False

    @property
    def provenance(self) -> str:
        return (tr("estimate, ", "estimación, ") if self.estimate else "") + str(_ORIGINS[self.source])


class Timed(NamedTuple):
    """A finding, with the second at which its stretch ends."""

    finding: Finding
    end_s: float | None = None


class Timeline(NamedTuple):
    duration_s: float | None
    visuals: tuple[Span, ...]
    gaps: tuple[Span, ...]
    """Without the duration, the video's tail is not among them."""
    numbers: dict[str, Number]

    @property
    def longest(self) -> Span | None:
        return max(self.gaps, key=lambda gap: gap.length, default=None)

    def with_known_gap(self) -> "Timeline":
        """Verified intervals can break the limit on their own, however long the video turns out to be."""
        length = round(self.longest.length if self.longest else 0.0, 2)
        return self._replace(numbers=self.numbers | {GAP: Number(length, "verified")})


def timeline_of(manifest: Manifest, evidence: Evidence) -> Timeline:
    footage, numbers = evidence.footage, {}
    duration = footage.duration_s if footage else None
    if manifest.novelty is not None:
        visuals = tuple(Span(*interval) for interval in sorted(manifest.novelty))
    else:
        visuals = footage.picture.new_visuals if footage and footage.picture else ()
    gaps = tuple(gaps_between(visuals, duration))
    if duration is not None:
        longest = round(max((gap.length for gap in gaps), default=0.0), 2)
        numbers[DURATION] = Number(round(duration, 2), evidence.source)
        verified = manifest.novelty is not None
        numbers[GAP] = Number(longest, "verified" if verified else evidence.source, estimate=not verified)
    numbers |= {MARKS[mark]: Number(second, "verified") for mark, second in manifest.marks.items()}
    return Timeline(duration, visuals, gaps, numbers)


def gaps_between(visuals: Iterable[Span], duration_s: float | None) -> Iterator[Span]:
    """From the end of one visual to the start of the next, the head and the tail included."""
    covered = 0.0
    for visual in sorted(visuals, key=lambda span: span.start_s):
        start = visual.start_s if duration_s is None else min(visual.start_s, duration_s)
        if start > covered:
            yield Span(covered, start)
        covered = max(covered, visual.end_s)
    if duration_s is not None and duration_s > covered:
        yield Span(covered, duration_s)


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
    media: Media, gap: Span, number: Number | None, limit: float, severity: Literal["advice", "block"]
) -> Timed:
    manifest = media.manifest
    verified = manifest.novelty is not None
    finding = rules.VISUAL_GAP.at(
        manifest.where("novelty" if verified else "video", time_s=gap.start_s),
        # The same gap in another cut of the video is another fault: it is not inherited.
        f"{media.files.get(manifest.video or '')} {gap.start_s} {gap.end_s}",
        severity=severity,
        fix=tr("Add a new visual in that stretch.", "Añade un visual nuevo en ese tramo.") if verified else None,
        seconds=f"{round(gap.length, 2):g}",
        start=clock(gap.start_s),
        end=clock(gap.end_s),
        limit=f"{limit:g}",
        source=(number or Number(gap.length, "verified")).provenance,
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
