"""The pieces beside one, which show the site's habits at the cost of a few reads."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from content_audit.core.errors import AuditError
from content_audit.formats.document import Document
from content_audit.site.addresses import file_slug
from content_audit.site.site import Site

_FOR_WORDS = 16
_ENOUGH_USES = 2
_OPENING_BYTES = 200
_QUICK_SEARCHES = 40


class Neighbours:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._texts: dict[str, bytes] = {}
        self._in_lower_case: dict[str, bytes] = {}
        self._documents: dict[str, Document] = {}
        self._searches = 0

    def also_write(self, path: str, word: str, inside: Sequence[str] = ()) -> bool:
        """A slip is seldom made three times, and the site's terms and names are. Not as a part of those `inside`."""
        written, longer = word.encode(), [each.encode() for each in inside]
        texts = (text for text in map(self._lowered, self._nearest(path, _FOR_WORDS)) if written in text)
        writing = (text for text in texts if not longer or text.count(written) > sum(map(text.count, longer)))
        return len(list(islice(writing, _ENOUGH_USES))) == _ENOUGH_USES

    def _lowered(self, path: str) -> bytes:
        if path not in self._in_lower_case:
            self._in_lower_case[path] = self._text(path).lower()
        return self._in_lower_case[path]

    def openings(self, path: str, count: int) -> tuple[int, Iterator[Document]]:
        """How many there are, and the start of those with a heading's marks there. Each is parsed when asked for."""
        nearest = self._nearest(path, count)
        return len(nearest), (self._opening_of(each) for each in nearest if _may_have_a_heading(self._text(each)))

    def _opening_of(self, path: str) -> Document:
        if path not in self._documents:
            data = self._text(path)
            self._documents[path] = self.site.already_read(path, data) or self.site.read(path, _opening(data))
        return self._documents[path]

    def namesakes(self, path: str) -> list[str]:
        """The pieces with the same file name, less its language. One search is quicker than the index of them all."""
        name = file_slug(path)
        self._searches += 1
        if self._searches > _QUICK_SEARCHES:
            return self._by_name.get(name, [])
        return [each for each in self.site.published if name in each and file_slug(each) == name]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.site.published:
            found.setdefault(file_slug(path), []).append(path)
        return found

    @cached_property
    def _paths(self) -> list[str]:
        return sorted(self.site.published)

    def _nearest(self, path: str, count: int) -> list[str]:
        at = bisect_left(self._paths, path)
        around = list(enumerate(self._paths[max(0, at - count) : at + count + 1], max(0, at - count)))
        folder = posixpath.dirname(path)
        around.sort(key=lambda each: (posixpath.dirname(each[1]) != folder, abs(each[0] - at)))
        return [each for _, each in around if each != path][:count]

    def _text(self, path: str) -> bytes:
        if path not in self._texts:
            try:
                self._texts[path] = self.site.bytes_of(path)
            except AuditError:  # That is the other piece's trouble.
                self._texts[path] = b""
        return self._texts[path]


def _opening(data: bytes) -> bytes:
    """The front matter and the first lines after it."""
    return data[: data.find(b"\n", _end_of_head(data) + _OPENING_BYTES) + 1 or None]


def _end_of_head(data: bytes) -> int:
    head = re.match(rb"(?s)\W{0,3}(---|\+\+\+).*?\n\1", data)
    return head.end() if head else 0


def _may_have_a_heading(data: bytes) -> bool:
    opening = _opening(data)
    is_underlined = re.search(rb"[\r\n][\s\0>]*+[=-]", opening[_end_of_head(data) :])
    return b"#" in opening or bool(is_underlined)
