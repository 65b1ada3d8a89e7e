"""Cuts text in scripts other than the Latin one into units of about a word, with no dictionary.

Where a script has no spaces, the units are a fixed sample of its overlapping groups of characters. They are the same
wherever a passage is pasted, and about as many as its words, so one set of thresholds serves every script.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

_LONGEST_FUNCTION_WORD = 3


class _Script(NamedTuple):
    group: int
    """How many characters make a unit. With 0, spaces part the words."""
    one_in: int = 1


_SPACED = _Script(0)
_CHINESE_OR_JAPANESE = _Script(group=2, one_in=2)
_SOUTHEAST_ASIAN = _Script(group=5, one_in=5)
_UNSPACED = {
    **dict.fromkeys(("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA"), _CHINESE_OR_JAPANESE),
    **dict.fromkeys(("THAI", "LAO", "KHMER", "MYANMAR"), _SOUTHEAST_ASIAN),
}


def units(folded: str) -> Iterator[str]:
    for script, characters in groupby(unicodedata.normalize("NFKC", folded), _script_of):
        run = "".join(characters)
        if script is _SPACED:
            yield run
        elif script:
            groups = (run[start : start + script.group] for start in range(max(1, len(run) - script.group + 1)))
            yield from (group for group in groups if crc32(group.encode()) % script.one_in == 0)


def is_grammar(unit: str) -> bool:
    """Stands in for a list of stop words. Japanese writes its grammar in hiragana, and elsewhere it is short words."""
    script = _script_name(unit[0])
    if script in _UNSPACED or script == "HANGUL":
        return script == "HIRAGANA" or len(unit) == 1
    return len(unit) <= _LONGEST_FUNCTION_WORD and script != "LATIN" and unit[0].isalpha()


@cache
def _script_of(character: str) -> _Script | None:
    """None for what parts words. A vowel sign of Hindi or Thai is no letter to Python, and does not."""
    if character.isdecimal():
        return _SPACED
    return _UNSPACED.get(_script_name(character), _SPACED) if unicodedata.category(character)[0] in "LMN" else None


def _script_name(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]
