"""Normalises text for comparison: case, accents, spacing, invisible characters and look-alike letters.

`ñ` and `й` are letters of their own, so `año` is not `ano`.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, cached_property

BREAK = "\0"
"""Joins texts that are folded together. No phrase or pattern matches across it."""

Runs = tuple[list[int], list[int]]
"""Where each run starts in a changed text, and where it started before the change."""

_PLAIN = bytes([0, *range(0x20, 0x7F)])
_FEW_CHARACTERS = 100
_INVISIBLE = (
    "[\u0300-\u036f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff"
    "\u3164\ufe00-\ufe0f\ufe20-\ufe2f\uffa0\U000e0100-\U000e01ef]"
)
_KEPT = {"ñ": "ñ", "Ñ": "ñ", "й": "й", "Й": "й", "æ": "ae", "Æ": "ae", "œ": "oe", "Œ": "oe", "\u2800": " "}
_VARIANTS = dict(zip("’‘ʼ´‐‑ıȷɑɡɩøłđħŧƅǀ", "''''--ijagioldhtbl", strict=True))
_STYLED_LETTER = r".*LATIN (?:LETTER SMALL CAPITAL|(?:SMALL|CAPITAL) LETTER) ([A-Z])"

_CYRILLIC, _AS_LATIN = "АВЕКМНОРСТУХаеорсухкп", "ABEKMHOPCTYXaeopcyxkn"
_TO_LATIN = str.maketrans(
    _CYRILLIC + "ЅІЈԚԜӀҮѕіјԁһԛԝӏүгьмтΑΒΕΖΗΙΚΜΝΟΡΤΥΧαειηκνορτυχγωϲϳօոսհցզЁЇёїԍάέίόύ",
    _AS_LATIN + "SIJQWIYsijdhqwlyrbmtABEZHIKMNOPTYXaeinkvoptuxywcjonuhgqEIeigaeiou",
)
_TO_CYRILLIC = str.maketrans(_AS_LATIN, _CYRILLIC)
_FOREIGN = "\u0370-\u058f"


def fold(text: str) -> str:
    """Lower case, with no accents or invisible characters, and with each run of white space as one space."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.lower()
    return Folded(text).text


def has_look_alikes(text: str) -> bool:
    """Greek and Cyrillic fold by the words around them. Any other word folds the same in every text."""
    return not text.isascii() and bool(re.search(f"[{_FOREIGN}]", text))


class Folded:
    """A folded text that can say where each part of it came from."""

    def __init__(self, original: str) -> None:
        self.original = original
        # Bytes are many times faster than text to filter and to lower.
        data = _encoded(original)
        self._special = _special_characters(data)
        self._repaired = _same_length_repairs(original, self._special) if self._special else original
        if self._repaired is not original:
            data = _encoded(self._repaired)
            self._special = _special_characters(data)
        self._spaced = _fold_characters(data, self._special)
        self.text = re.sub("  +", " ", self._spaced) if "  " in self._spaced else self._spaced

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The offsets in the original of `text[start:end]`."""
        if end <= start:
            return self._origin(start), self._origin(start)
        stop, following = self._origin(end - 1) + 1, self._origin(end)
        while stop < following and unicodedata.combining(self.original[stop]):
            stop += 1
        return self._origin(start), stop

    def _origin(self, index: int) -> int:
        for starts, origins in self._steps_back:
            run = bisect_right(starts, index) - 1
            index += origins[run] - starts[run]
        return index

    @cached_property
    def _steps_back(self) -> tuple[Runs, Runs]:
        """Undoes the joining of spaces, then the characters that did not fold to exactly one."""
        uneven = "".join(re.escape(char) for char in self._special if len(fold_character(char)) != 1)
        resized = re.finditer(f"[{uneven}]", self._repaired) if uneven else ()
        return (
            _runs((*found.span(), 1) for found in re.finditer("  +", self._spaced)),
            _runs((*found.span(), len(fold_character(found[0]))) for found in resized),
        )


def _runs(changes: Iterable[tuple[int, int, int]]) -> Runs:
    """From the start, end and new length of each changed stretch. All of its new characters lead to its start."""
    starts, origins = [0], [0]
    for start, end, length in changes:
        at = starts[-1] + start - origins[-1]
        starts += range(at, at + length + 1)
        origins += [start] * length + [end]
    return starts, origins


@cache
def fold_character(char: str) -> str:
    if char.isspace():
        return " "
    if char.isascii():
        return char.lower() if char.isprintable() or char == BREAK else ""
    if char in _KEPT:
        return _KEPT[char]
    category = unicodedata.category(char)
    if category in ("Cf", "Cc") or (category in ("Mn", "Me", "Lo") and re.match(_INVISIBLE, char)):
        return ""
    if category in ("Ll", "So") and (styled := re.fullmatch(_STYLED_LETTER, unicodedata.name(char, ""))):
        return styled[1].lower()
    # Symbols keep their form: as `TM` and `2`, `™` and `²` would join the word before them.
    if char not in _VARIANTS and (category in ("Lu", "Ll", "Lt", "Nd") or "\uff01" <= char <= "\uff5e"):
        char = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", char).casefold())
    return "".join(_VARIANTS.get(part, part) for part in char if not "\u0300" <= part <= "\u036f")


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _decoded(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")


def _special_characters(data: bytes) -> set[str]:
    """Those that need more than `lower`."""
    return set(_decoded(data.translate(None, _PLAIN)))


def _fold_characters(data: bytes, special: set[str]) -> str:
    if len(special) > _FEW_CHARACTERS:
        return "".join(map(fold_character, _decoded(data)))
    # This lowers only ASCII. `str.lower` could also change what folding chooses to keep.
    text = _decoded(data.lower())
    for char in special:
        if (folded := fold_character(char)) != char:
            text = text.replace(char, folded)
    return text


def _same_length_repairs(text: str, special: set[str]) -> str:
    for separate, joined in (("n\u0303", "ñ"), ("N\u0303", "ñ"), ("и\u0306", "й"), ("И\u0306", "й")):
        if separate[1] in special:
            text = text.replace(separate, joined + "\u0301")
    return _unmix_alphabets(text) if any(_FOREIGN[0] <= char <= _FOREIGN[-1] for char in special) else text


def _unmix_alphabets(text: str) -> str:
    """Letters are swapped only where they pose as another alphabet, so Russian and Greek stay themselves."""
    mostly_latin = len(re.findall("[a-zA-Z]", text)) > len(re.findall(f"[{_FOREIGN}]", text))

    def unmix(found: re.Match[str]) -> str:
        word = found[0]
        if word.isascii():
            return word
        latin = word.translate(_TO_LATIN)
        if re.search(f"[{_FOREIGN}]", latin):
            return word.translate(_TO_CYRILLIC) if re.search("[а-яА-Я]", word) else word
        letters = len(re.findall("[a-zA-Z]", word))
        if mostly_latin or letters * 2 >= len(word):
            return latin
        return word.translate(_TO_CYRILLIC) if letters else word

    return re.sub(r"(?:[^\W\d_]|[\xad\u0300-\u036f\u200b-\u200f\u2060\ufeff])+", unmix, text)
