"""The words that a browser would show of some HTML, with no script run."""

import re
from html.parser import HTMLParser

EDGE = "\x1f"
"""Marks an inline tag: a word may end there, or go on."""

_UNSEEN = frozenset({"script", "style", "template", "title", "textarea", "select", "iframe", "svg"})
_VOID = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
)
_INLINE = frozenset(
    {"a", "abbr", "b", "del", "em", "i", "ins", "mark", "s", "span", "strong", "sub", "sup", "u", "wbr"}
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


def visible_text(html: str) -> str:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return "".join(reader.parts)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._open: list[tuple[str, bool]] = []

    def _hidden(self) -> bool:
        return bool(self._open) and self._open[-1][1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.parts.append(EDGE if tag in _INLINE else "\n")
        if tag in ("p", "li", "td", "tr") and self._open and self._open[-1][0] == tag:
            self._open.pop()  # Its end tag is optional.
        if tag not in _VOID:
            self._open.append((tag, self._hidden() or self._hides(tag, dict(attrs))))

    def _hides(self, tag: str, attributes: dict[str, str | None]) -> bool:
        if tag in _UNSEEN or "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style") or ""):
            return True
        # A footnote's number is the site's, not the author's.
        is_anchor = tag == "a" and "#" in (attributes.get("href") or "")
        return is_anchor and (
            any(name == "sup" for name, _ in self._open[-1:]) or "footnote" in (attributes.get("class") or "")
        )

    def handle_endtag(self, tag: str) -> None:
        self.parts.append(EDGE if tag in _INLINE else "\n")
        for depth in reversed(range(len(self._open))):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                return

    def handle_data(self, data: str) -> None:
        if not self._hidden():
            self.parts.append(data)

    def unknown_decl(self, data: str) -> None:
        """Browsers show no CDATA section."""
