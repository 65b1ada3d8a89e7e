"""Finds the pieces that were sent under another name, so that a rename does not make them new."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence

from content_audit.core.cache import content_key
from content_audit.engine.workspace import Workspace
from content_audit.release.decision_log import Decision, Renames
from content_audit.repo.git import Git
from content_audit.repo.paths import RootPrefix


def find_renames(workspace: Workspace, spent: Sequence[Decision]) -> Renames:
    """By the very text that was sent, or else as git tells it."""
    if not spent:
        return Renames({}, {})
    ids = workspace.site.tree.content_ids(workspace.site.all_pieces())
    holder = {content_id: path for path, content_id in ids.items()}
    gone = {one.piece for one in spent if one.piece and one.piece not in ids}
    new_names = {old: new for old, new in _told_by_git(workspace, gone).items() if new in ids}
    same_text: dict[str, list[Decision]] = defaultdict(list)
    for one in spent:
        if one.piece and one.content in holder and ids.get(one.piece) != one.content:
            same_text[holder[one.content]].append(one)
            if one.piece in gone:
                new_names.setdefault(one.piece, holder[one.content])
    return Renames(new_names, dict(same_text))


def _told_by_git(workspace: Workspace, gone: set[str]) -> dict[str, str]:
    git, cache = workspace.git, workspace.site.cache
    if not (gone and git and (head := git.find_commit("HEAD"))):
        return {}
    key, question = content_key(str(workspace.root)), content_key(head, *sorted(gone))
    committed = cache.table("renames", key, [question], lambda _: {question: _committed(git, workspace.frame, gone)})
    uncommitted = {old: new for old, new in workspace.changes if old and new}
    return {old: uncommitted.get(new, new) for old, new in committed[question].items()}


def _committed(git: Git, frame: RootPrefix, gone: set[str]) -> dict[str, str]:
    """The last name of each, through any number of renames."""
    names = {old: old for old in gone}
    asked: set[str] = set()
    while unasked := set(names.values()) - asked:
        asked |= unasked
        steps = _last_renames(git, frame, unasked)
        names = {old: steps.get(name, name) if name in unasked else name for old, name in names.items()}
    return names


def _last_renames(git: Git, frame: RootPrefix, paths: Iterable[str]) -> dict[str, str]:
    """Git sees a rename only with both names in view, hence `--full-diff`."""
    options = ("--full-diff", "--find-renames", "--diff-filter=R", "--name-status", "--no-show-signature", "--format=")
    wanted = "\n".join(["HEAD", "--", *(posixpath.normpath(frame.prefix + path) for path in paths), ""])
    fields = git.text("log", *options, "-z", "--stdin", stdin=os.fsencode(wanted)).split("\0")
    newest_first = zip(fields[1::3], fields[2::3], strict=False)
    return {frame.from_top(old): frame.from_top(new) for old, new in reversed([*newest_first])}
