"""Text as a reader takes it: whatever its case, accents, spacing, invisible characters and look-alike letters.

`ñ` and `й` are letters of their own, so `año` is not `ano`.
"""

import re
import unicodedata
from functools import cache, cached_property

BREAK = "\0"
"""Joins texts that are folded together. No phrase or pattern matches across it."""

_NOT_ASCII = re.compile(r"[^\0 -~]")
_FEW_CHARACTERS = 40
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
    folded = _fold_characters(_same_length_repairs(text))
    return re.sub("  +", " ", folded) if "  " in folded else folded


class Folded:
    """A folded text that can say where each part of it came from."""

    def __init__(self, original: str) -> None:
        self.original = original
        self.text = fold(original)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The offsets in the original of `text[start:end]`."""
        origins = self._origins
        if origins is None:
            return start, end
        if end <= start:
            return origins[start], origins[start]
        stop = origins[end - 1] + 1
        while stop < origins[end] and unicodedata.combining(self.original[stop]):
            stop += 1
        return origins[start], stop

    @cached_property
    def _origins(self) -> list[int] | None:
        repaired = _same_length_repairs(self.original)
        if len(repaired) == len(self.text) and all(len(fold_character(char)) == 1 for char in set(repaired)):
            return None
        origins, previous = [], ""
        for index, char in enumerate(repaired):
            for part in fold_character(char):
                if part != " " or previous != " ":
                    origins.append(index)
                previous = part
        return [*origins, len(repaired)]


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


def _fold_characters(text: str) -> str:
    special = set(_NOT_ASCII.findall(text))
    if len(special) > _FEW_CHARACTERS:
        return "".join(map(fold_character, text))
    for char in special:
        text = text.replace(char, fold_character(char))
    # Only ASCII is left to lower. `str.lower` could also change what folding chose to keep.
    return (
        text.lower()
        if text.isascii()
        else text.encode("utf-8", "surrogatepass").lower().decode("utf-8", "surrogatepass")
    )


def _same_length_repairs(text: str) -> str:
    if text.isascii():
        return text
    for separate, joined in (("n\u0303", "ñ"), ("N\u0303", "ñ"), ("и\u0306", "й"), ("И\u0306", "й")):
        if separate[1] in text:
            text = text.replace(separate, joined + "\u0301")
    return _unmix_alphabets(text) if re.search(f"[{_FOREIGN}]", text) else text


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
