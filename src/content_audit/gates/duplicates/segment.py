"""One file of the index. It never changes once written, and each part is checked when it is first read.

A file is a header, a table of where each part ends, and the parts: the texts' keys, their sizes, each text's card and
wording, and the postings in buckets. A check reads a few hundred parts, however large the file.
"""

import mmap
import struct
import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

_HEADER = struct.Struct("<16sQQ")
_EXTENT = struct.Struct("=QQ")
_CHECKSUM_BYTES = 4
_POSTINGS_PER_BUCKET = 512
_POSTINGS_WORTH_NUMPY = 200_000
_FIRST_TEXT_PART = 2
_LOW_HALF = int(sys.byteorder == "big")


class DamagedError(Exception):
    """The file is not as it was written."""


class Stored(NamedTuple):
    card: bytes
    wording: bytes


class SegmentEntry(NamedTuple):
    """A text on its way into a segment."""

    key: str
    stored: Stored
    size: int
    numbers: Iterable[int]
    """What it is looked up by."""


class Segment:
    def __init__(self, data: bytes | mmap.mmap, version: bytes) -> None:
        self._data = data
        try:
            written_by, self._bucket_bits, length = _HEADER.unpack_from(data)
        except struct.error as error:
            raise DamagedError from error
        if written_by != version or length != len(data):
            raise DamagedError
        self._seed = crc32(data[: _HEADER.size])
        self.keys = self._part(0).decode().split()
        self.sizes = array("I", self._part(1))
        self._first_bucket = _FIRST_TEXT_PART + 2 * len(self.keys)
        self._buckets: dict[int, tuple[memoryview, memoryview]] = {}

    def close(self) -> None:
        if isinstance(self._data, mmap.mmap):
            self._data.close()

    def card(self, text: int) -> bytes:
        return self._part(_FIRST_TEXT_PART + 2 * text)

    def wording(self, text: int) -> bytes:
        return self._part(_FIRST_TEXT_PART + 2 * text + 1)

    def holders(self, number: int) -> Sequence[int]:
        """The positions in `keys` of the texts that have the number, ascending."""
        bucket = number >> (32 - self._bucket_bits)
        if bucket not in self._buckets:
            halves = memoryview(self._part(self._first_bucket + bucket)).cast("I")
            self._buckets[bucket] = halves[1 - _LOW_HALF :: 2], halves[_LOW_HALF::2]
        numbers, texts = self._buckets[bucket]
        first = bisect_left(numbers, number)
        if first == len(numbers) or numbers[first] != number:
            return ()
        return texts[first : bisect_left(numbers, number + 1, first)]

    def _part(self, index: int) -> bytes:
        try:
            start, end = _EXTENT.unpack_from(self._data, _HEADER.size + 8 * index)
        except struct.error as error:
            raise DamagedError from error
        part = self._data[start + _CHECKSUM_BYTES : end]
        if self._data[start : start + _CHECKSUM_BYTES] != _checksum(part, self._seed + index):
            raise DamagedError
        return part


def pack(entries: Iterable[SegmentEntry], version: bytes) -> bytes:
    keys, sizes, numbers, holders = [], array("I"), array("I"), array("I")
    texts: list[bytes] = []
    for position, entry in enumerate(entries):
        keys.append(entry.key)
        sizes.append(entry.size)
        texts += entry.stored
        numbers.extend(entry.numbers)
        holders += array("I", [position]) * (len(numbers) - len(holders))
    postings = _postings(numbers, holders)
    bucket_bits = (len(postings) // _POSTINGS_PER_BUCKET).bit_length()
    parts = ["\n".join(keys).encode(), sizes.tobytes(), *texts, *_buckets(postings, bucket_bits)]
    first = _HEADER.size + 8 * (len(parts) + 1)
    ends = array("Q", accumulate((_CHECKSUM_BYTES + len(part) for part in parts), initial=first))
    header = _HEADER.pack(version, bucket_bits, ends[-1])
    checked = (_checksum(part, crc32(header) + index) + part for index, part in enumerate(parts))
    return b"".join((header, ends.tobytes(), *checked))


def _postings(numbers: "array[int]", holders: "array[int]") -> "array[int]":
    """In order, each with a number in its high half and a text that has it in the low one."""
    halves = numbers * 2
    halves[1 - _LOW_HALF :: 2], halves[_LOW_HALF::2] = numbers, holders
    postings = array("Q", halves.tobytes())
    if len(postings) < _POSTINGS_WORTH_NUMPY:
        return array("Q", sorted(postings))
    import numpy as np

    np.frombuffer(postings, np.uint64).sort()
    return postings


def _buckets(postings: "array[int]", bits: int) -> Iterator[bytes]:
    start = 0
    for bucket in range(1 << bits):
        end = bisect_left(postings, bucket + 1 << 64 - bits, start)
        yield postings[start:end].tobytes()
        start = end


def _checksum(part: bytes, seed: int) -> bytes:
    # Seeded with the part's place, so that a damaged table cannot point at another part that is intact.
    return crc32(part, seed & 0xFFFFFFFF).to_bytes(_CHECKSUM_BYTES, "little")
