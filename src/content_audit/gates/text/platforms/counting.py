"""Ways of counting. Each yields the offset and cost of every part, so that a finding can show the overflow."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator

import regex

from content_audit.formats.markdown.blocks import trim_url
from content_audit.gates.text.platforms.urls import x_urls

Costs = Iterator[tuple[int, int]]

URL_COST = 23
"""On X and on Mastodon, whatever the URL's length."""

_X_LIGHT = (("\0", "\u10ff"), ("\u2000", "\u200d"), ("\u2010", "\u201f"), ("\u2032", "\u2037"))
_PICTOGRAPH = r"\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?"
# `©` and `®` are emoji only when a variation selector asks for it.
_EMOJI = (
    r"[#*0-9]\ufe0f?\u20e3|\p{Regional_Indicator}{2}|(?![©®](?!\ufe0f))"
    rf"{_PICTOGRAPH}(?:[\U000e0020-\U000e007e]+\U000e007f|(?:\u200d{_PICTOGRAPH})*)|\p{{Emoji_Modifier}}"
)
_LINK = r"(?i)(?<![a-z0-9@$#])https?://[^\s<>/.]+\.[^\s<>]+"
_HASHTAG = r"(?<![\w&/])[#＃](?=\w*[^\W\d])\w+"


def _characters(text: str) -> Costs:
    return ((index, 1) for index in range(len(text)))


def _graphemes(text: str) -> Costs:
    return ((found.start(), 1) for found in regex.finditer(r"\X", text))


def _bytes(text: str) -> Costs:
    return ((index, _size(char)) for index, char in enumerate(text))


def _size(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))


def _with_prices(text: str, priced: Iterable[tuple[int, int, int]], rest: Callable[[str], Costs]) -> Costs:
    """`priced` gives the start, end and cost of some stretches, and `rest` counts what lies between them."""
    position = 0
    for start, end, cost in (*sorted(priced), (len(text), len(text), 0)):
        if start >= position:
            yield from ((position + index, each) for index, each in rest(text[position:start]))
            yield start, cost
            position = end


def _x_characters(text: str) -> Costs:
    for cluster in regex.finditer(r"\X", text):
        composed = unicodedata.normalize("NFC", cluster[0])
        yield cluster.start(), sum(2 - any(low <= char <= high for low, high in _X_LIGHT) for char in composed)


def _weighted(text: str) -> Costs:
    emoji = [(*found.span(), 2) for found in regex.finditer(_EMOJI, text)]
    return _with_prices(text, [*((*span, URL_COST) for span in x_urls(text)), *emoji], _x_characters)


def _mastodon(text: str) -> Costs:
    links = [
        (found.start(), found.start() + len(trim_url(found[0])), URL_COST) for found in regex.finditer(_LINK, text)
    ]
    hosts = regex.finditer(r"(?<![\w=/])@\w+(?:[.-]+\w+)*(@\w+(?:[.-]+\w+)*)", text)
    return _with_prices(text, [*links, *((*found.span(1), 0) for found in hosts)], _graphemes)


def _emoji_bytes(text: str) -> Costs:
    return _with_prices(text, ((*found.span(), _size(found[0])) for found in regex.finditer(_EMOJI, text)), _characters)


def _links(text: str) -> Costs:
    first_seen = {text[start:end]: start for start, end in reversed(x_urls(text))}
    return ((start, 1) for start in sorted(first_seen.values()))


def _hashtags(text: str) -> Costs:
    return ((found.start(), 1) for found in regex.finditer(rf"https?://\S+(*SKIP)(*F)|{_HASHTAG}", text))


def _mentions(text: str) -> Costs:
    return ((found.start(), 1) for found in regex.finditer(r"(?<![\w/])@\w[\w.]*", text))


COUNTERS: dict[str, Callable[[str], Costs]] = {
    "characters": _characters,
    "graphemes": _graphemes,
    "bytes": _bytes,
    "weighted": _weighted,
    "mastodon": _mastodon,
    "emoji-bytes": _emoji_bytes,
    "links": _links,
    "hashtags": _hashtags,
    "mentions": _mentions,
}
