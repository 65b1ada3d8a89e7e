"""Exact replacements as suggested changes, which the author commits with one click."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from content_audit.ci.approvals import OWN_MARK
from content_audit.ci.github.api import Api
from content_audit.ci.github.resources import IssueComment
from content_audit.core.cache import content_key
from content_audit.core.records import Json
from content_audit.core.result import SEVERITIES, Finding, RunResult
from content_audit.engine.workspace import Workspace
from content_audit.repo.git import Git
from content_audit.repo.git_trees import GitTree
from content_audit.repo.tree import file_digest
from content_audit.reports.markdown import escape
from content_audit.text.private import decode_masked

_MOST = 30
_LONGEST_BODY = 20_000
_HUNK = re.compile(r"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


@dataclass(frozen=True)
class Suggestion:
    path: str
    first_line: int
    last_line: int
    body: str
    """Its first line is a mark, the same for the same change on any line."""


def suggestions_for(result: RunResult, workspace: Workspace, git: Git, head: str) -> list[Suggestion]:
    """Only on lines of the pull request's diff: one other line and GitHub refuses them all."""
    tree, by_file = GitTree(git, workspace.root, head), defaultdict(list)
    for piece in result.pieces:
        for finding in piece.findings:
            if finding.replacement is not None and finding.end_column and not finding.inherited:
                by_file[finding.path, piece.files.get(finding.path)].append(finding)
    old_paths = {change.new: change.old for change in workspace.changes}
    found = []
    for (path, digest), findings in by_file.items():
        # The job judged a merge. If the base changed the file too, its lines are not the head's.
        if not tree.exists(path) or file_digest(data := tree.read(path)) != digest:
            continue
        source = decode_masked(path, data)
        names = filter(None, map(workspace.frame.to_top, (path, old_paths.get(path) or path)))
        diff = ("diff", "-U3", "--inter-hunk-context=0", "--no-ext-diff", "--no-textconv", "--find-renames")
        hunks = _HUNK.findall(git.text(*diff, f"{workspace.base_commit}...{head}", "--", *names))
        shown = [range(int(start), int(start) + int(length or 1)) for start, length in hunks]
        for group in _sharing_lines(findings) if source.encoding == "utf-8" else ():
            one = _suggestion(workspace.frame.to_top(path) or path, source.text.split("\n"), group)
            if source.revealed(one.body) != one.body:  # It would repeat a secret, or write its mask.
                continue
            if len(one.body) < _LONGEST_BODY and any(one.first_line in h and one.last_line in h for h in shown):
                found.append((min(SEVERITIES.index(finding.severity) for finding in group), one))
    return [one for _, one in sorted(found, key=lambda ranked: ranked[0])[:_MOST]]


def suggest(api: Api, pull: int, head: str, suggestions: Sequence[Suggestion]) -> None:
    """One review, with those that no earlier push has made."""
    if not suggestions:
        return
    made = {_mark_of(comment.body or "") for comment in api.each(IssueComment, f"pulls/{pull}/comments")}
    if comments := [_as_comment(one) for one in suggestions if _mark_of(one.body) not in made]:
        review = {"commit_id": head, "event": "COMMENT", "body": "content-audit", "comments": comments}
        api.send("POST", f"pulls/{pull}/reviews", review)


def _sharing_lines(findings: Sequence[Finding]) -> Iterator[list[Finding]]:
    """GitHub cannot apply two suggestions to one line, so they become one."""
    group: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: (finding.line, finding.column)):
        if group and finding.line > _end(group[-1])[0]:
            yield group
            group = []
        if not group or (finding.line, finding.column) >= _end(group[-1]):
            group.append(finding)
    if group:
        yield group


def _suggestion(path: str, lines: list[str], group: Sequence[Finding]) -> Suggestion:
    first, last = group[0].line, _end(group[-1])[0]
    text = before = "\n".join(lines[first - 1 : last])
    starts = dict(enumerate(accumulate((len(line) + 1 for line in lines[first - 1 : last]), initial=0), first))
    for finding in reversed(group):
        line, column = _end(finding)
        start, end = starts[finding.line] + finding.column - 1, starts[line] + column - 1
        text = text[:start] + (finding.replacement or "") + text[end:]
    fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    reasons = "".join(f"- {escape(message)}\n" for message in dict.fromkeys(finding.message for finding in group))
    mark = f"{OWN_MARK}suggestion {content_key(path, before, text)[:16]} -->"
    return Suggestion(path, first, last, f"{mark}\n{reasons}\n{fence}suggestion\n{text}\n{fence}")


def _end(finding: Finding) -> tuple[int, int]:
    return finding.end_line or finding.line, finding.end_column or finding.column


def _mark_of(body: str) -> str:
    return body.partition("\n")[0].strip()


def _as_comment(one: Suggestion) -> Json:
    several = {"start_line": one.first_line, "start_side": "RIGHT"} if one.first_line < one.last_line else {}
    return {"path": one.path, "line": one.last_line, "side": "RIGHT", "body": one.body, **several}
