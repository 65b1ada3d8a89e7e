"""The release gate.

A piece goes out only when a trusted statement covers every byte that a reader gets from it, and every finding that
stands against it was accepted by a trusted statement and is no worse than it was then. What depends on those bytes
alone is read from the seal. What depends on the rest of the site is found again, in the tree that is going out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import ERROR_RULES, Finding, GateName
from content_audit.engine.broken_links import LINK_RULES
from content_audit.engine.run import Options, check
from content_audit.engine.selection import changed_pieces, every_piece, touched_files
from content_audit.engine.workspace import Workspace
from content_audit.gates.base import Progress, no_progress
from content_audit.release.acceptance import Acceptance, other_piece
from content_audit.release.coverage import Coverage
from content_audit.release.policy_history import PolicyHistory
from content_audit.repo.disk_trees import WorkTree
from content_audit.seal.ledger import Ledger, SealedPiece
from content_audit.seal.trust import trusted_keys
from content_audit.site.piece import Piece
from content_audit.site.policy import Policy
from content_audit.site.site import Site

if TYPE_CHECKING:
    from content_audit.release.built_site import BuiltSite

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
        self._coverage = Coverage(self.workspace)
        self._policies = PolicyHistory(self.workspace)
        self._acceptance = Acceptance(self.workspace, self.ledger, self._policies, self._counts)

    def pieces(self, since: str | None = None) -> list[str]:
        """All of them, or those that changed, or became pieces, since a ref."""
        workspace, git = self.workspace, self.workspace.git
        if since is None:
            return every_piece(workspace)
        if git is None:
            raise AuditError(tr("`--base` needs a git repository"))
        site = Site(WorkTree(git, workspace.root), workspace.policy)
        branch = Workspace(workspace.root, git, site, "branch", git.commit(since))
        selected, touched = set(changed_pieces(branch)), touched_files(branch)
        return [path for path in every_piece(branch) if path in selected or _has_new_content(path, branch, touched)]

    def judge(self, paths: Sequence[str], progress: Progress = no_progress) -> list[ReleaseStatus]:
        """Each piece's standing, and then what the rest of the site now holds against it."""
        self._policies.compare(self._latest_passes(paths))
        standings = {}
        for done, path in enumerate(paths):
            progress(tr("reading"), done, len(paths))
            standings[path] = self.standing(path)
        sealed = {path: standing.seal for path, standing in standings.items() if standing.seal}
        for path, finding in self._broken_links(sealed):
            reason = tr("a link broke after its seal. {fault}", fault=finding.message)
            standings[path] = ReleaseStatus(path, "not-passed", reason)
        for path, finding in self._found_again("duplicates", list(sealed), progress):
            if standings[path].seal and not self._is_accepted(path, finding):
                standings[path] = ReleaseStatus(path, "repeats", finding.message, other=other_piece(finding))
        return list(standings.values())

    def built_site(self, folder: Path, standings: Sequence[ReleaseStatus]) -> "BuiltSite":
        """`standings` are those of every piece. One that is refused has been named already, so it is not sought."""
        from content_audit.release.built_site import BuiltSite

        drafts = {standing.path for standing in standings if standing.state == "draft"}
        return BuiltSite(folder, self._site, [one.path for one in standings if one.path not in drafts], drafts)

    def standing(self, path: str) -> ReleaseStatus:
        """By the piece's own files and seals. It runs no gate over the site, so it is quick."""
        try:
            piece = self._site.piece(path)
        except AuditError as error:
            # A draft may name a dossier that nobody has written yet.
            return _draft(path) if self._site.withholds(path) else ReleaseStatus(path, "unreadable", str(error))
        if piece.meta.draft and self._site.withholds(path):
            return _draft(path)
        seals = self.ledger.seals_of(path)
        current = [seal for seal in seals if not self._coverage.changed_files(piece, seal.result, seal.informe)]
        # An audit says more than an adoption, and a model's audit more than code's alone.
        for seal in sorted(current, key=lambda seal: (seal.kind == "adoption", not seal.result.answers)):
            if self._objection(piece, seal) is None:
                return ReleaseStatus(path, "sealed" if seal.kind == "informe" else "adopted", seal=seal)
        if piece.meta.draft:
            return ReleaseStatus(path, "unsealed", _published_draft(self._site.generator_of(path).name))
        if current:
            return ReleaseStatus(path, "not-passed", self._objection(piece, current[0]) or "")
        if seals:
            changed = self._coverage.changed_files(piece, seals[0].result, seals[0].informe)
            which = "" if changed == [path] else f" ({', '.join(changed[:3])})"
            return ReleaseStatus(path, "stale", tr("it changed after its last seal") + which)
        return ReleaseStatus(path, "unsealed", tr("no trusted key has sealed it"))

    def _objection(self, piece: Piece, seal: SealedPiece) -> str | None:
        """Why a seal of these very bytes releases nothing, if so."""
        if flaw := self._flaw(seal):
            return flaw
        if not self._acceptance.covers_inherited(seal):
            return tr("it passed by inheriting findings from a version that has no passing or adopted seal")
        if grown := self._acceptance.grown_fault(seal):
            return tr("an old fault has grown, edit by edit. {fault}", fault=grown.message)
        if review := self._acceptance.open_settings_review(piece, seal):
            return tr(
                "nobody has approved an earlier change. {change} Check and approve it with a `--base` from before it",
                change=review.message,
            )
        return None

    def _counts(self, seal: SealedPiece) -> bool:
        return self._flaw(seal) is None

    def _flaw(self, seal: SealedPiece) -> str | None:
        """What keeps a seal from being a full pass under one of this branch's policies."""
        if seal.kind == "adoption":
            return None
        if (verdict := seal.result.verdict) != "pass":
            causes = [finding.message for finding in seal.result.findings if finding.severity != "advice"]
            return ". ".join([tr("its seal says `{verdict}`", verdict=verdict), *causes[:1]])
        if ways := seal.informe.narrowed or seal.result.narrowed:
            return tr("its run was narrowed: {way}", way=ways[0])
        if seal.result.draft:
            return tr("it was sealed as a draft")
        return self._policy_flaw(seal)

    def _policy_flaw(self, seal: SealedPiece) -> str | None:
        digest = seal.informe.policy
        if digest == self._site.policy.digest:
            return None
        is_own = self._policies.is_own(digest)
        if digest == self._policy_on_disk.digest and not is_own:
            return tr("it was judged by a policy that is not committed")
        if self._current_policy:
            return tr("it was judged by an earlier policy")
        if is_own:
            return None
        if not self._policies.is_merged(digest):
            return tr("it was judged by a policy that is not in this branch's history (is the clone shallow?)")
        if not self._policies.was_as_strict(seal):
            return tr("it was judged by the policy of a merged branch, which asked less of it than this branch's")
        return None

    def _latest_passes(self, paths: Iterable[str]) -> Iterator[SealedPiece]:
        for path in () if self._current_policy else paths:
            yield from [s for s in self.ledger.seals_of(path) if (s.kind, s.result.verdict) == ("informe", "pass")][:1]

    def _broken_links(self, sealed: Mapping[str, SealedPiece]) -> Iterator[tuple[str, Finding]]:
        """Only by a rule that stopped a piece when its seal was made too: a seal outlives its policy."""
        asked = {}
        for path, seal in sealed.items():
            now = _stopping_link_rules(self._site.policy, path)
            if now and seal.kind == "informe" and seal.informe.version > 1:
                asked[path] = now & _stopping_link_rules(self._policies.policy(seal.informe.policy), path)
        for path, finding in self._found_again("text", [path for path in asked if asked[path]]):
            if finding.rule in asked[path] and all(finding.id != then.id for then in sealed[path].result.findings):
                yield path, finding

    def _found_again(
        self, gate: GateName, paths: Sequence[str], progress: Progress = no_progress
    ) -> Iterator[tuple[str, Finding]]:
        """Two changes can each be fine, and be wrong together."""
        for piece in check(self.workspace, paths, Options(only=(gate,), offline=True, progress=progress)).result.pieces:
            for finding in piece.findings:
                if finding.gate == gate and finding.severity != "advice":
                    yield piece.path, finding

    def _is_accepted(self, path: str, finding: Finding) -> bool:
        if finding.rule in ERROR_RULES:
            return False
        other = other_piece(finding)
        # The denylist and `duplicates.also` are the policy's, which may change without unsealing anything.
        if other is None or other == path or other not in self._site.published or self._site.withholds(other):
            return True
        try:
            return self._acceptance.covers_repetition(self._site.piece(path), self._site.piece(other), finding)
        except AuditError:
            return False


def _stopping_link_rules(policy: Policy | None, path: str) -> set[str]:
    return {rule for rule in LINK_RULES if policy and policy.config_for(path).setting_of(rule) in ("block", "review")}


def _has_new_content(path: str, branch: Workspace, touched: set[str]) -> bool:
    """Whether readers get something from the piece that they did not get at the base, whatever selected it or not."""
    try:
        piece = branch.site.piece(path)
    except AuditError:
        return not branch.was_piece(path)
    was_withheld = piece.meta.draft and branch.previous is not None and branch.previous.withholds(path)
    unveiled = was_withheld and not branch.site.withholds(path)
    return unveiled or not branch.was_piece(path) or not touched.isdisjoint(piece.files)


def _draft(path: str) -> ReleaseStatus:
    return ReleaseStatus(path, "draft", tr("a draft is not released"))


def _published_draft(generator: str) -> str:
    return tr(
        "it is marked as a draft in a way that {generator} does not honour, so it would be published. Mark it as "
        "{generator} expects, or set `site.withholds_drafts` if the site's own code leaves it out",
        generator=generator or tr("the site's generator"),
    )
