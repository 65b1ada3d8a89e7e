"""A picture as its viewer sees it: upright, in eight bits, on a white page."""

import io
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

# Pillow hands some formats to other programs, so it opens only these.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_MOST_PIXELS = 60_000_000


class Bitmap(NamedTuple):
    format: str
    width: int
    height: int
    image: "Image"
    """In RGB, with none of the file's metadata. It may be smaller than the file's picture."""


def read_bitmap(data: bytes, least_side: int) -> Bitmap | None:
    """None when it is no picture that can be read. A JPEG is decoded only as large as `least_side` needs."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            kind, (width, height) = (image.format or "").replace("MPO", "JPEG"), image.size
            if width * height > _MOST_PIXELS:
                return None
            image.draft(None, (least_side, least_side))
            upright = ImageOps.exif_transpose(image)
            if (upright.width > upright.height) != (width > height):
                width, height = height, width
            return Bitmap(kind, width, height, _on_white(upright))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _on_white(image: "Image") -> "Image":
    from PIL.Image import new

    if image.mode.startswith("I;16"):  # Converting it would clip every level above 255 to white.
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    page = new("RGB", image.size, "white")
    layer = image.convert("RGBA") if image.has_transparency_data else None
    page.paste(layer or image, mask=layer)
    return page
