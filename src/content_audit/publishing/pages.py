"""What a reader sees at a URL: a page's visible text, or each entry of a feed."""

from contextlib import suppress
from urllib.parse import urlsplit

from content_audit.core import http
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.feeds import FeedEntry, read_json_feed, read_xml_feed, starts_as_xml_feed
from content_audit.formats.html import decoded_page, visible_text

_DEADLINE_S = 30
_MOST_MIB = 16
_GONE = (404, 410)


def read_url(url: str) -> list[str]:
    """One text for a page, one per entry for a feed, and none when nothing is there."""
    try:
        response = http.get(url, headers={"Cache-Control": "no-cache"}, timeout_s=_DEADLINE_S, most_mib=_MOST_MIB)
    except http.HttpError as error:
        raise _unreadable(url, str(error)) from None
    if response.status in _GONE:
        return []
    if not response.ok:
        raise _unreadable(url, f"HTTP {response.status}")
    text = decoded_page(url, response.body, response.charset)
    if starts_as_xml_feed(text):
        return list(map(_entry_text, read_xml_feed(text) or ()))
    if "json" in response.media_type or text.lstrip().startswith('{"'):
        return _json_feed_entries(url, text)
    return [text if response.media_type in ("text/plain", "text/markdown") else visible_text(text)]


def check_url(url: str) -> None:
    with suppress(ValueError):
        if urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname:
            return
    raise AuditError(
        tr("`{url}` is not an http or https URL", url=url), fix=tr("Give the public address of the page or feed.")
    )


def _entry_text(entry: FeedEntry) -> str:
    """Only the longest: an entry's summary and title often repeat its content."""
    texts = (*entry.contents, entry.summary, entry.title)
    return max((visible_text(text.value) if text.is_html else text.value for text in texts), key=len)


def _json_feed_entries(url: str, text: str) -> list[str]:
    if (entries := read_json_feed(text)) is not None:
        return list(map(_entry_text, entries))
    raise AuditError(
        tr("this is an API's answer, which is not proof"),
        fix=tr("Give the page that readers see, or its feed."),
        path=url,
    )


def _unreadable(url: str, cause: str) -> AuditError:
    return AuditError(
        tr("cannot be read: {cause}", cause=cause),
        fix=tr("Check that it opens with no login, and look again. Do not publish again meanwhile."),
        path=url,
    )
