"""What every publishing command starts from: the committed policy, the seals, and this site's log."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from content_audit.core.messages import tr
from content_audit.core.result import PieceResult
from content_audit.engine.workspace import Workspace
from content_audit.posts.destinations import overlap
from content_audit.posts.objection import Objection
from content_audit.publishing.renames import find_renames
from content_audit.release.decision_log import Decision, Log, Renames
from content_audit.release.log_folder import LogFolder
from content_audit.release.verify_release import Release
from content_audit.seal.keyring import how_to_seal
from content_audit.site.piece import Piece

NEEDS_OK = "needs-ok"
"""The note on a refusal that only lacked the ok."""


class PublishRefusedError(Exception):
    """The answer is no. That is a verdict, where an `AuditError` is the lack of one."""

    def __init__(self, *objections: Objection, fix: str) -> None:
        super().__init__(objections[0].message)
        self.objections = objections
        self.fix = fix


class NeedsPersonError(PublishRefusedError):
    """Only an approver's ok is missing."""


class PublishContext:
    def __init__(self, workspace: Workspace) -> None:
        self.release = Release(workspace)
        self.workspace = self.release.workspace
        self.policy = self.workspace.policy
        self.config = self.policy.config.publish
        self.log_folder = LogFolder(self.workspace)
        self._renames: tuple[list[Decision], Renames] = [], Renames({}, {})
        """With the lines that they were found for."""

    @contextmanager
    def log(self, *, fetch: bool = True) -> Iterator[Log]:
        with self.log_folder.open(fetch=fetch) as log:
            if (spent := log.of("spent")) != self._renames[0]:
                self._renames = spent, find_renames(self.workspace, spent)
            log.follow(self._renames[1])
            yield log

    def person(self) -> str:
        """Who is at this machine, for the log. It proves nothing."""
        git = self.workspace.git
        return (git and git.attempt("config", "user.name")) or getpass.getuser()

    @contextmanager
    def deciding(self, about: Decision) -> Iterator[Log]:
        """Holds the log from the question to the answer, and records a refusal."""
        with self.log() as log:
            try:
                yield log
            except PublishRefusedError as refusal:
                causes = tuple(dict.fromkeys(objection.rule for objection in refusal.objections))
                note = NEEDS_OK if isinstance(refusal, NeedsPersonError) else None
                log.append(replace(about, event="refused", causes=causes, note=note))
                raise

    def passing_seal(self, piece: Piece) -> PieceResult:
        standing = self.release.standing(piece.path)
        if standing.state == "sealed" and standing.seal and standing.seal.result.digest in piece.digests:
            return standing.seal.result
        why = standing.reason or tr("it was never audited as it stands")
        command = f"content-audit check {piece.path} --out DIR"
        check = tr("Run `{command}` until it passes, with the configuration committed.", command=command)
        raise PublishRefusedError(
            Objection("no-seal", tr("it has no passing seal: {why}", why=why)),
            fix="\n".join(filter(None, (check, how_to_seal(self.policy)))),
        )


def refuse_stopped(log: Log, destinations: Sequence[str]) -> None:
    for name, duplicate in log.stopped().items():
        if any(overlap(name, destination) for destination in destinations):
            stopped = tr(
                "`{name}` is stopped: {piece} came out more than once at {url}",
                name=name,
                piece=duplicate.piece,
                url=duplicate.url,
            )
            command = f"content-audit clear {name} --reason TEXT"
            raise PublishRefusedError(
                Objection("stopped", stopped),
                fix=tr("A person removes the extra copy, then runs `{command}`.", command=command),
            )
