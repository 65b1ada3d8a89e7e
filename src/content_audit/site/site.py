"""Which files of a tree are pieces under a policy. Reads each piece once."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar, cast
from weakref import WeakValueDictionary

from content_audit.core.cache import Cache
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.document import Document
from content_audit.formats.read_document import read_document, read_head
from content_audit.repo import paths
from content_audit.repo.tree import Overlay, Tree, blob_id, file_digest, lfs_oid
from content_audit.site.generators import Generator, Generators
from content_audit.site.linked_files import LinkedFiles
from content_audit.site.piece import Piece
from content_audit.site.policy import Policy
from content_audit.site.reference_index import ReferenceIndex
from content_audit.site.shown_files import ShownFiles
from content_audit.text.private import decode_masked

if TYPE_CHECKING:
    from content_audit.site.dossier import Dossier
    from content_audit.site.media import Media

MANIFEST_ENDINGS = (".media.yml", ".media.yaml")
DOSSIER_ENDINGS = (".dossier.yml", ".dossier.yaml")
_T = TypeVar("_T")


class Site:
    def __init__(self, tree: Tree, policy: Policy, cache: Cache | None = None) -> None:
        self.tree = tree
        self.policy = policy
        self.cache = cache or Cache()
        self.linked = LinkedFiles(tree)
        self._shown = ShownFiles(tree)
        self.generators = Generators(tree, policy.config.site.withholds_drafts)
        self._in_use: WeakValueDictionary[tuple[str, str], Document] = WeakValueDictionary()
        """The documents of pieces, by path and content id, so that a link to one does not parse it again."""
        self._indexed_texts: dict[str, bytes] = {}
        """By path. With an empty cache, each index and then the gates would read the same files again."""
        self.kept: dict[Hashable, Any] | None = None
        """For an editor: what was worked out for one edit and holds for the next. None in a single run."""

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets what the site is made from, and works out the rest."""
        return Site, (self.tree, self.policy, self.cache)

    def keep(self, key: Hashable, compute: Callable[[], _T]) -> _T:
        if self.kept is None:
            return compute()
        if key not in self.kept:
            self.kept[key] = compute()
        return cast("_T", self.kept[key])

    def generator_of(self, path: str) -> Generator:
        return self.generators.of(path)

    def with_files(self, files: Mapping[str, bytes]) -> Site:
        """This site as it would be with those files written."""
        return Site(Overlay(self.tree, files), self.policy, self.cache)

    @cached_property
    def published(self) -> dict[str, str]:
        """The content id of every piece that git tracks or that is staged, by path. A text counts once."""
        pieces = dict(self._tracked_ids)
        for path in (*self._not_pieces, *filter(self.links_to_a_piece, self.links)):
            pieces.pop(path, None)
        return pieces

    @cached_property
    def links(self) -> dict[str, str | None]:
        return self.tree.links()

    def is_piece(self, path: str) -> bool:
        return self.policy.includes(path) and path not in self._not_pieces

    def all_pieces(self) -> list[str]:
        """Untracked ones included."""
        return sorted(path for path in self.policy.included(self.tree.paths()) if path not in self._not_pieces)

    @cached_property
    def mentions(self) -> ReferenceIndex:
        untracked = self.policy.included(filterfalse(self._tracked_ids.__contains__, self.tree.paths()))
        return self.index_of(self._tracked_ids | self.tree.content_ids(untracked))

    def index_of(self, ids: Mapping[str, str]) -> ReferenceIndex:
        return ReferenceIndex(ids, self.tree, self.cache, self._indexed_texts)

    @cached_property
    def _tracked_ids(self) -> dict[str, str]:
        return self.tree.content_ids(self.policy.included(self.tree.tracked()))

    @cached_property
    def _not_pieces(self) -> set[str]:
        """Context that the site does not publish, and links that are only another name for a piece."""
        links = ((link, target) for link, target in self.links.items() if self.policy.includes(link))
        aliases = {link for link, target in links if target and self.is_another_name(link, target)}
        return aliases | {path for path in self.mentions.context_files if not self._is_page(path)}

    def is_draft(self, path: str) -> bool:
        document = self._readable(path)
        return document is not None and document.meta.draft

    def withholds(self, path: str) -> bool:
        """Where only the site's own code knows, a draft's mark is believed, and `verify --site` checks the build."""
        document = self._readable(path)
        if document is None or document.problem or not document.meta.draft:
            return False
        return self.generator_of(path).withholds(path, document.meta) is not False

    def links_to_a_piece(self, path: str) -> bool:
        """Then it is that piece's text served twice, and no copy."""
        target = self.links.get(path)
        return bool(target and self.is_piece(target) and not self.withholds(target))

    def is_another_name(self, link: str, target: str) -> bool:
        """Whether the target's seal speaks for the link too: both are judged by the same settings, and served alike."""
        if not self.policy.includes(target) or self.policy.config_for(link) != self.policy.config_for(target):
            return False
        if target in self.mentions.context_files and not self._is_page(target):
            return False
        return not self.withholds(target) or self.withholds(link)

    def _is_page(self, context: str) -> bool:
        """With no known generator, a title is what tells a page from a note."""
        document = self._readable(context) if self.policy.includes(context) else None
        if document is None or self.withholds(context):
            return False
        return bool(document.meta.title or self.generator_of(context).url(context, document.meta))

    def _readable(self, path: str) -> Document | None:
        try:
            return self.document(path)
        except AuditError:
            return None

    def document(self, path: str) -> Document:
        """Never fails for what the file holds: see `Document.problem`."""
        data = self.bytes_of(path)
        return self.already_read(path, data) or self.read(path, data)

    def bytes_of(self, path: str) -> bytes:
        return self._indexed_texts.get(path) or self.tree.read(path)

    def already_read(self, path: str, data: bytes) -> Document | None:
        return self._in_use.get((path, blob_id(data)))

    def read(self, path: str, data: bytes) -> Document:
        return self._with_own_drafts(read_document(path, data, self.policy.config.reading))

    def head(self, path: str) -> Document | None:
        """Quicker than `document`, with no blocks, links or masks. None for a file that cannot be read."""
        try:
            return self._with_own_drafts(read_head(path, self.bytes_of(path)))
        except AuditError:
            return None

    def _with_own_drafts(self, document: Document) -> Document:
        """The site's generator may have a way of its own to mark a draft."""
        meta = document.meta
        if not meta.draft and self.generator_of(document.path).is_draft(document.path, meta):
            return replace(document, meta=replace(meta, draft=True))
        return document

    def piece(self, path: str) -> Piece:
        """The piece with all its files, or an `AuditError` that says why it cannot be judged."""
        if path.lower().endswith(paths.UNREAD_SUFFIXES):
            raise AuditError(
                tr("is not Markdown, so it cannot be checked"),
                fix=tr("Take its extension out of `include`, or add the file to `exclude`."),
                path=path,
            )
        data = self._text(path)
        content_id = blob_id(data)
        document = self._in_use[path, content_id] = self.read(path, data)
        if document.problem:
            raise document.problem
        files = {path: file_digest(data)} | {image: self.tree.sha256(image) for image in self.linked.images(document)}
        if dossier := self._dossier(document):
            files[dossier.path] = self.tree.sha256(dossier.path)
        if media := self._media(document):
            files |= media.files
        context = (self._named(document, name, "audit.context") for name in document.meta.audit.context)
        sources = tuple(decode_masked(file, self._text(file)) for file in context)
        included, others = self._beyond(document)
        shown = {file: self._sha256(file) for file in others - files.keys()}
        return Piece(document, content_id, files | shown, dossier, media, sources, frozenset(shown), included)

    def _beyond(self, page: Document) -> tuple[tuple[Document, ...], set[str]]:
        """The Markdown that a page includes, and all the files that it shows. An included piece has its own seal."""
        documents, files = [page], set[str]()
        for document in documents:
            files |= self._shown.pictures(document, page.path)
            for path in sorted(self._shown.included(document) - files - {page.path}):
                if not self.is_piece(path) or self.withholds(path):
                    files.add(path)
                    documents += [self.read(path, self._text(path))] if paths.is_markdown(path) else []
        return tuple(documents[1:]), files

    def _sha256(self, path: str) -> str:
        if paths.is_markdown(path):  # The text that is judged, even if the file has been saved since it was indexed.
            return file_digest(self.bytes_of(path))
        if path.lower().endswith(paths.PICTURE_SUFFIXES):
            return self.tree.sha256(path)
        from content_audit.site.media import remembered_sha256

        return remembered_sha256(path, self.tree, self.cache)

    def _text(self, path: str) -> bytes:
        """A pointer has the digest of the real text, so judging it would seal words that nobody read."""
        data = self.bytes_of(path)
        if lfs_oid(data):
            raise AuditError(
                tr("is a Git LFS pointer, not the text"),
                fix=tr("Run `git lfs pull`. To check it in a commit too, take it out of LFS in .gitattributes."),
                path=path,
            )
        return self.tree.unfiltered(path, data)

    def _dossier(self, document: Document) -> Dossier | None:
        path = self._companion(document, document.meta.audit.dossier, "audit.dossier", DOSSIER_ENDINGS)
        if path is None:
            return None
        from content_audit.site.dossier import read_dossier

        return read_dossier(path, self._text(path))

    def _media(self, document: Document) -> Media | None:
        path = self._companion(document, document.meta.audit.media, "audit.media", MANIFEST_ENDINGS)
        if path is None:
            return None
        from content_audit.site.media import read_media

        return read_media(path, self.tree, self.cache)

    def _companion(self, document: Document, named: str | None, key: str, endings: tuple[str, ...]) -> str | None:
        if named:
            return self._named(document, named, key)
        folder, slash, stem = paths.beside(document.path, "").rpartition("/")
        found = self.tree.existing(folder + slash, [stem + ending for ending in endings])
        return folder + slash + found[0] if found else None

    def _named(self, document: Document, name: str, key: str) -> str:
        path, line = paths.resolve(name, document.path), document.where(key).line
        if not self.tree.contains(path):
            raise paths.outside_error(name, document.path, line)
        if not self.tree.exists(path):
            raise AuditError(
                tr("`{key}` names `{name}`, which is not there", key=key, name=name),
                fix=tr("Write the path from the piece's folder, and `git add` the file if it is new."),
                path=document.path,
                line=line,
            )
        return path
