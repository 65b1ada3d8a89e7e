"""Finds quoted words in a text, whatever their case, accents and punctuation."""

from collections.abc import Iterator, Sequence

_FEWEST_BEFORE_A_CUT = 4


class QuotationFinder:
    """The text and the quotations are lists of words, folded in the same way. A place is an index in the text's."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._places: dict[str, list[int]] = {}
        for index, word in enumerate(words):
            self._places.setdefault(word, []).append(index)

    def runs(self, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Each place at which the first of `words` appear, and how many of them."""
        for index in self._places.get(words[0], ()):
            length = 1
            most = min(len(words), len(self._words) - index)
            while length < most and self._words[index + length] == words[length]:
                length += 1
            yield index, length

    def places(self, words: Sequence[str]) -> list[int]:
        """Where all of `words` appear. A long quotation may break off in the middle of its last word."""
        runs, last = list(self.runs(words)), len(words) - 1
        exact = [index for index, length in runs if length > last]
        if exact or last < _FEWEST_BEFORE_A_CUT or not words[last].isalpha():
            return exact
        nearly = (index for index, length in runs if length == last and index + last < len(self._words))
        return [index for index in nearly if self._words[index + last].startswith(words[last])]

    def in_order(self, parts: Sequence[Sequence[str]]) -> range | None:
        """The first stretch that has each part whole, one after another."""
        first, stop = None, 0
        for part in parts:
            whole = (index for index, length in self.runs(part) if index >= stop and length == len(part))
            if (start := next(whole, None)) is None:
                return None
            first, stop = start if first is None else first, start + len(part)
        return None if first is None else range(first, stop)
