"""Looks words up in `lang/CODE/dictionary/`, without reading the lists whole: a commit cannot wait for that.

`common.txt` and `others.txt` are sorted, with a comma on each side of every entry. In `others.txt`, `stem-N` stands
for that stem with each ending on line N of `endings.txt`, counted from 0. Words are in lower case.
"""

import mmap
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

_PAGE = 1024
_LONGEST_ENTRY = 120
_QUICK_LOOKUPS = 3000
"""A run that has made so many will make more, and gains by reading the common words whole."""


class _SortedList:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._data = data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        # Where the first line of each page starts, and how.
        self._starts = [data.rfind(b"\n", 0, at) + 1 for at in range(0, len(data), _PAGE)]
        self._heads = [data[at + 1 : at + _LONGEST_ENTRY] for at in self._starts]
        self._starts.append(len(data))
        self._around: dict[str, str] = {}

    def whole(self) -> frozenset[str]:
        return frozenset(self._data[:].decode().replace(",", " ").split())

    def __contains__(self, word: str) -> bool:
        entry = word.encode()
        page = bisect_right(self._heads, entry + b"-")
        return b",%b," % entry in self._data[self._starts[page - 1] : self._starts[page]]

    def number_of(self, stem: str) -> int | None:
        entry = stem.encode()
        page = bisect_right(self._heads, entry + b".")
        rest = self._data[self._starts[page - 1] : self._starts[page]].partition(b",%b-" % entry)[2]
        return int(rest[: rest.index(b",")]) if rest else None

    def around(self, beginning: str) -> str:
        """Every entry that begins so, and some of their neighbours."""
        if (found := self._around.get(beginning)) is None:
            entry = beginning.encode()
            first, last = max(1, bisect_right(self._heads, entry)), bisect_right(self._heads, entry + b"\xff")
            found = self._data[self._starts[first - 1] : self._starts[last]].decode()
            if len(beginning) <= 2:  # These are few, long and asked for often.
                self._around[beginning] = found
        return found


class Dictionary:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._common = _SortedList(folder / "common.txt")
        self.is_common: Callable[[str], bool] = self._look_up_common
        self._lookups = 0
        self.knows: Callable[[str], bool] = cache(self._look_up)

    def _look_up(self, word: str) -> bool:
        return self.is_common(word) or word in self._others or self._is_inflected(word)

    def _look_up_common(self, word: str) -> bool:
        self._lookups += 1
        if self._lookups == _QUICK_LOOKUPS:
            self.is_common = self._common.whole().__contains__
        return word in self._common

    def common_near(self, beginning: str) -> str:
        """The common words that begin so and some others, with a comma on each side."""
        return self._common.around(beginning)

    def entries_near(self, beginning: str) -> str:
        """The same, with the other words and stems."""
        return self._common.around(beginning) + self._others.around(beginning)

    def _is_inflected(self, word: str) -> bool:
        for cut in range(len(word), 2, -1):
            if (numbers := self._endings.get(word[cut:])) and self._others.number_of(word[:cut]) in numbers:
                return True
        return False

    @cached_property
    def _others(self) -> _SortedList:
        return _SortedList(self._folder / "others.txt")

    @cached_property
    def _endings(self) -> dict[str, set[int]]:
        numbers: dict[str, set[int]] = {}
        for number, line in enumerate((self._folder / "endings.txt").read_text("utf-8").splitlines()):
            for ending in line.split(","):
                numbers.setdefault(ending, set()).add(number)
        return numbers


@cache
def dictionary(language: str) -> Dictionary:
    """`en` or `es`."""
    return Dictionary(Path(__file__).parent / language / "dictionary")
