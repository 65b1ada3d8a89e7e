"""The index of published texts. It is keyed by content, so one index serves every branch and snapshot of a site."""

import sys
from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, filterfalse

from content_audit.core.cache import content_key
from content_audit.gates.duplicates.database import Database
from content_audit.gates.duplicates.fingerprints import Fingerprints
from content_audit.gates.duplicates.metadata import IndexedMeta, IndexEntry, entry
from content_audit.gates.duplicates.postings import PostingsBatch, pack_batch
from content_audit.text.stems import stemmer_version
from content_audit.version import __version__

_FORMAT = "6"
"""Raise it with any change to how prose is read or encoded."""
_VERSION = content_key(_FORMAT, __version__, stemmer_version(), sys.byteorder, str(sys.version_info[:2]))[:16]
FILE_NAME = f"{_VERSION}.sqlite"
_MERGE_RATIO = 3
_SPARE_TEXTS = 200


class Index:
    """Each text has a row for its metadata and one for its words. One more row lists the batches of postings."""

    def __init__(self, database: Database) -> None:
        self._database = database
        names = [] if database.is_empty else database.read("batches").decode().split()
        self.batches = [PostingsBatch(database, name) for name in names]
        """Largest first."""

    def card(self, key: str) -> IndexedMeta:
        return IndexedMeta.decode(self._database.read(f"card {key}"))

    def wording(self, key: str) -> Fingerprints:
        return Fingerprints(self._database.read(f"wording {key}"))

    def lacking(self, keys: Iterable[str]) -> set[str]:
        return set(keys).difference(*(batch.keys for batch in self.batches))

    def add(self, entries: Sequence[IndexEntry], in_use: Collection[str]) -> None:
        """Merges them with the batches of about their size, so that there are few and a commit writes little."""
        if not entries:
            return
        merged_keys: set[str] = set()
        outdated: list[str] = []
        while self.batches and len(self.batches[-1].keys) < _MERGE_RATIO * (len(entries) + len(merged_keys)):
            batch = self.batches.pop()
            merged_keys.update(batch.keys)
            outdated += batch.row_names()
        dropped = _not_worth_keeping(merged_keys, in_use)
        outdated += (f"{row} {key}" for key in dropped for row in ("card", "wording"))
        kept = (entry(key, self.card(key), self.wording(key)) for key in sorted(merged_keys - dropped))
        name, rows = pack_batch(chain(entries, kept))
        for new in entries:
            rows |= {f"card {new.key}": new.card, f"wording {new.key}": new.wording}
        rows["batches"] = " ".join([*(batch.name for batch in self.batches), name]).encode()
        self._database.write(rows, delete=outdated)
        self.batches.append(PostingsBatch(self._database, name))


def _not_worth_keeping(keys: set[str], in_use: Collection[str]) -> set[str]:
    """Texts out of use stay for other branches, until they outnumber those in use."""
    unused = {key for key in keys if key not in in_use}
    return unused if len(unused) > max(_SPARE_TEXTS, len(in_use)) else set()


class View:
    """The index as one snapshot sees it: what other snapshots left there changes no count."""

    def __init__(self, index: Index, keys: Collection[str]) -> None:
        self.card, self.wording = index.card, index.wording
        unplaced = set(keys)
        self._batches: list[tuple[PostingsBatch, dict[str, int], set[int]]] = []
        for batch in index.batches:
            positions = dict(zip(batch.keys, range(len(batch.keys)), strict=True))
            unused = {positions.pop(key) for key in positions.keys() - unplaced}
            if positions:
                unplaced.difference_update(positions)
                self._batches.append((batch, positions, unused))
        self.unreadable = unplaced
        self.size = len(keys) - len(unplaced)
        self._counts: dict[int, int] = {}

    def count(self, number: int) -> int:
        """How many texts have the number."""
        if number not in self._counts:
            total = 0
            for batch, _, unused in self._batches:
                if texts := batch.holders(number):
                    total += len(texts) - (_among(unused, texts) if unused else 0)
            self._counts[number] = total
        return self._counts[number]

    def holders(self, number: int) -> list[str]:
        """The keys of the texts that have the number, in no fixed order."""
        keys: list[str] = []
        for batch, _, unused in self._batches:
            if texts := batch.holders(number):
                keys += map(batch.keys.__getitem__, filterfalse(unused.__contains__, texts) if unused else texts)
        return keys

    def highest(self, gains: Mapping[int, float], count: int) -> dict[str, float]:
        """Each text's sum of the gains of its numbers, by key. Texts outside the best `count` may be left out."""
        best: dict[str, float] = {}
        for batch, _, unused in self._batches:
            sums: dict[int, float] = {}
            so_far = sums.get
            for number, gain in gains.items():
                for text in batch.holders(number):
                    sums[text] = so_far(text, 0.0) + gain
            for text in unused.intersection(sums) if unused else ():
                del sums[text]
            least = min(sorted(sums.values())[-count:], default=0)
            best |= {batch.keys[text]: total for text, total in sums.items() if total >= least}
        return best

    def term_count(self, key: str) -> int:
        return next(batch.term_counts[positions[key]] for batch, positions, _ in self._batches if key in positions)


def _among(few: set[int], ascending: Sequence[int]) -> int:
    """A common word is in thousands of texts, so the unused ones are sought in them and not the other way."""
    if len(ascending) < 30 * len(few):
        return len(few.intersection(ascending))
    return sum(ascending[bisect_right(ascending, text) - 1] == text for text in few)
