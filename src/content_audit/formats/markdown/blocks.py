"""Making blocks, and changing their text without losing track of the source."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from content_audit.formats.document import GAP, Block, BlockKind, Link
from content_audit.formats.structured import Place
from content_audit.text.source import Source

NOTHING = "\u070d"
"""Masks markup that shows nothing, so that the text on its two sides joins.

It is a punctuation mark, from old Syriac manuscripts, because emphasis must treat it as it would the markup.
"""

Edit = tuple[int, int, str]

_SPACES = "[\t\n\r\x0b\x0c\x85\xa0\u2000-\u200a\u2028\u2029\u202f]"
_FILLERS = f"[{GAP}{NOTHING}\xad\u200b\u2060\ufeff]+"
_TWO_GAPS, _BLANKS = GAP * 2, GAP + " "
_URL = (
    r"(?:(?P<scheme>https?://|\b(?!\w{1,12}https?:)[a-z]{2,12}://)|www\.(?=\w)"
    r"|(?<![\w.-])(?:[a-z0-9-]++\.)+?(?:com|org|net|io|dev|es)/(?=\w))"
    rf"[^\s<>\"«»“”—|。，、）{NOTHING}]+|(?P<address>(?<![\w.+@-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++)"
)
_URL_CUES = re.compile(r"://|@\w|\.(?:(?<=www\.)|(?:com|org|net|io|dev|es)/)")
_ACCENTED = "[^\u0300-\u036f][\u0300-\u036f]{1,8}"
_EMPHASIS = {
    "*": r"(?<![\d*])(\*{1,3})[^\s*](?:[^*]*[^\s*])?(\1)",
    "_": r"(?<![\w/])(_)[^\s_](?:[^_]*[^\s_])?(_)(?!\w)",
    "</": r"(<(b|i|u|em|strong)>)[^<]*(</\2>)",
}
_SCALAR_PARTS = {
    '"': r"\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|U........|x..|.)|[^\s\\]+",
    "''": r"''|[^\s']+",
    "": r"\S+",
}
_BLANK_ESCAPES = r"\\(?:[\stnrvfNLP_]|(?:x|u00)(?:0[9a-dA-D]|1[c-fC-F]|20|85|[aA]0)|u(?:200[0-9aA]|202[89fF]|3000))"


def tidy(block: Block, links: list[Link]) -> Block | None:
    """Prose as gates expect it: composed accents, plain spaces, and a gap for each URL, which goes to `links`.

    None when nothing is left to read.
    """
    text = block.text
    cue = ("/" in text or "@" in text or "www." in text) and _URL_CUES.search(text)
    if not cue and text.isascii() and text.isprintable() and text.strip() == text:
        return block if text else None
    words = text.replace(GAP, "")
    if not (is_printable := words.isprintable()):
        block = block._replace(text=re.sub(_SPACES, " ", text))
    if cue:
        block = edited(block, _take_urls(block, text.rfind(" ", 0, cue.start()) + 1, links))
    if not (text := block.text).isascii():
        if NOTHING in text or _TWO_GAPS in text or not is_printable:
            fillers = re.finditer(_FILLERS, text)
            block = edited(block, ((*found.span(), GAP if GAP in found[0] else "") for found in fillers))
        if not (words.isascii() or unicodedata.is_normalized("NFC", block.text)):
            accented = re.finditer(_ACCENTED, block.text)
            block = edited(block, ((*found.span(), unicodedata.normalize("NFC", found[0])) for found in accented))
        text = block.text
    if not text.strip(_BLANKS):
        return None
    if text[0] == " " or text[-1] == " ":
        block = edited(block, [(0, len(text) - len(text.lstrip(" ")), ""), (len(text.rstrip(" ")), len(text), "")])
    return block


def _take_urls(block: Block, position: int, links: list[Link]) -> Iterator[Edit]:
    for found in re.compile(_URL).finditer(block.text, position):
        url = trim_url(found[0])
        start, end = found.start(), found.start() + len(url)
        scheme = "mailto:" if found["address"] else "" if found["scheme"] else "https://"
        links.append(Link("link", scheme + url, *block.span(start, end)))
        yield start, end, GAP


def without_marks(block: Block, pattern: str) -> Block:
    """Removes what the first and the last group of each match hold."""
    matches = re.finditer(pattern, block.text)
    return edited(block, ((*found.span(group), "") for found in matches for group in (1, found.re.groups)))


def without_emphasis(block: Block) -> Block:
    """For front matter, where many themes format a title or a description, and so do some platforms."""
    if "`" in block.text and block.kind not in ("title", "post"):
        block = edited(block, ((*code.span(), GAP) for code in re.finditer(r"`[^`]++`", block.text)))
    for mark, pattern in _EMPHASIS.items():
        if mark in block.text:
            block = without_marks(block, pattern)
    if block.kind != "post" and ("](" in block.text or "</" in block.text):
        # A bare `<T>` stays: a title is more likely to show it than to be HTML.
        markup = re.finditer(r"(?<=\])\([^()\s]*+\)|<\w++ [^<>=]*+=[^<>]*+>|</\w++>", block.text)
        block = edited(block, ((*found.span(), "" if found[0][0] == "(" else " ") for found in markup))
    return block


def trim_url(url: str) -> str:
    """Without the punctuation of the sentence around it."""
    end, unopened = len(url), url.count(")") - url.count("(")
    while url[end - 1] in ".,:;!?'’…*_]" or (url[end - 1] == ")" and unopened > 0):
        unopened -= url[end - 1] == ")"
        end -= 1
    return url[:end]


def edited(block: Block, edits: Iterable[Edit]) -> Block:
    """Replaces stretches of the text, given in order, each with something no longer than itself."""
    if not (edits := list(edits)):
        return block
    parts: list[str] = []
    starts: list[int] = []
    offsets: list[int] = []
    text, old_starts, old_offsets = block.text, block.starts, block.offsets
    kept_from = length = 0
    for start, end, new in (*edits, (len(text), len(text), "")):
        if stretch := text[kept_from:start] + new:
            first = bisect_right(old_starts, kept_from)
            starts.append(length)
            offsets.append(old_offsets[first - 1] + kept_from - old_starts[first - 1])
            for run in range(first, bisect_right(old_starts, kept_from + len(stretch) - 1, first)):
                starts.append(old_starts[run] - kept_from + length)
                offsets.append(old_offsets[run])
            parts.append(stretch)
            length += len(stretch)
        kept_from = end
    return Block(block.kind, "".join(parts), block.source, starts or [0], offsets or block.offsets[:1], *block[5:])


def placed_in(outer: Block, block: Block) -> Block:
    """A block that was read from `outer`'s text, with the offsets and the kind of `outer`."""
    starts, offsets = [], []
    for start, end, offset in zip(block.starts, [*block.starts[1:], len(block.text)], block.offsets, strict=True):
        first = bisect_right(outer.starts, offset)
        cuts = outer.starts[first : bisect_right(outer.starts, offset + end - start - 1, first)]
        starts += [start, *(start + cut - offset for cut in cuts)]
        offsets += [outer.offset(offset), *map(outer.offset, cuts)]
    kind = "alt" if block.kind == "alt" else outer.kind
    return Block(kind, block.text, outer.source, starts, offsets, quoted=block.quoted)


def scalar_block(kind: BlockKind, value: str, source: Source, place: Place, section: str = "") -> Block:
    """A front matter value, however it was quoted, escaped or folded over lines. Its text is `value` itself."""
    written = source.text[place.start : place.end]
    runs = {0: place.start} | ({} if written == value else dict(_align(value, written, place)))
    return Block(kind, value, source, list(runs), list(runs.values()), section)


def _align(value: str, written: str, place: Place) -> Iterator[tuple[int, int]]:
    """Folding changes only white space, so the other characters pair off in order."""
    index = 0
    for part in re.finditer(_SCALAR_PARTS[place.quote], written, re.DOTALL):
        is_escape = bool(place.quote) and part[0][0] == ("\\" if place.quote == '"' else "'")
        if is_escape and re.fullmatch(_BLANK_ESCAPES, part[0]):
            continue
        while value[index : index + 1].isspace():
            index += 1
        if index < len(value):
            yield index, place.start + part.start()
        index += 1 if is_escape else len(part[0])
