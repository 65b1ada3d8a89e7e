"""What X turns into a link, following the rules that twitter-text documents: bare domains count too."""

import re
from functools import cache
from typing import Any

_LATIN = "a-z0-9\xc0-\xd6\xd8-\xf6\xf8-\u024f\u0300-\u036f\u1e00-\u1eff"
_PATH_CHARACTER = rf"[{_LATIN}\u0400-\u052f!*';:=+,.$/%#\[\]\u2013_~@|&-]"
_PARENTHESES = rf"\((?:{_PATH_CHARACTER}++|\({_PATH_CHARACTER}++\))++\)"
_PATH = rf"/(?:(?:{_PATH_CHARACTER}|{_PARENTHESES})*(?:[{_LATIN}\u0400-\u052f=_#/+-]|{_PARENTHESES}))?"
_QUERY = r"\?[a-z0-9!?*'@();:&=+$/%#\[\]_.,~|-]*[a-z0-9_&=#/-]"
_TAIL = re.compile(rf"(?::\d+)?(?:{_PATH})?(?:{_QUERY})?", re.IGNORECASE)
_SHORT_LINK = re.compile(rf"https?://t\.co/([a-z0-9]+)(?:{_QUERY})?", re.IGNORECASE)
_ANY_LABEL = r"(?:[^\s!-,./:-@\[-^{-~\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff])++"
_HOST = re.compile(
    rf"(?<![a-z0-9@＠$#＃])(?:https?://({_ANY_LABEL}(?:\.{_ANY_LABEL})++)"
    rf"|(?<![{_LATIN}_./-])((?:[{_LATIN}-]++\.)++(?:[a-z0-9-]++|[^\W\d_]++)))",
    re.IGNORECASE,
)
_MAX_LABEL = 63
_MAX_CJK_DOMAIN = 6
_MAX_URL = 4096
_MAX_SHORT_NAME = 40


def x_urls(text: str) -> list[tuple[int, int]]:
    spans, position = [], 0
    while found := _HOST.search(text, position):
        group = found.lastindex or 0
        position = found.end()
        if length := _domain_length(found[group], text[position : position + 1]):
            end = found.start(group) + length
            short = _SHORT_LINK.match(text, found.start())
            whole = short or _TAIL.match(text, end)
            position = whole.end() if whole else end
            if position - found.start() <= _MAX_URL and not (short and len(short[1]) > _MAX_SHORT_NAME):
                spans.append((found.start(), position))
    return spans


def _domain_length(host: str, following: str) -> int:
    """Of the longest start of `host` that ends in a real top-level domain. Zero if there is none."""
    labels = host.split(".")[:128]
    for last in range(len(labels) - 1, 0, -1):
        # Text in another script may follow a domain with no space between.
        ascii_start = re.match(r"[a-zA-Z]+(?![\w+@-])|", labels[last], re.ASCII)
        starts = [] if labels[last][:1] < "\u2e80" else [labels[last][:size] for size in range(_MAX_CJK_DOMAIN, 1, -1)]
        for ending in (labels[last], ascii_start[0] if ascii_start else "", *starts):
            domain = ".".join([*labels[:last], ending])
            is_cut_short = domain == host and following in ("@", "+")
            if ending and not is_cut_short and _is_top_level(ending.lower()):
                return len(domain) if "_" not in labels[last - 1] and all(map(_is_label, labels[:last])) else 0
    return 0


def _is_label(label: str) -> bool:
    if len(label) > _MAX_LABEL or label[0] in "-_" or label[-1] in "-_":
        return False
    return label.isascii() or (label[:4] != "xn--" and len(b"xn--" + label.encode("punycode")) <= _MAX_LABEL)


def _is_top_level(label: str) -> bool:
    # Some countries register only below a second level, such as `co.za`.
    return label.startswith("xn--") or _suffixes().publicsuffix(f"example.co.{label}") is not None


@cache
def _suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_unknown=False, accept_encoded_idn=False, only_icann=True)
