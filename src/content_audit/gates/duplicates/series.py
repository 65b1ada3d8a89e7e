"""Which published pieces are episodes of one series with a piece: by `duplicates.series`, or by their names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.corpus import Corpus
from content_audit.gates.duplicates.numbered_names import Naming, is_error_page, label, naming
from content_audit.repo.paths import glob_matcher

_OTHER_EPISODES = 2
"""With fewer, pieces that are named alike are a pair and not yet a series."""
_NO_DIGITS = str.maketrans("", "", "0123456789")


class Series:
    def __init__(self, subject: Subject, globs: Sequence[str]) -> None:
        self._subject = subject
        # Each glob is a series of its own.
        self._is_declared = glob_matcher(tuple(glob for glob in globs if glob_matcher((glob,))(subject.path)))
        self._namings: dict[str, Naming] = {}

    def has(self, path: str) -> bool:
        if self._is_declared(path) or self.are_error_pages(path):
            return True
        return self._naming(path) is Naming.EPISODES and self._is_family

    def is_lone_pair(self, path: str) -> bool:
        return self._naming(path) is Naming.EPISODES and not self.has(path)

    def are_error_pages(self, path: str) -> bool:
        return is_error_page(self._subject.path) and is_error_page(path)

    def may_share_a_template(self, path: str) -> bool:
        return self.has(path) or (self._naming(path) is Naming.COUNTED and self._is_family)

    @cached_property
    def template_holders(self) -> int:
        """How many other episodes must have a text for it to be their template. A declared one may have only one."""
        subject = self._subject
        declared = filter(subject.is_other, filter(self._is_declared, subject.corpus.keys))
        return len(list(islice(declared, _OTHER_EPISODES))) or _OTHER_EPISODES

    def _naming(self, path: str) -> Naming:
        if path not in self._namings:
            subject = self._subject
            # An entry of a feed is `file#id`, which names no file.
            name = path if "#" not in path or path not in subject.corpus.outside else ""
            self._namings[path] = naming(subject.path, subject.card.title, name, subject.corpus.card(path).title)
        return self._namings[path]

    @cached_property
    def _is_family(self) -> bool:
        subject, episodes = self._subject, set()
        for path in chain(subject.by_phrases, subject.by_terms, self._numbered_alike()):
            if self._naming(path) and subject.is_other(path):
                # An episode and its translation count once.
                episodes.add(label(path).numbers or label(subject.corpus.card(path).title).numbers)
                if len(episodes) == _OTHER_EPISODES:
                    return True
        return False

    def _numbered_alike(self) -> Iterator[str]:
        yield from self._subject.corpus.once(_without_digits, None).get(self._subject.path.translate(_NO_DIGITS), ())


def _without_digits(corpus: Corpus, _: None) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path, plain in zip(corpus.keys, "\0".join(corpus.keys).translate(_NO_DIGITS).split("\0"), strict=False):
        paths.setdefault(plain, []).append(path)
    return paths
