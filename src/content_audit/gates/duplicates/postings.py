"""Which texts have each term or phrase, for a batch of texts that were indexed together.

A posting is one number and one text that has it. A large site has millions, too many for a row each, so they are
sorted and packed into buckets. A check reads about a thousand buckets, however large the site.
"""

import os
import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from content_audit.gates.duplicates.database import Database
from content_audit.gates.duplicates.metadata import IndexEntry

_POSTINGS_PER_BUCKET = 128
_POSTINGS_WORTH_NUMPY = 200_000
_LOW_HALF = int(sys.byteorder == "big")


class PostingsBatch:
    """Its rows never change once written."""

    def __init__(self, database: Database, name: str) -> None:
        self.name = name
        self._read = database.read
        self.keys = self._read(f"{name} keys").decode().split()
        self.term_counts = array("I", self._read(f"{name} term counts"))
        self._bucket_bits = int(self._read(f"{name} bucket bits"))
        self._buckets: dict[int, tuple[memoryview, memoryview]] = {}

    def row_names(self) -> list[str]:
        return [f"{self.name} {row}" for row in ("keys", "term counts", "bucket bits", *range(1 << self._bucket_bits))]

    def holders(self, number: int) -> Sequence[int]:
        """The positions in `keys` of the texts that have the number, ascending."""
        bucket = number >> (32 - self._bucket_bits)
        if bucket not in self._buckets:
            halves = memoryview(self._read(f"{self.name} {bucket}")).cast("I")
            self._buckets[bucket] = halves[1 - _LOW_HALF :: 2], halves[_LOW_HALF::2]
        numbers, texts = self._buckets[bucket]
        first = bisect_left(numbers, number)
        if first == len(numbers) or numbers[first] != number:
            return ()
        return texts[first : bisect_left(numbers, number + 1, first)]


def pack_batch(entries: Iterable[IndexEntry]) -> tuple[str, dict[str, bytes]]:
    """The name of a new batch, and its rows. No name is used twice, so an old row cannot pass for a new one."""
    keys, term_counts, numbers, holders = [], array("I"), array("I"), array("I")
    for position, entry in enumerate(entries):
        keys.append(entry.key)
        term_counts.append(entry.term_count)
        numbers.extend(entry.numbers)
        holders += array("I", [position]) * (len(numbers) - len(holders))
    postings = _sorted_postings(numbers, holders)
    bits = (len(postings) // _POSTINGS_PER_BUCKET).bit_length()
    rows = {"keys": "\n".join(keys).encode(), "term counts": term_counts.tobytes(), "bucket bits": b"%d" % bits}
    start = 0
    for bucket in range(1 << bits):
        end = bisect_left(postings, bucket + 1 << 64 - bits, start)
        rows[str(bucket)] = postings[start:end].tobytes()
        start = end
    name = os.urandom(8).hex()
    return name, {f"{name} {row}": data for row, data in rows.items()}


def _sorted_postings(numbers: "array[int]", holders: "array[int]") -> "array[int]":
    """Each has a number in its high half and a text that has it in the low one."""
    halves = numbers * 2
    halves[1 - _LOW_HALF :: 2], halves[_LOW_HALF::2] = numbers, holders
    postings = array("Q", halves.tobytes())
    if len(postings) < _POSTINGS_WORTH_NUMPY:
        return array("Q", sorted(postings))
    import numpy as np

    np.frombuffer(postings, np.uint64).sort()
    return postings
