"""Seeks a quote in a source. Spacing, typography and marked cuts do not matter; any other word or figure does."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from content_audit.lang import word_lists
from content_audit.text.folding import fold

_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff"
_MARKS = f"\u0300-\u036f{_INVISIBLE}"
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
"""Scripts that put no space between words."""
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_TOKEN = re.compile(
    # A number keeps its minus and whatever stands between its digits, but for a space that groups thousands.
    r"(?:(?<![\w%])(?<!\d )[-−](?=\d)|(?<![\w.,)\]%»”\"])\.(?=\d))?"
    r"\d(?:[.,:/]?\d|[ \u00a0\u2009\u202f'’](?=\d{3}(?!\d))\d)*"
    rf"|{_LETTER}(?:[{_MARKS}]*{_LETTER})*[\u0300-\u036f]*|[{_UNSPACED}%‰$€£¥+±~≈<>≤≥]"
)
_CUT = re.compile(r"\[[^\[\]]*\]|\((?:\.\.\.|…)\)|\.(?: ?\.){2}|…")
_NEGATIONS = word_lists.words("hedges.negations")
_SHORT_PART, _SHORT_CUT = 3, 40
"""In words. Fewer than three can be found anywhere, so they must lie near the part beside them."""
_MOST_PLACES = 500


class _Words:
    def __init__(self, text: str) -> None:
        self.spans = [found.span() for found in _TOKEN.finditer(text)]
        self.words = [_plain(text[start:end]) for start, end in self.spans]
        self.starts = [0, *accumulate(map(len, self.words))]
        self.joined = "".join(self.words)
        gaps = (text[end:start] for (_, end), (start, _) in pairwise(self.spans))
        self.spaced = [False, *(bool(gap) and not gap.strip(" \n\r\t\u00a0") for gap in gaps), False]
        """For each word: whether white space, and no hyphen or tag, parts it from the one before."""

    def must_break_at(self, index: int, loose: bool) -> bool:
        one, two = self.words[index - 1][-1:], self.words[index][:1]
        return (one.isdigit() and two.isdigit()) or (not loose and self.spaced[index] and (one + two).isalpha())

    def index_at(self, offset: int) -> int | None:
        """The word that starts at an offset of `joined`."""
        index = bisect_left(self.starts, offset)
        return index if index < len(self.starts) and self.starts[index] == offset else None


class SearchedText:
    """With `loose`, a space may fall inside a word or be missing, as in the text of a PDF."""

    def __init__(self, text: str, *, loose: bool = False) -> None:
        self._text = text
        self._loose = loose
        self._page = _Words(text)

    def __len__(self) -> int:
        return len(self._page.words)

    def has(self, quote: str) -> bool:
        # `120 340` is one number, or two cells of a table.
        readings = dict.fromkeys((quote, re.sub(r"(?<=\d) (?=\d)", "\t", quote)))
        return any(self._has(each) for each in readings)

    def _has(self, quote: str) -> bool:
        whole = _Words(quote)
        return bool(whole.words) and (bool(self._places(whole)) or self._in_order(_parts(quote)))

    def nearest(self, quote: str) -> tuple[str, float]:
        """The stretch that has most of the quote's words, and the share of them that it has."""
        wanted, words = Counter(_Words(quote).words), self._page.words
        size, held, score, best = wanted.total() + 2, Counter[str](), 0, (0, 0)
        for index, word in enumerate(words):
            held[word] += 1
            score += held[word] <= wanted[word]
            if index >= size:
                score -= held[words[index - size]] <= wanted[words[index - size]]
                held[words[index - size]] -= 1
            best = max(best, (score, -index))
        if not best[0]:
            return "", 0
        places = [index for index in range(max(0, -best[1] - size + 1), -best[1] + 1) if words[index] in wanted]
        start, end = self._page.spans[places[0]][0], self._page.spans[places[-1]][1]
        # Out to the ends of its sentences, where those are near.
        before = re.split(r"[.!?]\s|\n", self._text[max(0, start - 120) : start])[-1]
        after = re.match(r"(?:[^.!?\n]|\.(?=\d))*[.!?]?", self._text[end : end + 120])
        passage = before + self._text[start:end] + (after[0] if after else "")
        return " ".join(re.sub("[\x00-\x08\x0e-\x1f]", "", passage).split()), best[0] / wanted.total()

    def _places(self, part: _Words) -> list[range]:
        page, found = self._page, list[range]()
        offset = page.joined.find(part.joined)
        while offset >= 0 and len(found) < _MOST_PLACES:
            first, stop = page.index_at(offset), page.index_at(offset + len(part.joined))
            if first is not None and stop is not None and self._breaks_agree(part, range(first, stop)):
                found.append(range(first, stop))
            offset = page.joined.find(part.joined, offset + 1)
        return found

    def _breaks_agree(self, part: _Words, stretch: range) -> bool:
        """`a typical` is not `atypical`, and `1 5` is not `15`."""
        page, offset = self._page, self._page.starts[stretch.start]
        theirs = (page.starts[index] - offset for index in stretch[1:] if page.must_break_at(index, self._loose))
        ours = (part.starts[index] for index in range(1, len(part.words)) if part.must_break_at(index, self._loose))
        return all(part.index_at(each) is not None for each in theirs) and all(
            page.index_at(offset + each) is not None for each in ours
        )

    def _in_order(self, parts: Sequence[_Words]) -> bool:
        ends = [0] if parts else []
        for number, part in enumerate(parts):
            is_short = number and min(len(part.words), len(parts[number - 1].words)) < _SHORT_PART
            reach = _SHORT_CUT if is_short else len(self)
            ends = [each.stop for each in self._places(part) if any(0 <= each.start - end <= reach for end in ends)]
        return bool(ends)


def _parts(quote: str) -> list[_Words]:
    """An editor's `[the company]` marks a cut too. A figure or a negation in brackets must be the source's."""

    def cut(found: re.Match[str]) -> str:
        words = _Words(found[0]).words
        if len(words) == 1 and len(words[0]) == 1 and quote[found.end() : found.end() + 1].isalpha():
            return words[0]  # "[T]he"
        is_footnote = re.fullmatch(r"\[\d{1,3}\]", found[0]) and quote[: found.start()][-1:].strip()
        adds = any(word in _NEGATIONS or not word.isalpha() for word in words)
        return found[0] if adds and not is_footnote else "\0"

    return [words for part in _CUT.sub(cut, quote).split("\0") if (words := _Words(part)).words]


def _plain(token: str) -> str:
    if token.isascii():
        return token.lower().replace(" ", "").replace("'", "")
    return re.sub("[ ']", "", fold(unicodedata.normalize("NFKC", token))).replace("−", "-") or token
