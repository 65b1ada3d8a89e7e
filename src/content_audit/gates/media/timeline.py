"""The numbers that a checklist limits, each with where it came from."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from content_audit.core.messages import Text, tr
from content_audit.core.result import Finding
from content_audit.gates.media.measurement_source import MeasurementSource
from content_audit.site.manifest import Manifest, Mark
from content_audit.site.measurement_record import Span

DURATION = "duracion_s"
GAP = "hueco_visual_max_s"
MARKS: dict[Mark, str] = {"hook": "segundo_del_gancho", "credential": "segundo_de_credencial"}

Origin = Literal["measured", "recorded", "verified"]
_ORIGINS: dict[Origin, Text] = {
    "measured": Text("measured here"),
    "recorded": Text("recorded by `measure`"),
    "verified": Text("verified by a person"),
}


class MeasuredValue(NamedTuple):
    value: float
    source: Origin
    estimate: bool = False

    @property
    def provenance(self) -> str:
        return (tr("estimate, ") if self.estimate else "") + str(_ORIGINS[self.source])


class Timed(NamedTuple):
    """A finding, with the second at which its stretch ends."""

    finding: Finding
    end_s: float | None = None


class Timeline(NamedTuple):
    duration_s: float | None
    visuals: tuple[Span, ...]
    gaps: tuple[Span, ...]
    """Without the duration, the video's tail is not among them."""
    numbers: dict[str, MeasuredValue]

    @property
    def longest(self) -> Span | None:
        return max(self.gaps, key=lambda gap: gap.length, default=None)

    def with_known_gap(self) -> "Timeline":
        """Verified intervals can break the limit on their own, however long the video turns out to be."""
        length = round(self.longest.length if self.longest else 0.0, 2)
        return self._replace(numbers=self.numbers | {GAP: MeasuredValue(length, "verified")})


def timeline_of(manifest: Manifest, evidence: MeasurementSource) -> Timeline:
    footage, numbers = evidence.footage, {}
    duration = footage.duration_s if footage else None
    if manifest.novelty is not None:
        visuals = tuple(Span(*interval) for interval in sorted(manifest.novelty))
    else:
        visuals = footage.picture.new_visuals if footage and footage.picture else ()
    gaps = tuple(gaps_between(visuals, duration))
    if duration is not None:
        longest = round(max((gap.length for gap in gaps), default=0.0), 2)
        numbers[DURATION] = MeasuredValue(round(duration, 2), evidence.source)
        verified = manifest.novelty is not None
        numbers[GAP] = MeasuredValue(longest, "verified" if verified else evidence.source, estimate=not verified)
    numbers |= {MARKS[mark]: MeasuredValue(second, "verified") for mark, second in manifest.marks.items()}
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
