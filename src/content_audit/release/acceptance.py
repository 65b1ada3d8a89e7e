"""Whether a trusted statement accepted a finding.

A seal accepts what it looked at and passed, an approval the review that it cleared, and an adoption what was there.
Inheriting accepts nothing: it only says that an earlier version had the finding too, so that version is asked.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.result import Finding
from content_audit.engine.rules import EXAM_CHANGED
from content_audit.engine.settings_changes import still_holds
from content_audit.engine.verdict import has_grown
from content_audit.engine.workspace import Workspace
from content_audit.release.policy_history import PolicyHistory
from content_audit.repo.git_trees import GitTree
from content_audit.repo.tree import file_digest
from content_audit.seal.ledger import Ledger, SealedPiece
from content_audit.seal.seen import absence, fingerprint, texts_among, unpack
from content_audit.site.piece import Piece

_EDITS = 2
"""Each check lets a fault grow by one small edit. A release lets it grow by this many in all: one for each piece."""


class _Text(NamedTuple):
    """One version of what a piece says."""

    path: str
    files: frozenset[tuple[str, str]]

    @classmethod
    def sealed(cls, seal: SealedPiece) -> "_Text":
        return cls(seal.result.path, texts_among(seal.result.files, seal.result.path))


class Acceptance:
    def __init__(
        self, workspace: Workspace, ledger: Ledger, policies: PolicyHistory, counts: Callable[[SealedPiece], bool]
    ) -> None:
        """`counts` says whether a seal is a full pass under one of the branch's policies, or an adoption."""
        self._workspace = workspace
        self._ledger = ledger
        self._policies = policies
        self._counts = counts
        self._marks = lru_cache(8)(unpack)
        self._compared = lru_cache(8)(lambda envelope_id: unpack(ledger.compared(envelope_id)))
        self._tree_at = lru_cache(4)(GitTree)
        self._commit_had = cache(self._read_commit)

    def covers_inherited(self, seal: SealedPiece) -> bool:
        """Whether what the seal inherited comes from a version that passed by itself or was adopted."""
        return any(one.result.base_digest is None for one in self._inherited_from(seal))

    def grown_fault(self, seal: SealedPiece) -> Finding | None:
        """An inherited finding that small edits have made much worse than it was."""
        sized = {f.id: f for f in seal.result.findings if _is_an_inherited_stop(f) and f.amount and not other_piece(f)}
        earlier = (then for one in self._inherited_from(seal) for then in one.result.findings) if sized else ()
        return next((now for then in earlier if (now := sized.get(then.id)) and has_grown(now, then, _EDITS)), None)

    def _inherited_from(self, seal: SealedPiece) -> Iterator[SealedPiece]:
        """The seal itself, and then back, edit by edit, for as long as each one inherited."""
        pending, seen = [seal], set[str | None]([None])
        while pending:
            yield (one := pending.pop())
            if one.result.base_digest not in seen:
                seen.add(one.result.base_digest)
                pending += self._bases(one)

    def open_settings_review(self, piece: Piece, seal: SealedPiece) -> Finding | None:
        """A piece that changed how it is judged needs a person's word for that, however often it was edited since."""
        if seal.kind == "adoption" or seal.informe.version == 1:
            return None
        waiting: dict[str, Finding] = {}
        for one in sorted(self._ledger.history_of(piece.path), key=lambda one: one.informe.time):
            changes = [f for f in one.result.findings if f.rule == EXAM_CHANGED.id]
            if one.kind == "adoption" or (one.informe.version == 1 and self._counts(one)):
                waiting.clear()
            waiting |= {f.id: f for f in changes if f.severity != "advice"}
            for approved in (f for f in changes if f.approved_by and self._counts(one)):
                waiting.pop(approved.id, None)
        return next((f for f in waiting.values() if still_holds(f, piece, self._workspace.policy)), None)

    def covers_repetition(self, piece: Piece, other: Piece, finding: Finding) -> bool:
        """Either piece's seal may have accepted it, but only if it was compared with the other piece."""
        first, second = (_Text(one.path, texts_among(one.files, one.path)) for one in (piece, other))
        pending = [(first, second), (second, first)]
        seen = set(pending)
        while pending:
            judged, against = pending.pop()
            for seal in self._seals_of(judged):
                for earlier in self._accepts_or_asks(seal, against, finding):
                    if earlier is None:
                        return True
                    pending += {earlier, earlier[::-1]} - seen
                    seen |= {earlier, earlier[::-1]}
        return False

    def _accepts_or_asks(self, seal: SealedPiece, against: _Text, now: Finding) -> Iterator[tuple[_Text, _Text] | None]:
        """None if the seal accepted the repetition; else the pairs of earlier versions that it took it from."""
        excused = [f for f in seal.result.findings if (_is_an_inherited_stop(f) or f.approved_by) and other_piece(f)]
        if not any(other_piece(then) == against.path for then in excused) and self._saw(seal, against):
            yield None
        for version in self._version_seen(seal, against) if excused else ():
            # Version 1 recorded no sizes, and some of its rules have been split since.
            vouched = version == against or seal.informe.version == 1
            same = [f for f in excused if other_piece(f) == version.path and _is_no_worse(now, f, vouched)]
            if any(then.inherited for then in same):
                yield from product(map(_Text.sealed, self._bases(seal)), self._at_the_base(seal, version))
            elif same:
                yield None

    def _at_the_base(self, seal: SealedPiece, other: _Text) -> list[_Text]:
        """The change that the seal judged may have edited the other piece too."""
        together = self._ledger.by_id(seal.envelope_id).get(other.path)
        edited = self._bases(together) if together and _Text.sealed(together) == other else ()
        return [other, *map(_Text.sealed, edited)]

    def _version_seen(self, seal: SealedPiece, other: _Text) -> Iterator[_Text]:
        """Whoever saw a piece with its transcript saw every file of the version that had none, and not that version."""
        seen = [text for text in {other, *self._earlier_texts(other.path)} if self._saw(seal, text)]
        return (text for text in seen if not any(text.files < fuller.files for fuller in seen))

    def _bases(self, seal: SealedPiece) -> list[SealedPiece]:
        result = seal.result
        earlier = self._ledger.seals_of(result.base_path or result.path)
        return [one for one in earlier if one.result.digest == _base_digest(seal, one) and self._counts(one)]

    def _seals_of(self, text: _Text) -> Iterator[SealedPiece]:
        return (seal for seal in self._ledger.seals_of(text.path) if _Text.sealed(seal) == text and self._counts(seal))

    def _earlier_texts(self, path: str) -> set[_Text]:
        return {_Text.sealed(seal) for seal in self._ledger.history_of(path)}

    def _saw(self, seal: SealedPiece, text: _Text) -> bool:
        """Whether that version of the other piece was published when the seal was made."""
        if (seen := seal.informe.seen) is None:
            return self._saw_in_version_1(seal, text)
        marks, together = self._marks(seen.changed), self._ledger.by_id(seal.envelope_id).get(text.path)
        if together and absence(text.path) not in marks:
            return _Text.sealed(together) == text
        policy = self._policies.policy(seal.informe.policy)
        if policy is None or not policy.includes(text.path):
            return False
        return all(
            fingerprint(file, sha256) in marks
            if absence(file) in marks
            else self._commit_had(seen.commit, file, sha256)
            for file, sha256 in text.files
        )

    def _saw_in_version_1(self, seal: SealedPiece, text: _Text) -> bool:
        """It knew a piece by its own file alone, so it says nothing of a transcript that has changed since."""
        seals = self._ledger.seals_of(text.path)
        own = [one for one in seals if _Text.sealed(one) == text]
        ids = {one.result.content_id or "" for one in own}
        if all(one.informe.version > 1 for one in own) and any(
            one.informe.version == 1 and one.result.content_id in ids for one in seals
        ):
            return False
        # A checkout with other line ends seals another id than the one that git has.
        if dict(text.files)[text.path] == self._sha256_now(text.path):
            ids.add(self._workspace.site.published.get(text.path, ""))
        compared = self._compared(seal.envelope_id)
        return any(fingerprint(text.path, content_id) in compared for content_id in ids)

    def _sha256_now(self, path: str) -> str | None:
        return next((file_digest(data) for _, data in self._workspace.site.tree.read_many([path])), None)

    def _read_commit(self, commit: str | None, path: str, wanted: str) -> bool:
        workspace = self._workspace
        git, top = workspace.git, workspace.frame.to_top(path)
        if not (git and commit and top):
            return False
        data = git.blob(f"{commit}:{top}") if top.isprintable() else None
        if data is not None and file_digest(data) == wanted:
            return True
        # Listing a whole commit is slow, so it is left for a link, and for a file that git stores filtered.
        with suppress(AuditError):
            return self._tree_at(git, workspace.root, commit).sha256(path) == wanted
        return False


def other_piece(finding: Finding) -> str | None:
    """What a finding of the duplicates gate is about, besides its own piece."""
    return finding.related[0].path if finding.gate == "duplicates" and finding.related else None


def _is_an_inherited_stop(finding: Finding) -> bool:
    return bool(finding.inherited and not finding.old_advice)


def _base_digest(seal: SealedPiece, earlier: SealedPiece) -> str | None:
    """In the version that the earlier seal used."""
    return (earlier.informe.version == 1 and seal.result.base_digest_v1) or seal.result.base_digest


def _is_no_worse(now: Finding, then: Finding, is_vouched_for: bool) -> bool:
    """The two pieces may be stopped by different rules for the same words, so sizes are compared when there are any."""
    if now.amount is not None and then.amount is not None:
        return not has_grown(now, then, _EDITS)
    return is_vouched_for or now.rule == then.rule
