"""Texts by content, in a folder of segments that serves every branch and snapshot of one site.

A segment is written whole and renamed into place, so there is no lock: two runs at once may index a text twice, and a
killed run leaves nothing that is read. A run that cannot write keeps its segment in memory.
"""

import mmap
import os
import sys
import time
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, filterfalse
from pathlib import Path

import Stemmer

from content_audit.core.cache import content_key
from content_audit.core.storage import write_atomically
from content_audit.gates.duplicates.fingerprints import Fingerprints
from content_audit.gates.duplicates.metadata import IndexedMeta, entry
from content_audit.gates.duplicates.segment import DamagedError, Segment, SegmentEntry, pack
from content_audit.version import __version__

_FORMAT = "2"
"""Raise it with any change to how prose is read or encoded."""
_VERSION = content_key(_FORMAT, __version__, Stemmer.version(), sys.byteorder, str(sys.version_info[:2]))[:16]
_SUFFIX = f".{_VERSION}.segment"
_MERGE_RATIO = 3
_SPARE_TEXTS = 200
_ABANDONED_S = 7 * 24 * 3600


class Index:
    def __init__(self, folder: Path, *, afresh: bool = False) -> None:
        self._folder = folder
        self._files: dict[Segment, Path] = {}
        self.segments: list[Segment] = []
        """Largest first."""
        for file in self._listing():
            if file.name.endswith(_SUFFIX):
                _remove(file) if afresh else self._open(file)
        self.segments.sort(key=lambda segment: -len(segment.keys))

    def close(self) -> None:
        for segment in self.segments:
            segment.close()

    def lacking(self, keys: Iterable[str]) -> set[str]:
        return set(keys).difference(*(segment.keys for segment in self.segments))

    def add(self, entries: Sequence[SegmentEntry], in_use: Collection[str]) -> None:
        """Merges them with the segments of about their size, so that there are few and each text moves seldom."""
        absorbed, count = [], len(entries)
        while self.segments and len(self.segments[-1].keys) < _MERGE_RATIO * count:
            absorbed.append(self.segments.pop())
            count += len(absorbed[-1].keys)
        data = pack(chain(entries, _survivors(absorbed, in_use)), _VERSION.encode())
        merged = Segment(data, _VERSION.encode())
        for segment in absorbed:
            segment.close()
        if merged.keys:
            self.segments.append(merged)
            with suppress(OSError):
                self._replace(absorbed, merged, data)

    def _replace(self, absorbed: list[Segment], merged: Segment, data: bytes) -> None:
        self._files[merged] = self._folder / f"{os.urandom(8).hex()}{_SUFFIX}"
        write_atomically(self._files[merged], data)
        for segment in absorbed:
            _remove(self._files.pop(segment))
        for file in self._listing():
            # Not at once: it may be a run that is still writing, or the hook's other version of this tool.
            if not file.name.endswith(_SUFFIX) and file.stat().st_mtime < time.time() - _ABANDONED_S:
                _remove(file)

    def _listing(self) -> list[Path]:
        try:
            return sorted(self._folder.iterdir())
        except OSError:
            return []

    def _open(self, file: Path) -> None:
        try:
            with file.open("rb") as stream:
                segment = Segment(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ), _VERSION.encode())
        except (OSError, ValueError, DamagedError):
            _remove(file)
        else:
            self.segments.append(segment)
            self._files[segment] = file


def _survivors(segments: Sequence[Segment], in_use: Collection[str]) -> Iterator[SegmentEntry]:
    """Texts out of use stay for other branches, until they outnumber those in use."""
    places = {key: (segment, text) for segment in segments for text, key in enumerate(segment.keys)}
    wanted = places.keys() & in_use if len(places) > _SPARE_TEXTS else places.keys()
    kept = places.keys() if len(places) - len(wanted) <= max(_SPARE_TEXTS, len(in_use)) else wanted
    for key in sorted(kept):
        segment, text = places[key]
        yield entry(key, IndexedMeta.decode(segment.card(text)), Fingerprints(segment.wording(text)))


def _among(few: set[int], ascending: Sequence[int]) -> int:
    """A common word is in thousands of texts, so the unused ones are sought in them and not the other way."""
    if len(ascending) < 30 * len(few):
        return len(few.intersection(ascending))
    return sum(ascending[bisect_right(ascending, text) - 1] == text for text in few)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


class View:
    """The index as one snapshot sees it: what other snapshots left there changes no count."""

    def __init__(self, index: Index, keys: Collection[str]) -> None:
        unplaced = set(keys)
        self._segments: list[tuple[Segment, dict[str, int], set[int]]] = []
        for segment in index.segments:
            positions = dict(zip(segment.keys, range(len(segment.keys)), strict=True))
            unused = {positions.pop(key) for key in positions.keys() - unplaced}
            if positions:
                unplaced.difference_update(positions)
                self._segments.append((segment, positions, unused))
        self.unreadable = unplaced
        self.size = len(keys) - len(unplaced)
        self._counts: dict[int, int] = {}

    def count(self, number: int) -> int:
        """How many texts have the number."""
        if number not in self._counts:
            total = 0
            for segment, _, unused in self._segments:
                if texts := segment.holders(number):
                    total += len(texts) - (_among(unused, texts) if unused else 0)
            self._counts[number] = total
        return self._counts[number]

    def holders(self, number: int) -> list[str]:
        """The keys of the texts that have the number, in no fixed order."""
        keys: list[str] = []
        for segment, _, unused in self._segments:
            if texts := segment.holders(number):
                keys += map(segment.keys.__getitem__, filterfalse(unused.__contains__, texts) if unused else texts)
        return keys

    def highest(self, gains: Mapping[int, float], count: int) -> dict[str, float]:
        """Each text's sum of the gains of its numbers, by key. Texts outside the best `count` may be left out."""
        best: dict[str, float] = {}
        for segment, _, unused in self._segments:
            sums: dict[int, float] = {}
            so_far = sums.get
            for number, gain in gains.items():
                for text in segment.holders(number):
                    sums[text] = so_far(text, 0.0) + gain
            for text in unused.intersection(sums) if unused else ():
                del sums[text]
            least = min(sorted(sums.values())[-count:], default=0)
            best |= {segment.keys[text]: total for text, total in sums.items() if total >= least}
        return best

    def card(self, key: str) -> IndexedMeta:
        segment, text = self._place(key)
        return IndexedMeta.decode(segment.card(text))

    def wording(self, key: str) -> Fingerprints:
        segment, text = self._place(key)
        return Fingerprints(segment.wording(text))

    def term_count(self, key: str) -> int:
        segment, text = self._place(key)
        return segment.sizes[text]

    def _place(self, key: str) -> tuple[Segment, int]:
        for segment, positions, _ in self._segments:
            if key in positions:
                return segment, positions[key]
        raise KeyError(key)
