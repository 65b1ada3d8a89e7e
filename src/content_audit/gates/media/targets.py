"""What each platform expects of a video and its thumbnail."""

from typing import NamedTuple

from content_audit.core.config.media import Target
from content_audit.gates.base import Job

_ASPECT_TOLERANCE = 0.02


class Expected(NamedTuple):
    aspects: tuple[str, ...] = ()
    min_resolution: int = 0
    max_duration_s: float | None = None
    thumbnail_aspects: tuple[str, ...] = ()


_TARGETS: dict[Target, Expected] = {
    "youtube": Expected(("16:9",), 720, None, ("16:9",)),
    "shorts": Expected(("9:16", "2:3", "3:4", "4:5", "1:1"), 720, 180, ("9:16", "16:9")),
    "vertical": Expected(("9:16",), 720, None, ("9:16",)),
    "any": Expected(),
}


def expected_of(job: Job) -> Expected:
    config = job.config.media
    target = _TARGETS[config.target or ("shorts" if job.profile == "video_corto" else "youtube")]
    return target._replace(
        aspects=target.aspects if config.aspects is None else config.aspects,
        min_resolution=config.min_resolution or target.min_resolution,
        max_duration_s=config.max_duration_s or target.max_duration_s,
    )


def has_aspect(width: int, height: int, aspects: tuple[str, ...]) -> bool:
    """Any shape will do when none is named."""
    ratios = (float(wide) / float(tall) for wide, tall in (aspect.split(":") for aspect in aspects))
    return not aspects or any(abs(width / height / ratio - 1) <= _ASPECT_TOLERANCE for ratio in ratios)
