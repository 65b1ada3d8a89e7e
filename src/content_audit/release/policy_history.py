"""Which policies a seal may have been judged by: those that this branch has had."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.result import PieceResult
from content_audit.engine.run import Options, check
from content_audit.engine.workspace import Workspace
from content_audit.seal.ledger import SealedPiece
from content_audit.site.policy import Policy
from content_audit.site.site import Site


class PolicyHistory:
    """The branch's own policies are those of its first parents.

    A `git pull` turns some of them into policies of a merged branch, and git cannot tell those from one that a branch
    loosened and put back. So a seal by a merged policy counts when the gates, run again, show that it let through
    nothing that the branch's own policy would have stopped.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._policies: dict[str, Policy] = {}
        self._as_strict: dict[tuple[str, str], bool] = {}

    def is_own(self, digest: str) -> bool:
        return digest == self._workspace.policy.digest or digest in self._own

    def is_merged(self, digest: str) -> bool:
        return not self.is_own(digest) and digest in self._merged

    def policy(self, digest: str) -> Policy | None:
        if digest == self._workspace.policy.digest:
            return self._workspace.policy
        commit = self._own.get(digest) or self._merged.get(digest)
        return self._at(commit) if commit else None

    def was_as_strict(self, seal: SealedPiece) -> bool:
        """For a seal by a merged policy."""
        self.compare([seal])
        return self._as_strict[_name(seal)]

    def compare(self, seals: Iterable[SealedPiece]) -> None:
        """Answers `was_as_strict` for many seals at once, which is much faster."""
        runs = defaultdict(list)
        for seal in seals:
            if _name(seal) not in self._as_strict and self.is_merged(seal.informe.policy):
                runs[seal.informe.policy].append(seal)
        for digest, waiting in runs.items():
            while waiting:  # One version of a piece at a time.
                self._compare(self._merged[digest], list({seal.result.path: seal for seal in waiting}.values()))
                waiting = [seal for seal in waiting if _name(seal) not in self._as_strict]

    def _compare(self, commit: str, seals: Sequence[SealedPiece]) -> None:
        self._as_strict |= dict.fromkeys(map(_name, seals), False)
        workspace, merged = self._workspace, self._at(commit)
        now = workspace.site.tree.content_ids(seal.result.path for seal in seals)
        edited = (seal.result for seal in seals if seal.result.content_id != now.get(seal.result.path))
        texts = {result.path: workspace.store.text(result.content_id or "-") for result in edited}
        # A checkout with other line ends has other ids, which git may never have stored.
        site = workspace.site.with_files({path: data for path, data in texts.items() if data is not None})
        left = {seal.result.path: seal for seal in seals if site.tree.exists(seal.result.path)}
        theirs = self._judged(site, merged, list(left))
        for own in (workspace.policy, self._before(commit)):
            for path, ours in self._judged(site, own, list(left)).items():
                same_audit = own.config_for(path).audit == merged.config_for(path).audit
                if _finds_no_more(ours, theirs[path]) and (same_audit or not ours.narrowed):
                    self._as_strict[_name(left.pop(path))] = True

    def _judged(self, site: Site, policy: Policy, paths: Sequence[str]) -> dict[str, PieceResult]:
        if not paths:
            return {}
        workspace = replace(self._workspace, site=Site(site.tree, policy, site.cache), kind="disk")
        return {piece.path: piece for piece in check(workspace, paths, Options(offline=True)).result.pieces}

    def _before(self, commit: str) -> Policy:
        """The branch's own policy when the line of that commit left it."""
        git = self._workspace.git
        later = git.text("rev-list", "--first-parent", "HEAD", f"^{commit}", "--").split() if git else []
        try:
            return self._at(f"{later[-1]}^") if later else self._workspace.policy
        except AuditError:
            return self._workspace.policy

    @cached_property
    def _own(self) -> dict[str, str]:
        return self._commits("--first-parent")

    @cached_property
    def _merged(self) -> dict[str, str]:
        return self._commits("--simplify-merges")

    def _commits(self, which: str) -> dict[str, str]:
        """A commit for each policy's digest."""
        workspace, git = self._workspace, self._workspace.git
        if git is None or not git.find_commit("HEAD"):
            return {}
        digests: dict[str, str | None] = {}
        files, searched = {CONFIG_NAME}, set[str]()
        roots = git.text("rev-list", "--first-parent", "--max-parents=0", "HEAD", "--").split()
        while files != searched:
            searched = set(files)
            paths = [top for path in files if (top := workspace.frame.to_top(path))]
            for commit in (*git.text("rev-list", which, "HEAD", "--", *paths).split(), *roots):
                if commit not in digests:
                    try:
                        policy = workspace.policy_at(commit)
                        digests[commit] = policy.digest
                        files |= policy.named_files
                    except AuditError:
                        digests[commit] = None
        return {digest: commit for commit, digest in digests.items() if digest}

    def _at(self, commit: str) -> Policy:
        if commit not in self._policies:
            self._policies[commit] = self._workspace.policy_at(commit)
        return self._policies[commit]


def _name(seal: SealedPiece) -> tuple[str, str]:
    return seal.informe.policy, seal.result.digest or ""


def _finds_no_more(ours: PieceResult, theirs: PieceResult) -> bool:
    """Both ran offline, so `narrowed` lists the checks that cannot be repeated here. The seal must have had them."""
    found, found_too = (
        Counter((finding.id, finding.severity) for finding in piece.findings if finding.severity != "advice")
        for piece in (ours, theirs)
    )
    return ours.verdict != "error" and found <= found_too and set(ours.narrowed or ()) <= set(theirs.narrowed or ())
