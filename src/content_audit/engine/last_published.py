"""The last version of a piece that was no draft, from git's history."""

from content_audit.core.errors import AuditError
from content_audit.engine.workspace import Workspace
from content_audit.repo.git_trees import GitTree
from content_audit.site.piece import Piece
from content_audit.site.site import Site


def last_published(workspace: Workspace, draft: str) -> Piece | None:
    """As it stood just before it became the draft that the base has. None if it has always been one."""
    git, previous, frame = workspace.git, workspace.previous, workspace.frame
    if git is None or previous is None or workspace.base_commit is None or not (top := frame.to_top(draft)):
        return None
    log = ("log", "--first-parent", "-m", "--follow", "--no-show-signature", "--name-only", "-z", "--format=/%H")
    commit = later = None
    for field in git.names(*log, workspace.base_commit, "--", top):
        if (name := field.removeprefix("\n")).startswith("/"):  # No path starts with a slash.
            later, commit = commit, name[1:]
        elif name.isprintable() and (data := git.blob(f"{commit}:{name}")) is not None:
            path = frame.from_top(name)
            if not previous.read(path, data).meta.draft:
                try:
                    return Site(GitTree(git, workspace.root, f"{later}^" if later else commit), previous.policy).piece(
                        path
                    )
                except AuditError:
                    return None
    return None
