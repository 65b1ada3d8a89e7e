"""Which of a piece's links may lead to its own site. Most pieces have none, and then no more is loaded."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from content_audit.formats.document import GAP, Document, Link
from content_audit.repo.paths import PICTURE_SUFFIXES

if TYPE_CHECKING:
    from content_audit.site.site import Site

LOCAL_HOSTS = ("localhost", "127.0.0.1", "0.0.0.0")


def own_links(site: Site, document: Document) -> list[Link]:
    """With the pictures that its front matter names, and less the targets that a template completes."""

    def may_be_own(target: str) -> bool:
        if not target.startswith(("https:", "http:", "//")):
            return bool(target) and not any(mark in target for mark in f"{GAP}{{$")
        host = target.partition("//")[2].partition("/")[0].partition(":")[0].removeprefix("www.").lower()
        is_own = host in LOCAL_HOSTS or (bool(host) and host == site.generator_of(document.path).host)
        return is_own and may_be_own("/" + target.partition("//")[2])

    return [link for link in (*document.links, *_pictures_in_front_matter(document)) if may_be_own(link.target.strip())]


def _pictures_in_front_matter(document: Document) -> Iterator[Link]:
    head = document.source.text[: document.body_start]
    for name in dict.fromkeys(_picture_names(document.meta.values)):
        if (start := head.find(name)) >= 0:
            yield Link("image", name, start, start + len(name))


def _picture_names(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _picture_names(item)
    elif isinstance(value, str) and value.lower().endswith(PICTURE_SUFFIXES) and "*" not in value:
        # A sentence may end in a file's name.
        yield from [value] if " " not in value or "/" in value.partition(" ")[0] else []
