"""What a thumbnail is, and whether two are near copies."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from content_audit.formats.pictures import read_bitmap

if TYPE_CHECKING:
    from PIL.Image import Image

_GREY = (320, 192)
_GRID = (40, 24)
_TRIMS = (0, 0.02, 0.04)
"""Each view loses this share of every side, so that a slight crop still matches."""
_SPREAD = 40
_DIFFERENT = 24
_MOST_DIFFERENT = 0.03
_FLAT = 2


class ImageFacts(NamedTuple):
    format: str
    width: int
    height: int
    bytes: int
    views: Sequence[str]
    """Small grey copies in Base64, with brightness and contrast evened out. A flat picture has none."""


def examine(data: bytes) -> ImageFacts | None:
    """None when it is no picture that can be read."""
    from PIL.Image import Resampling

    if (bitmap := read_bitmap(data, least_side=_GREY[0])) is None:
        return None
    grey = bitmap.image.convert("L").resize(_GREY, Resampling.BOX)
    views = [view for trim in _TRIMS if (view := _view(grey, trim))]
    return ImageFacts(bitmap.format, bitmap.width, bitmap.height, len(data), views)


def _view(grey: "Image", trim: float) -> str | None:
    from PIL import Image, ImageStat

    x, y = grey.width * trim, grey.height * trim
    small = grey.resize(_GRID, Image.Resampling.BILINEAR, (x, y, grey.width - x, grey.height - y))
    stats = ImageStat.Stat(small)
    mean, deviation = stats.mean[0], stats.stddev[0]
    if deviation < _FLAT:
        return None
    levels = (128 + round((level - mean) * _SPREAD / deviation) for level in small.tobytes())
    return b64encode(bytes(min(255, max(0, level)) for level in levels)).decode()


def near_copy(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """The same picture resized, compressed, brightened or slightly cropped. A new headline makes another picture."""
    if not ours or not theirs:
        return False
    pairs = [(ours[0], view) for view in theirs] + [(view, theirs[0]) for view in ours[1:]]
    return any(_alike(b64decode(one), b64decode(other)) for one, other in pairs)


def _alike(one: bytes, other: bytes) -> bool:
    allowed = _MOST_DIFFERENT * len(one)
    for ours, theirs in zip(one, other, strict=False):
        if abs(ours - theirs) > _DIFFERENT and (allowed := allowed - 1) < 0:
            return False
    return True
