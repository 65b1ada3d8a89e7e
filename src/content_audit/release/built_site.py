"""Reads the built site, and finds text in it that no released piece accounts for.

Text is matched by runs of five words, so it does not matter which generator built it or where it put each page.
"""

import html
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple
from zlib import crc32

import numpy as np

from content_audit.core import parallel
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.html import page_paragraphs
from content_audit.release.phrases import PhraseSet, covered, phrases_of, stretches, words_of
from content_audit.repo.paths import glob_matcher, is_markdown
from content_audit.site.shown_files import SHOWN_SUFFIXES
from content_audit.site.site import Site

_PAGES = (".html", ".htm", ".xhtml")
_OTHER_TEXT = (".xml", ".rss", ".atom", ".json", ".js", ".txt", ".md")
"""Feeds, search indexes and copies of the source. They are searched for drafts, and are no pages."""
_TEMPLATES_AND_SETTINGS = (".toml", ".yml", ".yaml", ".html", ".njk", ".liquid", ".astro", ".vue", ".jsx", ".tsx")

_SENTENCE = 10
"""Fewer words in a row are a label, a date or a byline."""
_SUBSTANTIAL = 80
_OF_A_DRAFT = 15
_OF_ANOTHER_FILE = 40
_THEME_PAGES = 5
"""A paragraph on this many pages, or on most of a smaller site's, is the theme's."""
_EXCERPT_WORDS = 12
_MARKUP = re.compile(r"<[^<>]*>|\\u003c.*?(?:\\u003e|>)|\\[nrt]")
_ESCAPED_LETTER = re.compile(r"\\u([0-9a-fA-F]{4})")


class SiteFault(NamedTuple):
    page: str
    """From the built site's folder."""
    kind: Literal["draft", "unsealed", "unaccounted"]
    reason: str
    source: str | None = None
    """The file whose text is served."""


class _Paragraph(NamedTuple):
    identity: int
    unknown_words: int
    excerpt: str


class BuiltSite:
    def __init__(self, folder: Path, site: Site, pieces: Sequence[str], drafts: Collection[str]) -> None:
        """`pieces` are those that the release speaks for."""
        self._folder, self._site, self._pieces, self._drafts = folder, site, pieces, drafts
        self._files = sorted(_served(folder))
        self.pages = [name for name in self._files if name.lower().endswith(_PAGES)]
        if not self.pages:
            raise AuditError(
                tr("holds no HTML page"), fix=tr("Build the site first, and name its output folder."), path=str(folder)
            )
        self._is_listed = glob_matcher(site.policy.config.site.generated)
        self._released_files: set[str] = set()

    def faults(self) -> list[SiteFault]:
        released = PhraseSet(self._released_phrases())
        listed = filter(self._is_listed, self.pages)
        known = released.and_also(phrases_of(words_of(text)) for page in listed for text in self._paragraphs(page))
        # Listing a page excuses the file that it was made from, but never a draft.
        hidden = {path: released.others(self._prose_of(path)) for path in sorted(self._drafts)}
        hidden |= {path: known.others(self._prose_of(path)) for path in self._other_markdown()}
        served = self._served_sources({path: phrases for path, phrases in hidden.items() if len(phrases)})
        # A file that has been named is not reported again for each listing that quotes it.
        named = (self._prose_of(fault.source) for fault in served if fault.source)
        return [*served, *self._unaccounted(known.and_also(named))]

    def _released_phrases(self) -> Iterator[np.ndarray]:
        for path in self._pieces:
            try:
                piece = self._site.piece(path)
            except AuditError:
                continue
            self._released_files |= piece.files.keys()
            # The source too: a page may show what is no prose, such as a shortcode's text or a front matter value.
            names = (name for name in piece.shown if not name.lower().endswith(SHOWN_SUFFIXES))
            included = (_text(data) for _, data in self._site.tree.read_many(names))
            texts = (" ".join(block.text for block in piece.blocks), piece.document.source.text, *included)
            yield np.unique(np.concatenate([phrases_of(words_of(text)) for text in texts]))

    def _prose_of(self, path: str) -> np.ndarray:
        try:
            return phrases_of(words_of(" ".join(block.text for block in self._site.document(path).blocks)))
        except AuditError:
            return phrases_of([])

    def _other_markdown(self) -> Iterator[str]:
        spoken_for = {*self._released_files, *self._pieces, *self._drafts}
        return (path for path in self._sources if is_markdown(path) and path not in spoken_for)

    @cached_property
    def _sources(self) -> list[str]:
        root, built = self._site.tree.root, self._folder.resolve()
        inside = f"{built.relative_to(root).as_posix()}/" if built.is_relative_to(root) else "/"
        return [path for path in self._site.tree.paths() if not path.startswith(inside)]

    def _served_sources(self, hidden: Mapping[str, np.ndarray]) -> list[SiteFault]:
        """For each file, the page that holds most of it."""
        if not hidden:
            return []
        sought = PhraseSet(hidden.values())

        def search(names: Sequence[str]) -> list[tuple[str, np.ndarray]]:
            found = ((name, sought.among(phrases_of(words_of(_all_text(self._read(name)))))) for name in names)
            return [(name, phrases) for name, phrases in found if len(phrases)]

        hits = parallel.share_out(search, self._files)
        anywhere, faults = PhraseSet(phrases for _, phrases in hits), []
        for path, phrases in hidden.items():
            if self._is_served(path, anywhere.has(phrases)):
                own = self._templates.others(phrases)  # It may share some words with the site's tagline or footer.
                page, held = self._fullest(PhraseSet([own]), hits)
                if self._is_served(path, PhraseSet([held]).has(own)):
                    faults.append(self._serves(page, path))
        return faults

    def _fullest(self, sought: PhraseSet, hits: Iterable[tuple[str, np.ndarray]]) -> tuple[str, np.ndarray]:
        """Of the files that hold about the most, a page before a feed, and then the smallest: its own, not a list."""
        held = {name: sought.among(phrases) for name, phrases in hits}
        most = max(map(len, held.values()))
        full = (name for name, phrases in held.items() if len(phrases) >= 0.9 * most)
        name = min(full, key=lambda name: (not name.lower().endswith(_PAGES), (self._folder / name).stat().st_size))
        return name, held[name]

    def _is_served(self, path: str, found: np.ndarray) -> bool:
        words = sum(length for _, length in stretches(covered(found), _SENTENCE))
        if path in self._drafts:
            return words >= _OF_A_DRAFT or (len(found) >= _SENTENCE // 2 and bool(found.all()))
        return words >= _OF_ANOTHER_FILE

    @cached_property
    def _templates(self) -> PhraseSet:
        tracked = set(self._site.tree.tracked())
        names = (path for path in self._sources if path in tracked and path.endswith(_TEMPLATES_AND_SETTINGS))
        own = (name for name in names if ".dossier." not in name)
        return PhraseSet(phrases_of(words_of(_all_text(_text(data)))) for _, data in self._site.tree.read_many(own))

    def _serves(self, page: str, path: str) -> SiteFault:
        if path in self._drafts:
            return SiteFault(page, "draft", tr("it serves the text of {path}, which is a draft", path=path), path)
        reason = tr("it serves the text of {path}, which is no piece and has no seal", path=path)
        return SiteFault(page, "unsealed", reason, path)

    def _unaccounted(self, known: PhraseSet) -> Iterator[SiteFault]:
        def read(pages: Sequence[str]) -> list[list[_Paragraph]]:
            return [list(_unknown(self._paragraphs(page), known)) for page in pages]

        pages = [page for page in self.pages if not self._is_listed(page)]
        unknown = parallel.share_out(read, pages)
        repeats = Counter(identity for paragraphs in unknown for identity in {one.identity for one in paragraphs})
        theme_from = min(_THEME_PAGES, max(3, len(pages) * 3 // 4))
        for page, paragraphs in zip(pages, unknown, strict=True):
            own = list({one.identity: one for one in paragraphs if repeats[one.identity] < theme_from}.values())
            if (count := sum(one.unknown_words for one in own)) >= _SUBSTANTIAL:
                excerpt = max(own, key=lambda one: one.unknown_words).excerpt
                reason = tr(
                    "{count} of its words are in no released piece: “{excerpt} …”", count=count, excerpt=excerpt
                )
                yield SiteFault(page, "unaccounted", reason)

    def _paragraphs(self, page: str) -> list[str]:
        return page_paragraphs(self._read(page))

    def _read(self, name: str) -> str:
        try:
            return _text((self._folder / name).read_bytes())
        except OSError as error:
            raise AuditError(
                tr("cannot be read: {cause}", cause=error.strerror), path=str(self._folder / name)
            ) from None


def _unknown(paragraphs: Iterable[str], known: PhraseSet) -> Iterator[_Paragraph]:
    for text in paragraphs:
        if len(words := words_of(text)) >= _SENTENCE:
            missing = stretches(~covered(known.has(phrases_of(words))), _SENTENCE)
            if missing:
                start = missing[0][0]
                excerpt = " ".join(words[start : start + _EXCERPT_WORDS])
                yield _Paragraph(crc32(" ".join(words).encode()), sum(length for _, length in missing), excerpt)


def _served(folder: Path) -> Iterator[str]:
    """Through links too, as an upload would go."""
    walked = set()
    for parent, subfolders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in walked:
            subfolders.clear()
            continue
        walked.add(real)
        texts = (name for name in names if name.lower().endswith(_PAGES + _OTHER_TEXT))
        yield from (Path(parent, name).relative_to(folder).as_posix() for name in texts)


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace")


def _all_text(source: str) -> str:
    """Roughly, and for any format: a feed holds escaped HTML, and a search index holds it inside JSON."""
    plain = _MARKUP.sub(" ", html.unescape(_MARKUP.sub(" ", source.replace("<![CDATA[", " "))))
    return html.unescape(_ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), plain))
