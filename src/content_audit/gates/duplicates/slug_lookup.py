"""Finds the paths whose file name may be a given slug, without the slow work of computing each one's address."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from content_audit.site.addresses import normal_name

_SCANS_BEFORE_A_TABLE = 8


class SlugLookup:
    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self._plain = _plain("\0".join(("", *paths, ""))).replace("\0", "\0/")
        """Every path, each between `\\0/` and `\\0`."""
        self._scans = 0

    def like(self, name: str) -> list[str]:
        """A commit asks once or twice, which a scan answers sooner than a table is built."""
        stem = _stem(_plain(name))
        if self._scans == _SCANS_BEFORE_A_TABLE:
            return self._table.get(stem, [])
        self._scans += 1
        return list(self._scan(stem))

    def _scan(self, stem: str) -> Iterator[str]:
        plain, position, number = self._plain, 0, -1
        while (hit := plain.find(f"{stem}.", position)) >= 0 and (end := plain.find("\0", hit)) >= 0:
            number += plain.count("\0", position, hit)
            if _stem(plain[plain.rfind("\0", 0, hit) : end]) == stem:
                yield self._paths[number]
            position = end

    @cached_property
    def _table(self) -> dict[str, list[str]]:
        table = defaultdict(list)
        for path, plain in zip(self._paths, self._plain.split("\0")[1:-1], strict=True):
            table[_stem(plain)].append(path)
        return table


def _plain(paths: str) -> str:
    return normal_name(paths).replace("/index.", ".").replace("/_index.", ".")


def _stem(plain: str) -> str:
    """A generator may leave the date of `2026-01-05-post.md` out of the address."""
    name = plain.rpartition("/")[2].partition(".")[0]
    return re.sub(r"^\d{4}-\d\d-\d\d-(?=.)", "", name) if name[:1].isdigit() else name
