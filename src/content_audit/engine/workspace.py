"""Where a run reads from: the root, the tree under judgement, its base, and the policy."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.log import log
from content_audit.core.messages import set_language, tr
from content_audit.repo.disk_trees import FolderTree, WorkTree
from content_audit.repo.git import Change, Git
from content_audit.repo.git_trees import GitTree
from content_audit.repo.paths import RootPrefix
from content_audit.repo.tree import Overlay, Tree
from content_audit.site.policy import Policy
from content_audit.site.site import Site

if TYPE_CHECKING:
    from content_audit.seal.store import Store


@dataclass
class Workspace:
    root: Path
    git: Git | None
    site: Site
    kind: Literal["disk", "staged", "branch"] = "disk"
    base_commit: str | None = None
    """What changes are measured from, in a branch."""
    head_commit: str | None = None
    """Set when the files come from git's objects and not from the disk."""
    notices: tuple[str, ...] = ()

    @classmethod
    def open(
        cls, folder: Path | None = None, *, staged: bool = False, base: str | None = None, head: str | None = None
    ) -> Workspace:
        """The working tree; or the index; or a branch, checked out or named by `head`, under `base`'s policy."""
        folder = (folder or Path.cwd()).resolve()
        git = Git.find(folder)
        if (base, head) != (None, None) and (on_disk := _root_on_disk(folder, git)):
            with suppress(AuditError):  # Only for the language of errors, until the base's policy is found.
                Policy.load(FolderTree(on_disk), set_language)
        if "" in (base, head):
            raise AuditError(tr("`--base` or `--head` is empty"), fix=tr("If it comes from a variable, set it."))
        if head and not base:
            raise AuditError(tr("`--head` needs `--base`"))
        if not staged and not base:
            root = _root_on_disk(folder, git) or (git and _root_in(GitTree(git, git.top), folder))
            root = root or (git.top if git else folder)
            git = None if git and _is_ignored(root, git) else git
            tree = WorkTree(git, root) if git else FolderTree(root)
            if git and isinstance(tree, WorkTree) and (not_added := _root_not_yet_added(tree, folder)):
                root, tree = not_added, WorkTree(git, not_added)
            return cls(root, git, Site(tree, _load_policy(tree, "the disk")))
        if git is None:
            raise AuditError(tr("this folder is not in a git repository"), fix=tr("Name the pieces, or use `--all`."))
        return cls._branch(git, folder, base, head) if base else cls._staged(git, folder)

    @classmethod
    def _staged(cls, git: Git, folder: Path) -> Workspace:
        index = GitTree(git, git.top)
        root = _root_on_disk(folder, git) or _root_in(index, folder) or git.top
        tree = index.moved_to(root)
        # A configuration that has not been added yet still says what the writer wants checked.
        added = tree.exists(CONFIG_NAME)
        policy = _load_policy(tree, "the index") if added else _load_policy(FolderTree(root, git.top), "the disk")
        return cls(root, git, Site(tree, policy), "staged")

    @classmethod
    def _branch(cls, git: Git, folder: Path, base: str, head: str | None) -> Workspace:
        tip_commit, head_commit = git.commit(base), git.commit(head) if head else None
        tip, fork_point = GitTree(git, git.top, tip_commit), git.merge_base(base, head or "HEAD")
        # The base says where the root is, or a branch could slip out of its policy by moving the file.
        root = _root_in(tip, folder) or (None if head else _root_on_disk(folder, git))
        root = root or _root_in(GitTree(git, git.top, head_commit), folder) or git.top
        tip = tip.moved_to(root)
        tree: Tree = GitTree(git, root, head_commit) if head else WorkTree(git, root)
        first = tree.exists(CONFIG_NAME) and not tip.exists(CONFIG_NAME)
        policy = _load_policy(tree, "the change") if first else _load_policy(tip, f"{base} ({tip_commit[:12]})")
        if fork_point != tip_commit:
            since = _from_root(git.changes(fork_point, tip_commit), RootPrefix.between(git.top, root))
            tree = _with_newer_pieces(tree, tip, since, policy)
        workspace = cls(root, git, Site(tree, policy), "branch", fork_point, head_commit)
        workspace.notices = (_first_policy_notice(),) if first else _policy_change_notices(workspace)
        return workspace

    @classmethod
    def of_commit(cls, git: Git, policy: Policy, commit: str, parent: str | None) -> Workspace:
        """A past commit as a branch off its parent, as if `policy` had always been in force."""
        root = policy.tree.root
        base = parent or git.text("hash-object", "-t", "tree", "--stdin")  # The empty tree.
        workspace = cls(root, git, Site(GitTree(git, root, commit), policy), "branch", base, commit)
        workspace.previous = Site(GitTree(git, root, base), policy)
        workspace.was_piece = workspace.previous.is_piece
        return workspace

    @property
    def policy(self) -> Policy:
        return self.site.policy

    @cached_property
    def frame(self) -> RootPrefix:
        return RootPrefix.between(self.git.top, self.root) if self.git else RootPrefix("")

    @cached_property
    def changes(self) -> list[Change]:
        """Against the base, or HEAD when there is none. With no commit to compare with, everything is new."""
        git = self.git
        if git is None or (self.kind == "disk" and not git.find_commit("HEAD")):
            return [Change(None, path) for path in self.site.tree.paths()]
        if self.kind == "staged":
            found = git.changes("--cached")
            if other_parent := git.merging():
                # What a merge only brings over was checked on its own branch.
                touched = {path for change in git.changes("--cached", other_parent) for path in change}
                found = [change for change in found if (change.new or change.old) in touched]
        elif self.head_commit and self.base_commit:
            found = git.changes(self.base_commit, self.head_commit)
        else:
            found = git.changes(self.base_commit or "HEAD")
            found += [Change(None, self.frame.prefix + path) for path in WorkTree(git, self.root).untracked]
        found = _from_root(found, self.frame)
        if any(change.new is None for change in found) and self.previous:
            from content_audit.engine.renames import with_renames

            return with_renames(found, self.previous, self.site)
        return found

    @cached_property
    def previous(self) -> Site | None:
        """The tree that `changes` are measured from, under this run's policy."""
        commit = self.base_commit or (self.git and self.git.find_commit("HEAD"))
        return Site(GitTree(self.git, self.root, commit), self.policy) if self.git and commit else None

    @cached_property
    def was_piece(self) -> Callable[[str], bool]:
        """Whether the previous tree's own configuration took the path for a piece."""
        previous = self.previous
        if previous is None:
            return lambda path: False
        settings = [CONFIG_NAME, *self.policy.config.extends]
        if previous.tree.content_ids(settings) == self.policy.tree.content_ids(settings):
            return previous.is_piece
        try:
            return Site(previous.tree, Policy.load(previous.tree)).is_piece
        except AuditError:  # The change may be the one that mends the configuration.
            return previous.is_piece

    def policy_at(self, ref: str = "HEAD") -> Policy:
        """The committed policy, which an edit on the disk cannot loosen. With no commit yet, the disk's."""
        commit = self.git and self.git.find_commit(ref)
        return Policy.load(GitTree(self.git, self.root, commit)) if self.git and commit else self.policy

    @cached_property
    def store(self) -> Store:
        from content_audit.seal.store import Store

        return Store(self.root, self.git, self.policy.config.seal.branch)


def _load_policy(tree: Tree, source: str) -> Policy:
    """The run speaks the policy's language from here on, to the end of the enclosing `speaking` block."""
    if tree.exists(CONFIG_NAME):
        log("policy: %s, from %s", tree.root / CONFIG_NAME, source)
    else:
        log("policy: the defaults, since there is no %s in %s", tree.root / CONFIG_NAME, source)
    return Policy.load(tree, set_language)


def _root_on_disk(folder: Path, git: Git | None) -> Path | None:
    places = (place for place in (folder, *folder.parents) if git is None or place.is_relative_to(git.top))
    return next((place for place in places if (place / CONFIG_NAME).is_file()), None)


def _root_in(tree: GitTree, folder: Path) -> Path | None:
    """The nearest configuration at or above the folder, or else the only one below it."""
    for place in (folder, *folder.parents):
        if place.is_relative_to(tree.root) and tree.exists(RootPrefix.between(tree.root, place).prefix + CONFIG_NAME):
            return place
    start = RootPrefix.between(tree.root, folder).prefix
    below = sorted(path for path in tree.paths() if path.endswith(f"/{CONFIG_NAME}") and path.startswith(start))
    if len(below) > 1:
        raise AuditError(
            tr("there are several configurations: {below}", below=", ".join(below)),
            fix=tr("Choose one with `-C FOLDER`."),
        )
    return (tree.root / below[0]).parent if below else None


def _root_not_yet_added(tree: WorkTree, folder: Path) -> Path | None:
    """Straight after `init`, git does not track the configuration that it wrote in the site's folder."""
    if tree.exists(CONFIG_NAME):
        return None
    found = [(tree.root / path).parent for path in tree.untracked if path.endswith(f"/{CONFIG_NAME}")]
    return found[0] if len(found) == 1 and found[0].is_relative_to(folder) else None


def _is_ignored(root: Path, git: Git) -> bool:
    """A site in a folder that the repository around it ignores is a site outside git."""
    return root != git.top and git.ignores(root / CONFIG_NAME) and not GitTree(git, root).tracked()


def _from_root(changes: list[Change], frame: RootPrefix) -> list[Change]:
    return [Change(*(path and frame.from_top(path) for path in change)) for change in changes]


def _with_newer_pieces(tree: Tree, tip: Tree, since: list[Change], policy: Policy) -> Tree:
    """What the base published after the branch left it is published too. What it renamed, the branch has."""
    added = (new for old, new in since if new and not (old and policy.includes(old)))
    newer = [path for path in added if policy.includes(path) and not tree.exists(path)]
    return Overlay(tree, dict(tip.read_many(newer)), tracked=True) if newer else tree


def _first_policy_notice() -> str:
    return tr(
        "The base has no {config_file}, so this change is judged by the one that it adds.", config_file=CONFIG_NAME
    )


def _policy_change_notices(workspace: Workspace) -> tuple[str, ...]:
    guarded = {CONFIG_NAME, *workspace.policy.named_files}
    workflows = workspace.frame.from_top(".github/workflows/x").removesuffix("x")
    touched = {path for change in workspace.changes for path in change if path}
    changed = ", ".join(sorted(path for path in touched if path in guarded or path.startswith(workflows)))
    notice = tr(
        "THIS CHANGE EDITS THE POLICY, ITS KEYS OR THE WORKFLOWS: {changed}. It was judged by the base's policy.",
        changed=changed,
    )
    return (notice,) if changed else ()
