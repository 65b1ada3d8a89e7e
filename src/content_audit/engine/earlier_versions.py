"""Finds the version of a piece that a change is measured from."""

from functools import cached_property, partial

from content_audit.core.errors import AuditError
from content_audit.engine.workspace import Workspace
from content_audit.repo.git_trees import GitTree
from content_audit.site.piece import Piece
from content_audit.site.site import Site


class EarlierVersions:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def at_the_base(self, path: str) -> Piece | None:
        """None for a piece that is new, was a draft or could not be read, and in a run with no base."""
        workspace = self._workspace
        old_path = None if workspace.kind == "disk" else self._old_paths.get(path, path)
        if old_path is None or workspace.previous is None or not workspace.was_piece(old_path):
            return None
        try:
            base = workspace.previous.keep((Piece, old_path), partial(workspace.previous.piece, old_path))
        except AuditError:
            return None
        return None if base.meta.draft else base

    def before_it_was_a_draft(self, piece: Piece) -> Piece | None:
        """For a piece that was published, became a draft, and is now published again."""
        old_path, previous = self._old_paths.get(piece.path, piece.path), self._workspace.previous
        if piece.meta.draft or old_path is None or previous is None or not previous.is_draft(old_path):
            return None
        return self._last_published(old_path, previous)

    @cached_property
    def _old_paths(self) -> dict[str, str | None]:
        return {change.new: change.old for change in self._workspace.changes if change.new}

    def _last_published(self, draft: str, previous: Site) -> Piece | None:
        workspace = self._workspace
        git, frame = workspace.git, workspace.frame
        if git is None or workspace.base_commit is None or not (top := frame.to_top(draft)):
            return None
        log = ("log", "--first-parent", "-m", "--follow", "--no-show-signature", "--name-only", "-z", "--format=/%H")
        commit = later = None
        for field in git.names(*log, workspace.base_commit, "--", top):
            if (name := field.removeprefix("\n")).startswith("/"):  # No path starts with a slash.
                later, commit = commit, name[1:]
            elif name.isprintable() and (data := git.blob(f"{commit}:{name}")) is not None:
                path = frame.from_top(name)
                if not previous.read(path, data).meta.draft:
                    tree = GitTree(git, workspace.root, f"{later}^" if later else commit)
                    try:
                        return Site(tree, previous.policy).piece(path)
                    except AuditError:
                        return None
        return None
