"""The published texts of one snapshot, by path. Brings the index up to date with them."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar, cast

from content_audit.core import parallel
from content_audit.core.cache import content_key
from content_audit.core.log import log
from content_audit.core.messages import tr
from content_audit.gates.base import Progress, RunContext, no_progress
from content_audit.gates.duplicates.database import DamagedError, Database
from content_audit.gates.duplicates.index import FILE_NAME, Index, View
from content_audit.gates.duplicates.metadata import (
    NAMES_MANIFEST,
    IndexedMeta,
    IndexedText,
    IndexEntry,
    entry,
    name_mark,
)
from content_audit.gates.duplicates.slug_lookup import SlugLookup
from content_audit.gates.duplicates.sources import TextSource, manifests_of, pieces_text_source, texts_at
from content_audit.site.addresses import Identity, identity_of
from content_audit.site.piece import Piece

_T = TypeVar("_T")
_H = TypeVar("_H", bound=Hashable)
_WORDINGS_IN_MEMORY = 1024
_TEXTS_IN_MEMORY = 256
_GAPS_SHOWN = 3


def consult(
    run_context: RunContext, also: Sequence[str], work: Callable[[Corpus], _T], read: Sequence[Piece] = ()
) -> _T:
    """Runs `work` on the published set, and again on a new index if this one turns out to be damaged."""
    folder = run_context.cache.folder / "duplicates" / content_key(str(run_context.site.tree.root))[:16]
    kept, key = run_context.site.kept, (Corpus, tuple(also))

    def run(*, afresh: bool) -> _T:
        with ExitStack() as opened:
            corpus = kept.pop(key, None) if kept else None
            if corpus is None:
                database = opened.enter_context(closing(Database(folder / FILE_NAME, afresh=afresh)))
                corpus = Corpus(run_context, Index(database), also, read)
                if kept is not None:
                    weakref.finalize(corpus, opened.pop_all().close)
            corpus.run_context = run_context
            result = work(corpus)
            if kept is not None:
                kept[key] = corpus
            return result

    try:
        return run(afresh=False)
    except DamagedError:
        return run(afresh=True)


class Corpus:
    def __init__(self, run_context: RunContext, index: Index, also: Sequence[str], read: Sequence[Piece]) -> None:
        self.run_context = run_context
        self._index = index
        self._pieces = pieces_text_source(run_context.site, read)
        self._text_sources = [self._pieces]
        self._gaps: list[str] = []
        self.outside: set[str] = set()
        """The paths that `also` brought."""
        if also:
            self._add_also(also)
        self.keys: dict[str, str] = {}
        """The key of each text in the index, by path."""
        self.view = self._bring_up_to_date(self._text_sources)
        named = {
            path: self.card(path).media for path in self.having(NAMES_MANIFEST) if path in run_context.site.published
        }
        if manifests := manifests_of(run_context.site, named):
            self._add_transcripts(manifests)
        self._leave_out_unreadable()
        self.wording = lru_cache(_WORDINGS_IN_MEMORY)(self.view.wording)
        self.text = lru_cache(_TEXTS_IN_MEMORY)(self._text)
        self._identities: dict[str, Identity] = {}
        self._results: dict[Hashable, Any] = {}

    @property
    def not_compared(self) -> str | None:
        """What belongs to the published set and is not here."""
        return "; ".join(self._gaps[:_GAPS_SHOWN] + ["…"] * (len(self._gaps) > _GAPS_SHOWN)) or None

    def once(self, compute: Callable[[Corpus, _H], _T], argument: _H) -> _T:
        """For what is the same for every piece of a run."""
        if (compute, argument) not in self._results:
            self._results[compute, argument] = compute(self, argument)
        return cast("_T", self._results[compute, argument])

    def _add_also(self, also: Sequence[str]) -> None:
        from content_audit.gates.duplicates.also import also_text_sources

        text_sources, self._gaps = also_text_sources(self.run_context, also)
        self._text_sources[:0] = text_sources
        self.outside = {path for text_source in text_sources for path in text_source.keys}

    def _add_transcripts(self, manifests: Mapping[str, str]) -> None:
        from content_audit.gates.duplicates.transcripts import transcripts_text_source

        self._text_sources.append(transcripts_text_source(self.run_context, self.keys, manifests))
        self.view = self._bring_up_to_date(self._text_sources[-1:])

    def _bring_up_to_date(self, text_sources: Sequence[TextSource]) -> View:
        earlier = list(self.keys.values())
        for text_source in text_sources:
            self.keys |= text_source.keys
        self._path_by_key = dict(zip(self.keys.values(), self.keys, strict=True))
        lacking = self._index.lacking(self._path_by_key)
        log("index: %d texts known, %d to read", len(self._path_by_key) - len(lacking), len(lacking))
        if lacking:
            wanted = {self._path_by_key[key]: key for key in lacking}
            self._index.add(self._entries(wanted), {*self._path_by_key, *earlier})
        self.__dict__.pop("_twins", None)
        return View(self._index, self._path_by_key)

    def _entries(self, wanted: Mapping[str, str]) -> list[IndexEntry]:
        label, pieces = tr("Indexing published pieces"), self._pieces

        def read(text_sources: Sequence[TextSource], progress: Progress, share: Sequence[str]) -> list[IndexEntry]:
            entries = []
            for path, text in texts_at(share, text_sources):
                entries.append(entry(wanted[path], text.card(), text.wording))
                progress(label, len(entries) * len(wanted) // len(share), len(wanted))
            return entries

        # Only the pieces are many, and only their source can be sent to another process.
        shared = sorted(wanted.keys() & pieces.keys) if self._text_sources[-1] is pieces else []
        here = partial(read, self._text_sources, self.run_context.progress)
        others = here(sorted(wanted.keys() - shared))
        return others + parallel.share_out(partial(read, [pieces], no_progress), shared, here=here)

    def _leave_out_unreadable(self) -> None:
        for key in sorted(self.view.unreadable):
            for path in self.paths(key):
                self._gaps.append(tr("{path} cannot be read", path=path))
                del self.keys[path]

    def texts(self, paths: Sequence[str]) -> Iterator[tuple[str, IndexedText]]:
        return texts_at(paths, self._text_sources)

    def _text(self, path: str) -> IndexedText | None:
        return dict(self.texts([path])).get(path)

    @cached_property
    def _twins(self) -> dict[str, list[str]]:
        """The paths of each text that has several."""
        twins: dict[str, list[str]] = {}
        if len(self._path_by_key) < len(self.keys):
            for path, key in self.keys.items():
                if path != self._path_by_key[key]:
                    twins.setdefault(key, [self._path_by_key[key]]).append(path)
        return twins

    def paths(self, key: str) -> list[str]:
        return sorted(self._twins[key]) if key in self._twins else [self._path_by_key[key]]

    def having(self, number: int) -> list[str]:
        return sorted(path for key in self.view.holders(number) for path in self.paths(key))

    def card(self, path: str) -> IndexedMeta:
        return self.view.card(self.keys[path])

    def identity(self, path: str) -> Identity:
        if path not in self._identities:
            self._identities[path] = identity_of(path, self.card(path).meta)
        return self._identities[path]

    def named(self, name: str) -> list[str]:
        """The paths of the pieces that answer to a slug, an id, an alias or a path."""
        return [path for path in self.named_like(name) if self.identity(path).answers_to(name)]

    def named_like(self, name: str) -> list[str]:
        """Those too that have a date before the name, or have it at the end of their address."""
        return sorted({*self.having(name_mark(name)), *self._stems.like(name)})

    @cached_property
    def _stems(self) -> SlugLookup:
        return SlugLookup(list(self.keys))
