"""Pictures in a size and format that every provider takes."""

import base64
import io
import math
from functools import lru_cache
from typing import NamedTuple

from content_audit.core.messages import tr
from content_audit.formats.pictures import read_bitmap
from content_audit.llm.errors import ModelError
from content_audit.llm.prompt import Picture

_LONGEST_SIDE = 1568
_MOST_BYTES = 1_000_000
_PATCH = 28


class EncodedPicture(NamedTuple):
    media_type: str
    base64: str
    tokens: int


@lru_cache(maxsize=64)
def encode(picture: Picture) -> EncodedPicture:
    """Drawn afresh, so the camera's metadata stays behind. Small ones stay sharp, as PNG."""
    if (bitmap := read_bitmap(picture.data, least_side=_LONGEST_SIDE)) is None:
        raise ModelError(
            tr("a picture cannot be read: {caption}", caption=picture.caption), fix=tr("Save it again as PNG or JPEG.")
        )
    flat = bitmap.image
    flat.thumbnail((picture.width or _LONGEST_SIDE, _LONGEST_SIDE))
    for kind in ("jpeg",) if bitmap.format == "JPEG" else ("png", "jpeg"):
        data = io.BytesIO()
        flat.save(data, kind, quality=85)
        if data.tell() <= _MOST_BYTES:
            break
    tokens = math.ceil(flat.width / _PATCH) * math.ceil(flat.height / _PATCH)
    return EncodedPicture(f"image/{kind}", base64.b64encode(data.getvalue()).decode("ascii"), tokens)
