"""Whether a page has the place that `#anchor` names."""

import re
import unicodedata
from functools import cached_property

from content_audit.formats.document import Document
from content_audit.site.links.names import is_a_slip, name_key

_HEADING = r"(?m)^[ \t>]*(?:[-*] +|\d+\. +)?#{1,6}[ \t]*(\S.*)$|^(\S.*)\n[ \t]*(?:==+|--+)[ \t]*$|<[hH][1-6][^>]*>(.*)"
_UNSEEN = r"\]\([^()]*\)|\]\[[^\]]*\]|\{[#:/ ][^{}]*\}|&\w+;|:\w+:"
_TEMPLATE = r"\{\{.*?\}\}|\{%.*?%\}|<!--.*?-->"
_ADDS_CONTENT = (
    r"(?m)\{%-?\s*(?:include|render|for)|\{\{[<%](?!\s*(?:figure|(?:rel)?ref|/))|^import |^\s*<[A-Z]|"
    r"--8<--|^:::? ?\w+\.|\{\{ ?#include|```\{\w|<!-- ?@include|^=== \""
)
_OF_THE_THEME = (
    r"(?i)_?top|main|content|footer|header|toc|.*comments?|disqus.*|respond|"
    r"fn(?:ref)?[-:]?\w{0,3}|.*footnote.*|L?\d+|[!/:^].*|.*[=&].*"
)
_GIVES_AN_ID = r"""(?:\{[^{}\n]*[#*]|\b(?:id|name|label|anchor|slug)\s*[=:]\s*["'{]*|^\(|\[\^|\[#|<!--[^>\n]* )"""


class Anchors:
    """Generators write a heading's anchor in many ways, so only its letters and digits are compared."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._text = document.source.text

    def has(self, anchor: str) -> bool:
        keys = {name_key(anchor), name_key(re.sub(r"[-_]\d+$", "", anchor))}
        if not keys.isdisjoint(self._headings) or re.fullmatch(_OF_THE_THEME, anchor):
            return True
        written = rf"{_GIVES_AN_ID}\s*\+?{re.escape(anchor.lstrip('+'))}(?![\w-])"
        if re.search(written, self._text, re.IGNORECASE | re.MULTILINE):
            return True
        # Zola spells an emoji out.
        with_emoji = (key for key, text in self._headings.items() if "So" in map(unicodedata.category, text))
        return any(key in name_key(anchor) for key in with_emoji)

    def nearest(self, anchor: str) -> str | None:
        """The heading that it was probably meant for. It must be nearer where some headings are not known."""
        from difflib import get_close_matches

        key = name_key(anchor)
        close = [heading for heading in self._headings if is_a_slip(key, heading)]
        close = close or get_close_matches(key, list(self._headings), 1, 0.75 if self.are_all_known else 0.9)
        return self._headings[close[0]] if close else None

    @cached_property
    def are_all_known(self) -> bool:
        """False for a page that a template or an included file completes."""
        is_templated = any(re.search(_TEMPLATE, heading) for heading in self._written)
        return bool(self._written) and not is_templated and not re.search(_ADDS_CONTENT, self._text)

    @cached_property
    def _written(self) -> list[str]:
        return ["".join(groups) for groups in re.findall(_HEADING, self._text[self.document.body_start :])]

    @cached_property
    def _headings(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for heading in (*self._written, self.document.title):
            shown = re.sub(f"{_TEMPLATE}|{_UNSEEN}", "", heading).strip("# ")
            plain = re.sub(r"</?\w[^<>]*>", "", shown)
            # Some drop a leading number, and some every letter outside ASCII.
            forms = (heading, shown, plain, re.sub(r"^[\W\d_]+", "", plain), plain.encode("ascii", "ignore").decode())
            found |= dict.fromkeys(filter(str.isalnum, map(name_key, forms)), plain.replace("[", "").strip())
        return found
