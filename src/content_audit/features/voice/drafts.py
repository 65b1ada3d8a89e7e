"""Each piece's first draft, against what it says at HEAD."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.engine.past_seals import ReusableSeals
from content_audit.engine.workspace import Workspace
from content_audit.features.voice.file_versions import FileVersion, versions_by_path
from content_audit.features.voice.pairing import Comparison, Pair, compare, same_words
from content_audit.formats.document import Document
from content_audit.formats.read_document import read_document
from content_audit.gates.audit import audit_details
from content_audit.gates.base import PastSeal, Progress
from content_audit.repo.git import Git
from content_audit.repo.git_trees import GitTree

State = Literal["edited", "untouched", "no-draft", "in-progress", "unreadable"]
"""`untouched` left `draft: true` with its words as they were. Of `no-draft`, history shows only the final text."""

_CACHE_KIND = "voice"


class DraftedPiece(NamedTuple):
    path: str
    first: FileVersion
    state: State
    comparison: Comparison | None = None


def rewrites_of(memory: ReusableSeals, paths: Iterable[str]) -> list[PastSeal]:
    """The seals of the texts that `producir` wrote for those paths."""
    seals = (seal for path in paths for seal in memory.history(path))
    return [seal for seal in seals if "rewrite_of" in audit_details(seal.result)]


class Drafts:
    def __init__(self, workspace: Workspace) -> None:
        head = workspace.git and workspace.git.find_commit("HEAD")
        if workspace.git is None or not head:
            raise AuditError(
                tr("there is no git history here to read"), fix=tr("Commit each first draft before you edit it.")
            )
        self._workspace = workspace
        self._git: Git = workspace.git
        self._head = head
        self._memory = ReusableSeals(workspace, None)

    def all(self, progress: Progress) -> list[DraftedPiece]:
        """The piece that was drafted last comes last."""
        history, prefix = versions_by_path(self._git, self._head), self._workspace.frame.prefix
        paths = [path for path in self._finals if prefix + path in history]
        found = []
        for done, path in enumerate(paths):
            progress(tr("comparing"), done, len(paths))
            found.append(self._drafted(path, history[prefix + path]))
        return sorted(found, key=lambda drafted: (drafted.first.written, drafted.first.order, drafted.path))

    def final(self, path: str) -> Document:
        return self._document(path, self._finals[path])

    @cached_property
    def _finals(self) -> dict[str, str]:
        tree = GitTree(self._git, self._workspace.root, self._head)
        return tree.content_ids(filter(self._workspace.site.is_piece, tree.paths()))

    def _drafted(self, path: str, versions: Sequence[FileVersion]) -> DraftedPiece:
        final = self._finals[path]
        if all(version.blob == final for version in versions):
            return DraftedPiece(path, versions[0], "no-draft")
        first = self._first_draft(path, versions)
        cache, key = self._workspace.site.cache, content_key(path, first.blob, final)
        if not isinstance(known := cache.get(_CACHE_KIND, key), dict):
            cache.put(_CACHE_KIND, key, known := self._compared(path, first))
        if "words" not in known:
            return DraftedPiece(path, first, known["state"])
        pairs = tuple(Pair(*pair) for pair in known["pairs"])
        return DraftedPiece(path, first, known["state"], Comparison(known["words"], known["kept"], pairs))

    def _first_draft(self, path: str, versions: Sequence[FileVersion]) -> FileVersion:
        """What `producir` wrote is a new draft, not the author's editing. A stub with no body is no draft yet."""
        names = {self._workspace.frame.from_top(version.path) for version in versions}
        rewritten = {seal.result.content_id for seal in rewrites_of(self._memory, names)}
        start = max((n for n, version in enumerate(versions) if version.blob in rewritten), default=0)
        written = (version for version in versions[start:] if _has_body(self._document(path, version.blob)))
        return next(written, versions[-1])

    def _compared(self, path: str, first: FileVersion) -> Json:
        draft, final = self._document(path, first.blob), self.final(path)
        if not final.source.text and final.problem:
            return {"state": "unreadable"}
        comparison, edited = compare(draft, final), not same_words(draft, final)
        if not comparison.words or not (edited or draft.meta.draft or final.meta.draft):
            return {"state": "no-draft"}
        state = "in-progress" if final.meta.draft else "edited" if edited else "untouched"
        return {"state": state, **comparison._asdict()}

    def _document(self, path: str, blob: str) -> Document:
        return read_document(path, self._git.blob(blob) or b"")


def _has_body(document: Document) -> bool:
    return any(block.kind in ("paragraph", "item", "cell") for block in document.blocks)
