"""What a reader sees at a URL: a page's visible text, or each entry of a feed."""

import io
import json
import re
import time
import urllib.request
import zlib
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.features.publish.visible_text import visible_text
from content_audit.text.decoding import decode
from content_audit.version import __version__

_DEADLINE_S = 30
_MAX_BYTES = 16 * 2**20
_GONE = (404, 410)
_FEED = re.compile(r"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+<(?:\w+:)?(?:rss|feed|RDF)\b", re.DOTALL)
_META_CHARSET = re.compile(rb"""(?:<meta[^>]+charset|<\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)


def read_url(url: str) -> list[str]:
    """One text for a page, one per entry for a feed, and none when nothing is there."""
    try:
        data, media_type, charset = _fetch(url)
    except HTTPError as error:
        error.close()
        if error.code in _GONE:
            return []
        raise _unreadable(url, f"HTTP {error.code}") from None
    except (OSError, ValueError, HTTPException, zlib.error) as error:
        raise _unreadable(url, str(getattr(error, "reason", error))) from None
    text = _decoded(url, data, charset)
    if _FEED.match(text):
        return _feed_entries(text)
    if "json" in media_type or text.lstrip().startswith('{"'):
        return _json_feed_entries(url, text)
    return [text if media_type in ("text/plain", "text/markdown") else visible_text(text)]


def check_url(url: str) -> None:
    with suppress(ValueError):
        if urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname:
            return
    raise AuditError(
        tr(f"`{url}` is not an http or https URL", f"`{url}` no es una URL http o https"),
        fix=tr("Give the public address of the page or feed.", "Da la dirección pública de la página o del feed."),
    )


def _fetch(url: str) -> tuple[bytes, str, str | None]:
    headers = {"User-Agent": f"content-audit/{__version__}", "Cache-Control": "no-cache", "Accept-Encoding": "gzip"}
    parts = urlsplit(url)
    safe = "%/:=&?~+!$,;'@()*[]"
    target = parts._replace(path=quote(parts.path, safe), query=quote(parts.query, safe), fragment="").geturl()
    with urllib.request.urlopen(urllib.request.Request(target, headers=headers), timeout=_DEADLINE_S) as response:
        data = _read_whole(response)
        if response.headers.get("Content-Encoding", "").lower() == "gzip":
            data = zlib.decompressobj(wbits=31).decompress(data, _MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise ValueError(tr("it is over 16 MiB", "supera los 16 MiB"))
        return data, response.headers.get_content_type(), response.headers.get_content_charset()


def _read_whole(response: HTTPResponse) -> bytes:
    deadline, data = time.monotonic() + _DEADLINE_S, bytearray()
    while len(data) <= _MAX_BYTES and (chunk := response.read1(2**16)):
        data += chunk
        if time.monotonic() > deadline:
            raise TimeoutError(tr("it is too slow", "tarda demasiado"))
    # The missing part might hold a second copy.
    if response.length and len(data) <= _MAX_BYTES:
        raise ConnectionError(tr("the answer was cut short", "la respuesta llegó cortada"))
    return bytes(data)


def _decoded(url: str, data: bytes, charset: str | None) -> str:
    if not charset and (declared := _META_CHARSET.search(data[:2048])):
        charset = declared[1].decode()
    with suppress(LookupError, UnicodeError):
        if charset:
            # As browsers do: pages that say Latin-1 use Windows' quotes and euro sign.
            return data.decode("cp1252" if charset.lower() == "iso-8859-1" else charset).lstrip("\ufeff")
    return decode(url, data).text


def _feed_entries(text: str) -> list[str]:
    import feedparser

    # A stream, because feedparser would open a string that looks like a path or a URL.
    stream = io.BytesIO(text.strip().encode())
    feed = feedparser.parse(
        stream, response_headers={"content-type": "application/xml; charset=utf-8"}, sanitize_html=False
    )
    texts = []
    for entry in feed.entries:
        # One body per entry: its summary and title often repeat the content.
        bodies = [*entry.get("content", ()), entry.get("summary_detail"), entry.get("title_detail")]
        shown = [body.value if body.type == "text/plain" else visible_text(body.value) for body in bodies if body]
        texts.append(max(shown, key=len, default=""))
    return texts


def _json_feed_entries(url: str, text: str) -> list[str]:
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        feed = json.loads(text)
        if "jsonfeed.org" in feed["version"]:
            return [
                visible_text(item.get("content_html", "")) or str(item.get("content_text", ""))
                for item in feed["items"]
            ]
    raise AuditError(
        tr("this is an API's answer, which is not proof", "esto es la respuesta de una API, que no prueba nada"),
        fix=tr("Give the page that readers see, or its feed.", "Da la página que ven los lectores, o su feed."),
        path=url,
    )


def _unreadable(url: str, cause: str) -> AuditError:
    return AuditError(
        tr(f"cannot be read: {cause}", f"no se puede leer: {cause}"),
        fix=tr(
            "Check that it opens with no login, and look again. Do not publish again meanwhile.",
            "Comprueba que se abre sin iniciar sesión, y vuelve a mirar. Mientras tanto, no publiques otra vez.",
        ),
        path=url,
    )
