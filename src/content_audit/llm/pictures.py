"""Pictures in a size and format that every provider takes."""

import base64
import io
import math
from functools import lru_cache
from typing import NamedTuple

from content_audit.llm.brief import Picture
from content_audit.llm.errors import ModelError
from content_audit.messages import tr

_LONGEST_SIDE = 1568
_MOST_BYTES = 1_000_000
_PATCH = 28


class Encoded(NamedTuple):
    media_type: str
    base64: str
    tokens: int


@lru_cache(maxsize=64)
def encode(picture: Picture) -> Encoded:
    """Drawn afresh, so the camera's metadata stays behind. Small ones stay sharp, as PNG."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(picture.data)) as original:
            lossy = original.format == "JPEG"
            image = ImageOps.exif_transpose(original).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise ModelError(
            tr(f"a picture cannot be read: {picture.caption}", f"no se puede leer una imagen: {picture.caption}"),
            fix=tr("Save it again as PNG or JPEG.", "Guárdala de nuevo como PNG o JPEG."),
        ) from None
    image.thumbnail((picture.width or _LONGEST_SIDE, _LONGEST_SIDE))
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    for kind in ("jpeg",) if lossy else ("png", "jpeg"):
        data = io.BytesIO()
        flat.save(data, kind, quality=85)
        if data.tell() <= _MOST_BYTES:
            break
    tokens = math.ceil(flat.width / _PATCH) * math.ceil(flat.height / _PATCH)
    return Encoded(f"image/{kind}", base64.b64encode(data.getvalue()).decode("ascii"), tokens)
