"""Judges each past commit as a pull request, offline, under the policy that is on the disk now."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.config.rules import PROTECTED
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import SCHEMA_VERSION, RunResult
from content_audit.engine.run import Options, check
from content_audit.engine.selection import changed_pieces
from content_audit.engine.severities import check_rule_ids
from content_audit.engine.ways_out import override_lines
from content_audit.engine.workspace import Workspace
from content_audit.features.replay.commits import Commit, content_commits
from content_audit.features.replay.result import Cause, Replay, ReplayedCommit
from content_audit.gates.base import Progress, no_progress
from content_audit.repo.git import Git
from content_audit.site.found_site import find_site
from content_audit.site.policy import Policy
from content_audit.site.site import Site

_MOST_PATHS_IN_A_SETTING = 3


def replay(
    workspace: Workspace, most: int, ref: str = "HEAD", include: Sequence[str] = (), progress: Progress = no_progress
) -> Replay:
    git = workspace.git
    if git is None:
        raise AuditError(tr("this folder is not in a git repository"), fix=tr("Use `check --all` on the pieces."))
    if ref == "HEAD" and not git.find_commit(ref):
        raise AuditError(tr("this repository has no commits yet"), fix=tr("Use `check --all` on the pieces."))
    check_rule_ids(workspace.policy)
    policy = _policy(workspace.site, include)
    commits = list(islice(content_commits(git, policy, git.commit(ref)), most))
    judged: list[tuple[Commit, RunResult]] = []
    for commit in reversed(commits):  # Oldest first: the index of published pieces then ends up to date.
        progress(tr("replaying"), len(judged), len(commits))
        past = Workspace.of_commit(git, policy, commit.id, commit.parent)
        judged.insert(0, (commit, check(past, changed_pieces(past), Options(offline=True)).result))
    notices = _notices(workspace.policy, policy, git, [result for _, result in judged], len(commits) < most)
    return Replay(SCHEMA_VERSION, tuple(_summary(*pair) for pair in judged), _causes(judged), tuple(notices))


def _policy(site: Site, include: Sequence[str]) -> Policy:
    """`require` is left out, as in the hook: with no model it would stop every commit."""
    config = replace(site.policy.config, require=())
    if include:
        config = replace(config, include=tuple(include))
    elif not site.tree.exists(CONFIG_NAME) and (found := find_site(site.tree, may_move=False)).generators:
        config = replace(config, include=tuple(found.include) or None, exclude=tuple(found.exclude))
    return Policy(site.policy.tree, config)


def _summary(commit: Commit, result: RunResult) -> ReplayedCommit:
    findings = tuple(finding for piece in result.pieces for finding in piece.findings if not finding.inherited)
    paths = tuple(piece.path for piece in result.pieces)
    return ReplayedCommit(commit.id, commit.date, commit.subject, result.verdict, paths, findings)


def _causes(judged: Sequence[tuple[Commit, RunResult]]) -> tuple[Cause, ...]:
    stops: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for commit, result in judged:
        for piece in result.pieces:
            for rule in {finding.rule for finding in piece.findings if finding.severity != "advice"}:
                stops[rule].append((commit.id, piece.path))
    causes = []
    for rule, places in stops.items():
        commits, paths = (tuple(dict.fromkeys(side)) for side in zip(*places, strict=True))
        setting = None if rule in PROTECTED else "\n".join(override_lines(_folders(paths), rule, "advice"))
        causes.append(Cause(rule, commits, paths, setting))
    return tuple(sorted(causes, key=lambda cause: (-len(cause.commits), cause.rule)))


def _folders(paths: Sequence[str]) -> list[str]:
    """A few globs for the folders of those pieces. It is the next piece there that the setting is for."""
    folders = {posixpath.dirname(path) for path in map(_without_bundle, paths)}
    while len(folders) > _MOST_PATHS_IN_A_SETTING:
        deepest = max(folder.count("/") for folder in folders)
        folders = {posixpath.dirname(folder) if folder.count("/") == deepest else folder for folder in folders}
    outermost = (folder for folder in folders if not any(folder.startswith(f"{other}/") for other in folders))
    return ["**"] if "" in folders else sorted(outermost)


def _without_bundle(path: str) -> str:
    folder, name = posixpath.split(path)
    return folder if name.startswith("index.") else path


def _notices(own: Policy, used: Policy, git: Git, results: Sequence[RunResult], ran_out: bool) -> Iterator[str]:
    where = ", ".join(used.config.include or [tr("every Markdown file")])
    if own.tree.exists(CONFIG_NAME):
        yield tr("Judged by {config_file} as it is on the disk ({where}).", config_file=CONFIG_NAME, where=where)
    else:
        yield tr(
            "There is no {config_file}, so the defaults were used ({where}).", config_file=CONFIG_NAME, where=where
        )
    if ran_out and git.is_shallow():
        yield tr("This clone is shallow. For older commits, run `git fetch --unshallow`.")
    if own.config.require:
        yield tr("`require` was ignored, since a replay asks no model.")
    for way in dict.fromkeys(way for result in results for way in result.narrowing):
        yield tr("Not replayed: {reason}", reason=way)
