"""What a thumbnail is, and whether two are near copies."""

import io
from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

# Pillow hands some formats to other programs, so it opens only these.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_MOST_PIXELS = 60_000_000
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
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > _MOST_PIXELS:
                return None
            kind, (width, height) = (image.format or "").replace("MPO", "JPEG"), image.size
            image.draft("L", (320, 320))
            upright = ImageOps.exif_transpose(image)
            if (upright.width > upright.height) != (width > height):
                width, height = height, width
            grey = _flattened(upright).resize((320, 192), Image.Resampling.BOX)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    return ImageFacts(kind, width, height, len(data), [view for trim in _TRIMS if (view := _view(grey, trim))])


def _flattened(image: "Image") -> "Image":
    from PIL.Image import new

    if not image.has_transparency_data:
        return image.convert("L")
    page, layer = new("L", image.size, "white"), image.convert("LA")
    page.paste(layer, mask=layer)
    return page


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
