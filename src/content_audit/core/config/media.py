"""The `[media]` table."""

import re
from typing import Literal

from content_audit.core.frozen import frozen
from content_audit.core.messages import tr

Target = Literal["youtube", "shorts", "vertical", "any"]
Check = Literal[
    "video-aspect",
    "video-resolution",
    "video-too-long",
    "video-damaged",
    "no-picture",
    "no-audio",
    "loudness",
    "true-peak",
    "long-silence",
    "black-picture",
    "frozen-picture",
    "cue-order",
    "cue-overlap",
    "cue-too-fast",
    "transcript-fit",
    "transcript-loop",
    "thumbnail-format",
    "thumbnail-size",
    "thumbnail-aspect",
    "thumbnail-weight",
    "thumbnail-copy",
]


@frozen
class MediaConfig:
    target: Target | None = None
    """Where the video goes. Without it: `shorts` for the profile `video_corto`, and `youtube` for the others."""
    aspects: tuple[str, ...] | None = None
    """The accepted shapes, such as `16:9`, in place of the target's."""
    min_resolution: int | None = None
    """Pixels on the picture's shorter side, in place of the target's."""
    max_duration_s: float | None = None
    """In place of the target's."""
    loudness_lufs: float = -14
    """The integrated loudness to aim for."""
    loudness_tolerance_lu: float = 4
    """How far from that the loudness may be."""
    max_true_peak_dbtp: float = -1
    """The highest peak of the sound."""
    max_silence_s: float = 2.5
    """The longest silence."""
    max_black_s: float = 2
    """The longest black picture."""
    max_frozen_s: float = 3
    """The longest frozen picture."""
    max_reading_speed: float = 25
    """Characters a second in a subtitle."""
    min_thumbnail_width: int = 640
    """In pixels."""
    max_thumbnail_mb: float = 2
    """The thumbnail's largest size."""
    enforce: tuple[Check, ...] = ()
    """Technical checks that block. The others are advice."""
    ignore: tuple[Check, ...] = ()
    """Technical checks that are not made."""
    trust_records: bool = True
    """Whether the record that `measure` writes stands in for a video that is not at hand."""
    deadline_s: float | None = None
    """For measuring one video. Without it: two minutes, plus five times the video's length."""

    def __post_init__(self) -> None:
        for aspect in self.aspects or ():
            if not re.fullmatch(r"[1-9]\d*(\.\d+)?:[1-9]\d*(\.\d+)?", aspect):
                raise ValueError(tr("`{aspect}` is not a shape like 16:9", aspect=aspect))
        for name, value in vars(self).items():
            if isinstance(value, float | int) and not name.endswith(("_lufs", "_dbtp", "_records")) and not value > 0:
                raise ValueError(tr("`{name}` must be more than 0", name=name))
        if both := sorted({*self.enforce} & {*self.ignore}):
            raise ValueError(tr("`{name}` is in both `enforce` and `ignore`", name=both[0]))
