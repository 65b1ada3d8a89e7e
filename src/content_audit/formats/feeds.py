"""Reads the entries of an RSS, Atom or JSON feed."""

import io
import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

_XML_FEED = re.compile(r"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+<(?:\w+:)?(?:rss|feed|RDF)\b", re.DOTALL)


class FeedText(NamedTuple):
    value: str = ""
    is_html: bool = False


class FeedEntry(NamedTuple):
    contents: tuple[FeedText, ...]
    summary: FeedText = FeedText()
    title: FeedText = FeedText()
    id: str | None = None
    link: str | None = None
    tags: tuple[str, ...] = ()


def starts_as_xml_feed(text: str) -> bool:
    return bool(_XML_FEED.match(text))


def read_xml_feed(source: bytes | str) -> list[FeedEntry] | None:
    """None when it is not RSS or Atom. Bytes are decoded as the feed itself declares."""
    import feedparser

    headers = {}
    if isinstance(source, str):
        source, headers = source.strip().encode(), {"content-type": "application/xml; charset=utf-8"}
    # A stream, because feedparser would take bare text for a file name or a URL to fetch.
    stream = io.BytesIO(source)
    feed = feedparser.parse(stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False)
    if not feed.get("version") or (feed.bozo and not feed.entries):
        return None
    return [
        FeedEntry(
            tuple(map(_text, entry.get("content", ()))),
            _text(entry.get("summary_detail")),
            _text(entry.get("title_detail")),
            entry.get("id"),
            entry.get("link"),
            tuple(tag.term for tag in entry.get("tags", ())),
        )
        for entry in feed.entries
    ]


def read_json_feed(text: str) -> list[FeedEntry] | None:
    """None unless it says that it is a JSON Feed. Only each entry's content is read."""
    try:
        feed = json.loads(text)
        if "jsonfeed.org" not in feed["version"]:
            return None
        return [FeedEntry((_json_content(item),)) for item in feed["items"]]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


def _text(detail: Mapping[str, Any] | None) -> FeedText:
    return FeedText(detail["value"], detail["type"] != "text/plain") if detail else FeedText()


def _json_content(item: Mapping[str, Any]) -> FeedText:
    if html := item.get("content_html"):
        return FeedText(str(html), is_html=True)
    return FeedText(str(item.get("content_text", "")))
