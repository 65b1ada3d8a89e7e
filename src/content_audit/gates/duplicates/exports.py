"""Reads RSS, Atom, JSON Feed, JSON Lines and the JSON that Telegram and yt-dlp write."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.feeds import read_xml_feed
from content_audit.formats.html import prose_text
from content_audit.text.decoding import decode

_LIST_KEYS = ("items", "messages", "entries", "posts", "results")
_TITLE_KEYS = ("title", "titulo", "subject")
_TEXT_KEYS = ("text", "texto", "content_text", "content", "contenido", "body", "content_html", "html", "message")
_SUMMARY_KEYS = ("description", "descripcion", "summary", "caption")
_SPEECH_KEYS = ("transcript", "transcripcion")
_LINK_KEYS = ("url", "link", "webpage_url")


class ExportedPost(NamedTuple):
    id: str
    title: str
    slug: str | None
    tags: tuple[str, ...]
    text: str
    """Plain, one paragraph to a line."""


def read_export(name: str, data: bytes) -> list[ExportedPost]:
    text = decode(name, data).text
    records = list(_feed_records(name, data) if text.lstrip().startswith("<") else _json_records(name, text))
    posts = [post for post in map(_post, records) if post.title or post.text]
    if records and not posts:
        raise _unreadable(name, tr("no entry has a `title` or a `text`"))
    return posts


def _feed_records(name: str, data: bytes) -> Iterator[Mapping[str, Any]]:
    if (entries := read_xml_feed(data)) is None:
        raise _unreadable(name, tr("this is not an RSS or Atom feed"))
    for entry in entries:
        yield {
            "id": entry.link or entry.id,
            "link": entry.link,
            "title": entry.title.value,
            "content": "\n".join(part.value for part in entry.contents),
            "summary": entry.summary.value,
            "tags": list(entry.tags),
        }


def _json_records(name: str, text: str) -> Iterator[Mapping[str, Any]]:
    try:
        values = [(1, json.loads(text))]
    except (ValueError, RecursionError):
        values = [(n, _json_line(name, line, n)) for n, line in enumerate(re.split("[\r\n]", text), 1) if line.strip()]
    for line, value in values:
        if isinstance(value, dict):
            value = next((value[key] for key in _LIST_KEYS if isinstance(value.get(key), list)), [value])
        if not isinstance(value, list) or not all(isinstance(record, dict) for record in value):
            raise _unreadable(name, tr("an entry is not a JSON object"), line)
        yield from value


def _json_line(name: str, line: str, number: int) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise _unreadable(name, tr("this line is not JSON"), number) from None


def _post(record: Mapping[str, Any]) -> ExportedPost:
    def first(*keys: str) -> str:
        return next(filter(None, (_words(record.get(key)) for key in keys)), "")

    link, tags = first(*_LINK_KEYS), record.get("tags") or record.get("etiquetas")
    last_step = re.sub(r"\.html?$", "", re.split("[?#]", link)[0].rstrip("/").rpartition("/")[2])
    return ExportedPost(
        " ".join((first("id") or link).split()),
        " ".join(prose_text(first(*_TITLE_KEYS)).split()),
        first("slug") or unquote(last_step) or None,
        tuple(filter(None, map(_words, tags))) if isinstance(tags, list) else (),
        prose_text(f"{first(*_TEXT_KEYS, *_SUMMARY_KEYS)}\n{first(*_SPEECH_KEYS)}"),
    )


def _words(value: object) -> str:
    """Telegram writes a formatted message as a list of strings and objects; WordPress wraps each field."""
    if isinstance(value, list):
        return "".join(map(_words, value))
    if isinstance(value, dict):
        return _words(value.get("text") or value.get("rendered") or value.get("name"))
    return str(value).encode("utf-8", "replace").decode() if isinstance(value, str | int) else ""


def _unreadable(name: str, cause: str, line: int | None = None) -> AuditError:
    fix = tr("`duplicates.also` takes a folder, an RSS, Atom or JSON feed, or JSON Lines with `title` and `text`.")
    return AuditError(cause, fix=fix, path=name, line=line)
