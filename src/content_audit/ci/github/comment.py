"""The pull request's one comment, updated in place. It remembers the last push's findings in a hidden line."""

import base64
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from content_audit.ci.approvals import OWN_MARK
from content_audit.ci.github.api import Api, ApiError
from content_audit.ci.github.resources import IssueComment, User
from content_audit.core.messages import tr
from content_audit.core.records import RecordError, build, to_json
from content_audit.core.result import RunResult
from content_audit.reports.markdown import code

TEXT_BYTES = 40_000
"""GitHub refuses a comment of more than 65,536 characters. The rest is for the hidden line and the changes."""

_MEMORY_BYTES = 16_000
_LISTED = 8
_LABEL_LENGTH = 120
_MEMORY = re.compile(r"\A[^\n]*\n<!-- ([A-Za-z0-9+/=]+) -->")


@dataclass(frozen=True)
class Push:
    commit: str
    open: dict[str, tuple[str, ...]]
    """By piece, `rule id` for each finding that stops it."""


@dataclass(frozen=True)
class _Memory:
    version: int
    last: Push | None = None
    earlier: Push | None = None


def push_of(result: RunResult, commit: str) -> Push:
    stopping = {p.path: tuple(f"{f.rule} {f.id}" for f in p.findings if f.severity != "advice") for p in result.pieces}
    return Push(commit, {path: findings for path, findings in stopping.items() if findings})


def update_comment(api: Api, pull: int, name: str, text: str, push: Push | None, *, create: bool) -> None:
    """`push` is None when the run reached no verdict."""
    mark = f"{OWN_MARK}{name} -->"
    comments = api.each(IssueComment, f"issues/{pull}/comments")
    own = next((one for one in comments if (one.body or "").startswith(mark) and _is_ours(api, one.user)), None)
    memory = _recall(own.body or "" if own else "")
    if push:
        # The same commit is judged again after an approval, and is still compared with the push before it.
        again = memory.last is not None and memory.last.commit == push.commit
        memory = replace(memory, last=push, earlier=memory.earlier if again else memory.last)
    changes = "\n".join(_changes(memory.earlier, push)) if push and memory.earlier else ""
    body = {"body": f"{mark}\n<!-- {_hidden(memory)} -->\n{text}\n{changes}"}
    if own:
        api.send("PATCH", f"issues/comments/{own.id}", body)
    elif create:
        api.send("POST", f"issues/{pull}/comments", body)


def _is_ours(api: Api, user: User | None) -> bool:
    """Anyone can start a comment with our mark, and could then rewrite the verdict in it."""
    if user is None or user.type == "Bot":
        return user is not None
    try:
        return api.get(User, "/user").login == user.login
    except ApiError:  # The job's own token is nobody.
        return False


def _recall(body: str) -> _Memory:
    if found := _MEMORY.match(body.replace("\r\n", "\n")):
        with suppress(ValueError, RecordError):
            return build(_Memory, json.loads(base64.b64decode(found[1])), ignore_unknown=True)
    return _Memory(1)


def _hidden(memory: _Memory) -> str:
    smaller = (memory, replace(memory, earlier=None), _Memory(1))
    packed = (base64.b64encode(json.dumps(to_json(one), separators=(",", ":")).encode()).decode() for one in smaller)
    return next(text for text in packed if len(text) <= _MEMORY_BYTES)


def _changes(earlier: Push, push: Push) -> Iterator[str]:
    before, now = (Counter((path, f) for path, found in one.open.items() for f in found) for one in (earlier, push))
    gone, new, commit = before - now, now - before, code(earlier.commit[:7])
    yield tr("### Since the last push ({commit})\n", commit=commit)
    yield tr(
        "{gone} resolved, {new} new, {kept} still open.\n",
        gone=gone.total(),
        new=new.total(),
        kept=(now & before).total(),
    )
    for label, findings in ((tr("Resolved"), gone), (tr("New"), new)):
        for path, finding in list(findings)[:_LISTED]:
            rule = finding.partition(" ")[0]
            yield f"- {label}: {code(rule[:_LABEL_LENGTH])}, {code(path[-_LABEL_LENGTH:])}"
