"""Code, images and HTML, which a document's prose leaves out. Few runs need them, so a second parse finds them."""

from collections.abc import Iterator
from typing import Any

import pyromark

from content_audit.text.source import Source


def markup(source: Source, body_start: int) -> Iterator[tuple[str, Any, tuple[int, int]]]:
    """The name, details and source offsets of each piece of code or HTML and each image in the body."""
    body = source.text[body_start:]
    data = body.encode()
    for event, span in pyromark.events_with_range(body):
        tag: Any = event.get("Start", event) if isinstance(event, dict) else None
        tag = {tag: None} if isinstance(tag, str) else tag
        for name in ("Code", "CodeBlock", "Image", "HtmlBlock", "InlineHtml"):
            if isinstance(tag, dict) and name in tag:
                start = body_start + len(data[: span["start"]].decode())
                yield name, tag[name], (start, start + len(data[span["start"] : span["end"]].decode()))
