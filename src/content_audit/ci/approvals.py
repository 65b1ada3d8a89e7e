"""The lines that a person pastes in a pull request: to clear reviews, or to allow a fork's model audit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from content_audit.ci.host import Commenter, Host, PullComment, only_warning
from content_audit.core.config.root import Approver
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import Clearance, PieceResult
from content_audit.engine.verdict import can_be_approved

OWN_MARK = "<!-- content-audit:"

_LINE = re.compile(r"^ {0,3}/content-audit[ \t]+(approve|allow)\b[ \t]*(.*?)[ \t]*$", re.MULTILINE)
_APPROVAL = re.compile(r"([0-9a-f]{64})[ \t]+([0-9a-f]{16}(?:,[0-9a-f]{16})*)(?:[ \t]+(.+))?")
# A line that is only shown, or that its poster could not see, decides nothing.
_NOT_SAID = re.compile(r"^ {0,3}(`{3,}|~{3,}).*?(?:^ {0,3}\1|\Z)|<!--.*?(?:-->|\Z)", re.MULTILINE | re.DOTALL)
_REASON_LENGTH = 500


def approval_line(piece: PieceResult) -> str | None:
    ids = sorted({finding.id for finding in piece.findings if can_be_approved(finding)})
    return f"/content-audit approve {piece.digest} {','.join(ids)}" if ids and piece.digest else None


def allowance_line(commit: str) -> str:
    return f"/content-audit allow {commit}"


class _Line(NamedTuple):
    verb: str
    rest: str
    comment: PullComment


class Permissions:
    """Who may decide, by the base's `approvers` and by the host's permissions."""

    def __init__(self, host: Host, approvers: Sequence[Approver]) -> None:
        self._host = host
        self._listed = {person.login.removeprefix("@").lower() for person in approvers}
        self._writers: dict[str, bool] = {}

    def approves(self, user: Commenter) -> bool:
        return user.login.lower() in self._listed if self._listed else self._writes(user)

    def maintains(self, user: Commenter) -> bool:
        return user.login.lower() in self._listed or self._writes(user)

    def _writes(self, user: Commenter) -> bool:
        if not user.is_person:
            return False
        if user.login not in self._writers:
            self._writers[user.login] = self._host.can_write(user.login)
        return self._writers[user.login]


class Approvals(Mapping[str, Sequence[Clearance]]):
    """By piece digest. Read on first use, so that one pasted while the model was at work counts."""

    def __init__(self, host: Host, permissions: Permissions, pulls: Sequence[int]) -> None:
        self._host = host
        self._permissions = permissions
        self._pulls = pulls
        self._refused: list[tuple[str | None, str]] = []

    def __getitem__(self, digest: str) -> Sequence[Clearance]:
        return self._by_digest[digest]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_digest)

    def __len__(self) -> int:
        return len(self._by_digest)

    def not_counted(self, pieces: Sequence[PieceResult]) -> list[str]:
        """Why the lines that were pasted have left reviews open."""
        if not any(map(approval_line, pieces)):
            return []
        digests = {piece.digest for piece in pieces}
        stale = (given for digest, all_given in self.items() if digest not in digests for given in all_given)
        withdrawn = tr("the piece changed afterwards")
        notes = [_note(given.approver, withdrawn) for given in stale]
        return list(dict.fromkeys(notes + [note for digest, note in self._refused if digest in (None, *digests)]))

    @cached_property
    def _by_digest(self) -> dict[str, list[Clearance]]:
        found = defaultdict(list)
        for pull in self._pulls:
            with only_warning(self._host.warn, tr("Pasted approvals were not read.")):
                for line in (line for line in _lines(self._host, pull) if line.verb == "approve"):
                    parts, login = _APPROVAL.fullmatch(line.rest), line.comment.author.login
                    if not parts:
                        cut = tr("the line is incomplete")
                        self._refused.append((None, _note(login, cut)))
                    elif objection := self._objection(line):
                        self._refused.append((parts[1], _note(login, objection)))
                    else:
                        ids, reason = tuple(parts[2].split(",")), parts[3] and parts[3][:_REASON_LENGTH]
                        found[parts[1]].append(Clearance(login, ids, "comment", line.comment.created, reason))
        return dict(found)

    def _objection(self, line: _Line) -> str | None:
        if line.comment.edited:
            return tr("the comment was edited; paste it in a new one")
        try:
            if self._permissions.approves(line.comment.author):
                return None
        except AuditError:
            return tr(
                "{host} would not say whether they have write access; list them under `approvers`", host=self._host.name
            )
        return tr("they are not an approver")


def spend_is_allowed(host: Host, permissions: Permissions, pull: int, commit: str) -> bool:
    """For one commit only, so that a fork cannot run up the bill by pushing again."""
    lines = (line for line in _lines(host, pull) if (line.verb, line.rest.split()[:1]) == ("allow", [commit]))
    return any(not line.comment.edited and permissions.maintains(line.comment.author) for line in lines)


def _lines(host: Host, pull: int) -> Iterator[_Line]:
    for comment in host.comments(pull):
        body = comment.body.replace("\r\n", "\n")
        if not body.startswith(OWN_MARK):
            for verb, rest in _LINE.findall(_NOT_SAID.sub(" ", body)):
                yield _Line(verb, rest, comment)


def _note(login: str, why: str) -> str:
    return tr("The approval by `{login}` does not count: {why}.", login=login, why=why)
