"""The release gate: checks, piece by piece, that a trusted key sealed these exact bytes as a pass."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import ERROR_RULES, Finding
from content_audit.engine.run import Options, check
from content_audit.engine.selection import changed_pieces, every_piece
from content_audit.engine.workspace import Workspace
from content_audit.repo.disk_trees import WorkTree
from content_audit.seal.ledger import Ledger, SealedPiece
from content_audit.seal.trust import trusted_keys
from content_audit.site.site import Site

State = Literal["sealed", "adopted", "draft", "unsealed", "stale", "not-passed", "unreadable", "repeats"]


class ReleaseStatus(NamedTuple):
    path: str
    state: State
    reason: str = ""
    seal: SealedPiece | None = None
    """The seal that lets it out, when the state is `sealed` or `adopted`."""
    other: str | None = None
    """The piece that it repeats, when the state is `repeats`."""

    @property
    def stops_release(self) -> bool:
        return self.state not in ("sealed", "adopted", "draft")


class Release:
    """The files on the disk, which are what would be published, under the policy and the keys of HEAD."""

    def __init__(self, workspace: Workspace, trust: Sequence[Path] = (), *, current_policy: bool = False) -> None:
        self.workspace = replace(workspace, site=Site(workspace.site.tree, workspace.policy_at("HEAD")))
        self._site = self.workspace.site
        self._policy_on_disk = workspace.policy
        self._current_policy = current_policy
        self.ledger = Ledger(self.workspace.store, trusted_keys(self._site.policy, trust))

    def pieces(self, since: str | None = None) -> list[str]:
        """All of them, or those that changed, or became pieces, since a ref."""
        workspace, git = self.workspace, self.workspace.git
        if since is None:
            return every_piece(workspace)
        if git is None:
            raise AuditError(tr("`--base` needs a git repository"))
        site = Site(WorkTree(git, workspace.root), workspace.policy)
        branch = Workspace(workspace.root, git, site, "branch", git.commit(since))
        return sorted({*changed_pieces(branch), *(path for path in every_piece(branch) if not branch.was_piece(path))})

    def judge(self, paths: Sequence[str]) -> list[ReleaseStatus]:
        standings = {path: self.standing(path) for path in paths}
        for path, finding in self._repeats([standing.seal for standing in standings.values() if standing.seal]):
            other = finding.related[0].path if finding.related else None
            standings[path] = ReleaseStatus(path, "repeats", finding.message, other=other)
        return list(standings.values())

    def standing(self, path: str) -> ReleaseStatus:
        draft = ReleaseStatus(path, "draft", tr("a draft is not released"))
        try:
            piece = self._site.piece(path)
        except AuditError as error:
            is_free = self._is_draft(path) and not self._hidden_page(path)
            return draft if is_free else ReleaseStatus(path, "unreadable", str(error))
        page = self._hidden_page(path) if piece.meta.draft else None
        if piece.meta.draft and not page:
            return draft
        seals = self.ledger.seals_of(path)
        current = [seal for seal in seals if seal.result.digest == piece.digest]
        if page:
            return draft if None in map(self._objection, current) else ReleaseStatus(path, "unsealed", _hides(page))
        # An audit says more than an adoption, and a model's audit more than code's alone.
        for seal in sorted(current, key=lambda seal: (seal.kind == "adoption", not seal.result.answers)):
            if self._objection(seal) is None:
                return ReleaseStatus(path, "sealed" if seal.kind == "informe" else "adopted", seal=seal)
        if current:
            return ReleaseStatus(path, "not-passed", self._objection(current[0]) or "")
        if seals:
            return ReleaseStatus(path, "stale", tr("it changed after its last seal"))
        return ReleaseStatus(path, "unsealed", tr("no trusted key has sealed it"))

    def _is_draft(self, path: str) -> bool:
        """By its own front matter: a draft may name a dossier that nobody has written yet."""
        try:
            document = self._site.document(path)
        except AuditError:
            return False
        return document.meta.draft and not document.problem

    def _hidden_page(self, draft: str) -> str | None:
        """A page that goes unchecked on the word of drafts alone. Anyone could push one, so it takes a seal."""
        context = self._site.mentions.context
        for page in sorted(filter(self._site.is_excused_page, context.get(draft, ()))):
            if all(self._is_draft(namer) for namer, named in context.items() if page in named):
                return page
        return None

    def _objection(self, seal: SealedPiece) -> str | None:
        """Why the seal releases nothing, if so."""
        return self._own_objection(seal) or (None if self._debt_is_sealed(seal) else _unsealed_debt())

    def _own_objection(self, seal: SealedPiece) -> str | None:
        if seal.kind == "adoption":
            return None
        if (verdict := seal.result.verdict) != "pass":
            return tr("its seal says `{verdict}`", verdict=verdict)
        if ways := seal.informe.narrowed or seal.result.narrowed:
            return tr("its run was narrowed: {way}", way=ways[0])
        if seal.informe.policy == self._site.policy.digest:
            return None
        if seal.informe.policy == self._policy_on_disk.digest and seal.informe.policy not in self._past_policies:
            return tr("it was judged by a policy that is not committed")
        if self._current_policy:
            return tr("it was judged by an earlier policy")
        if seal.informe.policy not in self._past_policies:
            return tr("it was judged by a policy that is not in this branch's history (is the clone shallow?)")
        return None

    def _debt_is_sealed(self, seal: SealedPiece) -> bool:
        """Follows inherited findings back, edit by edit, to a version that passed by itself or was adopted."""
        pending, seen = [seal], set()
        while pending:
            result = pending.pop().result
            if result.base_digest is None:
                return True
            if result.base_digest not in seen:
                seen.add(result.base_digest)
                earlier = self.ledger.seals_of(result.base_path or result.path)
                pending += [s for s in earlier if s.result.digest == result.base_digest and not self._own_objection(s)]
        return False

    @cached_property
    def _past_policies(self) -> set[str]:
        """First parents only: a policy that lived only on a merged branch was never this branch's."""
        workspace, git = self.workspace, self.workspace.git
        if git is None or not git.find_commit("HEAD"):
            return set()
        digests: dict[str, str | None] = {}
        files, searched = {CONFIG_NAME}, set[str]()
        while files != searched:
            searched = set(files)
            paths = [top for path in files if (top := workspace.frame.to_top(path))]
            commits = git.text("rev-list", "--first-parent", "HEAD", "--", *paths).split()
            roots = git.text("rev-list", "--first-parent", "--max-parents=0", "HEAD").split()
            for commit in {*commits, *roots} - digests.keys():
                try:
                    policy = workspace.policy_at(commit)
                    digests[commit] = policy.digest
                    files |= policy.named_files
                except AuditError:
                    digests[commit] = None
        return {digest for digest in digests.values() if digest}

    def _repeats(self, seals: Sequence[SealedPiece]) -> Iterator[tuple[str, Finding]]:
        """Two pull requests can each be new and repeat each other."""
        published = self._site.published
        informes = {seal.envelope_id: seal.informe for seal in seals}
        saw_all = {name for name, informe in informes.items() if informe.has_compared_all(published)}
        suspects = [seal.result.path for seal in seals if seal.envelope_id not in saw_all]
        for piece in check(self.workspace, suspects, Options(only=("duplicates",), offline=True)).result.pieces:
            for finding in (f for f in piece.findings if f.gate == "duplicates" and f.severity != "advice"):
                other = finding.related[0].path if finding.related else None
                uncompared = other in published and other != piece.path and not self._compared(piece.path, other or "")
                if uncompared or finding.rule in ERROR_RULES:
                    yield piece.path, finding
                    break

    def _compared(self, one: str, other: str) -> bool:
        if self.standing(other).state == "draft":
            return True
        return self._saw(one, other) or self._saw(other, one)

    def _saw(self, judge: str, seen: str) -> bool:
        released, content_id = self.standing(judge).seal, self._site.published.get(seen)
        if released is None or content_id is None:
            return False
        seals = (seal for seal in self.ledger.seals_of(judge) if seal.result.digest == released.result.digest)
        return any(seal.informe.has_compared(seen, content_id) and not self._objection(seal) for seal in seals)


def _hides(page: str) -> str:
    return tr(
        "this draft names {page} as context, so that page goes unchecked. Seal the draft, or `exclude` the page",
        page=page,
    )


def _unsealed_debt() -> str:
    return tr("it passed by inheriting findings from a version that has no passing or adopted seal")
