"""What the two Claude providers share: the content of a turn, and how tokens are counted."""

from content_audit.core.records import Json
from content_audit.llm.providers.base import Request, Usage, count


def content_blocks(request: Request, *, cache_mark: Json) -> list[Json]:
    """Pictures, the piece, and only then what changes between iterations, so that the rest stays cached."""
    blocks: list[Json] = []
    for caption, picture in request.captioned():
        source = {"type": "base64", "media_type": picture.media_type, "data": picture.base64}
        blocks += [{"type": "text", "text": caption}, {"type": "image", "source": source}]
    blocks.append({"type": "text", "text": request.brief.material, **cache_mark})
    if request.feedback:
        blocks.append({"type": "text", "text": request.feedback})
    return blocks


def usage_of(usage: object) -> Usage:
    return Usage(
        input=count(usage, "input_tokens"),
        output=count(usage, "output_tokens"),
        cache_write=count(usage, "cache_creation_input_tokens"),
        cache_read=count(usage, "cache_read_input_tokens"),
    )
