"""Whether a page has the place that `#anchor` names."""

import re
import unicodedata
from functools import cached_property
from html import unescape

from content_audit.formats.document import Document
from content_audit.site.links.names import is_a_slip, name_key

# A fixed first character is found far faster than `^`, or than one of two.
_HEADING = r"(?m)\n(?:[ \t>]*+(?:[-*] +|\d+\. +)?#{1,6}[ \t]*(\S.*)$|(\S.*+)\n[ \t]*(?:==+|--+)[ \t]*$)"
_HTML_HEADING = r"<[hH][1-6][^>]*>(.*)"
_UNSEEN = r"\]\([^()]*\)|\]\[[^\]]*\]|\{[#:/ ][^{}]*\}|:\w+:"
_TEMPLATE = r"\{\{.*?\}\}|\{%.*?%\}|<!--.*?-->"
_ADDS_CONTENT = (
    r"(?m)\{%-?\s*(?:include|render|for)|\{\{[<%](?!\s*(?:figure|(?:rel)?ref|/))|^import |^\s*<[A-Z]|"
    r"--8<--|^:::? ?\w+\.|\{\{ ?#include|```\{\w|<!-- ?@include|^=== \""
)
_OF_THE_THEME = (
    r"(?i)_?top|main|content|footer|header|toc|.*comments?|disqus.*|respond|"
    r"fn(?:ref)?[-:]?\w{0,3}|.*footnote.*|L?\d+|[!/:^].*|.*[=&].*"
)
_GIVES_AN_ID = r"""(?:\{[^{}\n]*[#*]|\b(?:id|name|label|anchor|slug)\s*[=:]\s*["'{]*|^\(|\[\^|\[#|<!--(?:[^>\n]* )?)"""
_BOLD_LEAD = r"(?m)^[ \t]*[-*] +(?:\{[^{}]*\})?\*\*([^*]+)\*\*"
_SHORTEST_LEAD = 12
_LONGEST_MARK = 80


class Anchors:
    """Generators write a heading's anchor in many ways, so only its letters and digits are compared."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._text = document.source.text
        self._answers: dict[str, bool] = {}

    def has(self, anchor: str) -> bool:
        if anchor not in self._answers:
            self._answers[anchor] = self._has(anchor)
        return self._answers[anchor]

    def _has(self, anchor: str) -> bool:
        keys = {name_key(anchor), name_key(re.sub(r"[-_]\d+$", "", anchor))}
        if keys & self._as_written or anchor in self._ids:
            return True
        if keys & self._headings.keys() or re.fullmatch(_OF_THE_THEME, anchor):
            return True
        name, key, text = anchor.lstrip("+").lower(), name_key(anchor), self._lower
        start = text.find(name)
        while start >= 0:
            end = start + len(name)
            before = text[max(0, start - _LONGEST_MARK) : start].rpartition("\n")[2]
            if not re.match(r"[\w-]", text[end : end + 1]) and re.search(rf"{_GIVES_AN_ID}\s*\+?$", before):
                return True
            start = text.find(name, max(end, start + 1))
        return key in self._terms or any(part in key for part in self._parts)

    def nearest(self, anchor: str) -> str | None:
        """The heading that it was probably meant for. It must be nearer where some headings are not known."""
        from difflib import get_close_matches

        key = name_key(anchor)
        close = [heading for heading in self._headings if is_a_slip(key, heading)]
        close = close or get_close_matches(key, list(self._headings), 1, 0.8 if self.are_all_known else 0.9)
        return self._headings[close[0]] if close else None

    @cached_property
    def are_all_known(self) -> bool:
        """False for a page that a template or an included file completes."""
        is_templated = any(re.search(_TEMPLATE, heading) for heading in self._written)
        return bool(self._written) and not is_templated and not re.search(_ADDS_CONTENT, self._text)

    @cached_property
    def _lower(self) -> str:
        return self._text.lower()

    @cached_property
    def _ids(self) -> set[str]:
        """Those written in the commonest ways, which spares a search for each."""
        of_headings = re.findall(r"\{(?:#|/\*)([\w-]+)(?:\*/)?\}", self._text)
        return {*re.findall(r'="(?:(?<= id=")|(?<= name="))([^"]+)"', self._text), *of_headings}

    @cached_property
    def _terms(self) -> set[str]:
        """Of definition lists, to which Hugo can give ids."""
        return set(map(name_key, re.findall(r"(?m)^(\S.*)\n+: ", self._text)))

    @cached_property
    def _parts(self) -> list[str]:
        """What an anchor may hold among other words: Zola spells an emoji out, and a plugin may link a bold lead."""
        with_emoji = (key for key, text in self._headings.items() if "So" in map(unicodedata.category, text))
        leads = (name_key(re.sub(f"{_TEMPLATE}|{_UNSEEN}", "", lead)) for lead in re.findall(_BOLD_LEAD, self._text))
        return [*with_emoji, *(lead for lead in leads if len(lead) >= _SHORTEST_LEAD)]

    @cached_property
    def _written(self) -> list[str]:
        body = "\n" + self._text[self.document.body_start :]
        return [*map("".join, re.findall(_HEADING, body)), *re.findall(_HTML_HEADING, body)]

    @cached_property
    def _as_written(self) -> set[str]:
        """The keys of `_headings` that most anchors have, at a tenth of the cost."""
        return set(filter(str.isalnum, map(name_key, self._written)))

    @cached_property
    def _headings(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for heading in (*self._written, self.document.title):
            shown = re.sub(f"{_TEMPLATE}|{_UNSEEN}", "", unescape(heading)).strip("# ")
            plain = re.sub(r"</?\w[^<>]*>", "", shown)
            # Some drop a leading number, and some every letter outside ASCII.
            forms = (
                heading,
                shown,
                plain,
                plain.replace("&", "amp"),
                plain.replace("&", "and"),
                re.sub(r"^[\W\d_]+", "", plain),
                plain.encode("ascii", "ignore").decode(),
            )
            found |= dict.fromkeys(filter(str.isalnum, map(name_key, forms)), plain.replace("[", "").strip())
        return found
