"""Which of a piece's links may lead to its own site. Most pieces have none, and then no more is loaded."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from content_audit.formats.document import GAP, Document, Link
from content_audit.repo.paths import PICTURE_SUFFIXES

if TYPE_CHECKING:
    from content_audit.site.generators import Generator
    from content_audit.site.site import Site

_LOCAL_HOSTS = ("localhost", "127.0.0.1", "0.0.0.0")
_LONGEST_TAG = 400
_FROM_THE_TOP = (
    r"""(?:^|\]\(\s*)(?:(?:\{\{\s*site\.(?:base)?url\s*\}\})+(/[^\s)"']*)"""
    r"""|\{\{\s*["'](/[^"']*)["']\s*\|\s*(?:(?:relative_|absolute_)?url|prepend: *site\.baseurl)\s*\}\}([^\s)"']*))"""
)


def own_links(site: Site, document: Document) -> list[Link]:
    """With the pictures of its front matter, and less the targets that only a template knows."""
    links = [_without_site_prefix(link, document) if GAP in link.target else link for link in document.links]
    links += _pictures_in_front_matter(document)
    if not links:
        return []
    generator = site.generator_of(document.path)
    own = [link for link in links if _may_be_own(link.target.strip(), generator)]
    # In `[a][b](c)`, the link is `b`, which another file may define.
    return [link for link in own if document.source.text[link.start - 1 : link.start + 1] != "]["]


def is_for_a_template(link: Link, document: Document) -> bool:
    """In front matter, a shortcode or a component."""
    before = document.source.text[max(0, link.start - _LONGEST_TAG) : link.start]
    return link.start < document.body_start or bool(re.search(r"(?:\{\{[<%]|\{%|<[A-Z])[^<>{}]*$", before))


def host_of(target: str) -> str | None:
    if not target.startswith(("https:", "http:", "//")):
        return None
    return target.partition("//")[2].partition("/")[0].partition(":")[0].removeprefix("www.").lower()


def is_own_host(host: str, generator: Generator) -> bool:
    # Searching the settings is much quicker than parsing them.
    return host in _LOCAL_HOSTS or bool(host and host in generator.text and host == generator.host)


def _may_be_own(target: str, generator: Generator) -> bool:
    if (host := host_of(target)) is not None and not is_own_host(host, generator):
        return False
    return bool(target) and not any(mark in target for mark in f"{GAP}{{$")


def _without_site_prefix(link: Link, document: Document) -> Link:
    """`{{ site.baseurl }}/a/` and `{{ "/a/" | relative_url }}` both mean `/a/`."""
    found = list(re.finditer(_FROM_THE_TOP, document.source.text[link.start : link.end]))
    if len(found) != 1 or (link.kind == "link" and "![" in found[0].string):
        return link
    return link._replace(target="".join(found[0].groups("")))


def _pictures_in_front_matter(document: Document) -> Iterator[Link]:
    head = document.source.text[: document.body_start]
    for name in dict.fromkeys(_picture_names(document.meta.values)):
        if (start := head.find(name)) >= 0:
            yield Link("image", name, start, start + len(name))


def _picture_names(value: Any) -> Iterator[str]:
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _picture_names(item)
    elif isinstance(value, str) and "." in value and value.lower().endswith(PICTURE_SUFFIXES) and "*" not in value:
        # A sentence may end in a file's name.
        yield from [value] if " " not in value or "/" in value.partition(" ")[0] else []
