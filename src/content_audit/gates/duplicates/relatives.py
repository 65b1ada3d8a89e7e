"""The texts that are a piece itself in another form: its translations, other versions, other files and drafts."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING

from content_audit.gates.duplicates.metadata import IndexedMeta, family_marks
from content_audit.site.addresses import Identity, file_slug
from content_audit.text.folding import fold

if TYPE_CHECKING:
    from content_audit.gates.duplicates.corpus import Corpus
    from content_audit.gates.duplicates.fingerprints import Fingerprints

_SAME_WORDS = 0.6


class Relatives:
    def __init__(self, corpus: Corpus, identity: Identity, card: IndexedMeta, wording: Fingerprints) -> None:
        self._corpus = corpus
        self._identity = identity
        self._card = card
        self._wording = wording

    @classmethod
    def of(cls, corpus: Corpus, path: str) -> Relatives:
        return cls(corpus, corpus.identity(path), corpus.card(path), corpus.wording(corpus.keys[path]))

    def includes(self, path: str) -> bool:
        if path == self._identity.path or self._is_edition(path) or self.is_same_page(path):
            return True
        outside = self._corpus.outside
        if (path in outside) == (self._identity.path in outside):
            return False
        if self._is_draft_of(path):
            return True
        note, piece = (Relatives.of(self._corpus, path), self) if path in outside else (self, None)
        editions = (piece or Relatives.of(self._corpus, path)).editions
        return any(note._is_draft_of(edition) for edition in editions)

    def is_same_page(self, path: str) -> bool:
        """In a file with another extension: `index.md` and `index.markdown`."""
        return path.rpartition(".")[0] == self._identity.path.rpartition(".")[0] and self._has_same_words(path)

    @cached_property
    def editions(self) -> list[str]:
        """Its published translations, and the same page in other versions."""
        corpus, mine = self._corpus, self._identity
        names = {mine.address.slug, file_slug(mine.path), mine.translation_of or ""} - {""}
        paths = {path for name in names for path in corpus.named(name)}
        marks = {*family_marks(self._card), *family_marks(IndexedMeta(translation_of=mine.address.slug))}
        paths.update(*map(corpus.having, marks))
        return [path for path in sorted(paths - corpus.outside - {mine.path}) if self._is_edition(path)]

    def _is_edition(self, path: str) -> bool:
        mine = self._identity.path
        return self._translates(path) or self._corpus.run_context.site.generator_of(mine).other_version(mine, path)

    def _translates(self, path: str) -> bool:
        mine, theirs = self._identity, self._corpus.identity(path)
        if not mine.translates(theirs):
            return False
        is_named = theirs.answers_to(mine.translation_of) or mine.answers_to(theirs.translation_of)
        if is_named or mine.address.language != theirs.address.language:
            return True
        # A post that was copied as a template keeps its `translationKey`.
        return bool(self._wording.sampled_phrases) and not self._has_same_words(path)

    def _has_same_words(self, path: str) -> bool:
        ours, theirs = self._wording.sampled_phrases, self._corpus.wording(self._corpus.keys[path]).sampled_phrases
        return bool(ours) and len(ours & theirs) >= _SAME_WORDS * len(ours)

    def _is_draft_of(self, path: str) -> bool:
        """A note is often named by its title, and a post by its slug, so any of their names may be the same."""
        return not _names(self._identity, self._card).isdisjoint(
            _names(self._corpus.identity(path), self._corpus.card(path))
        )


def _names(identity: Identity, card: IndexedMeta) -> set[str]:
    undated = (re.sub(r"^\d{4}-\d\d-\d\d[-_]", "", name) for name in (card.title, *identity.names))
    return {re.sub(r"[\W_]+", "", fold(name)).replace("ñ", "n") for name in undated} - {"", "index"}
