"""What these checks need from the service that hosts the repository. `github/` provides it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from content_audit.ci.checkout import Checkout
from content_audit.core.errors import AuditError
from content_audit.core.messages import Text


class Pull(NamedTuple):
    """A pull request."""

    number: int
    head: str
    from_fork: bool


class Commenter(NamedTuple):
    login: str
    is_person: bool


class PullComment(NamedTuple):
    author: Commenter
    body: str
    created: str
    edited: bool
    """Anyone with write access can edit another person's comment, and it keeps that person's name."""


class ProposedChange(NamedTuple):
    """A commit that asks to enter a branch."""

    base_branch: str
    head: str
    pull: Pull | None = None
    queued: bool = False
    """It comes from a merge queue, so it also holds the pull requests ahead of it."""
    queued_pull: int | None = None
    as_data: bool = False
    """The job is the default branch's, so the change is read from git's objects and the verdict is a commit status."""

    @property
    def number(self) -> int | None:
        return self.pull.number if self.pull else self.queued_pull


class Merged(NamedTuple):
    """What is already on the default branch."""

    before: str | None
    """The branch's commit before the push, if there was one."""
    how_to_release: Text | None
    """Given when no release follows this run by itself."""


class Host(Protocol):
    """A question that the host does not answer raises `AuditError`."""

    name: str

    @property
    def checkout(self) -> Checkout: ...

    def comments(self, pull: int) -> Iterator[PullComment]:
        """Oldest first."""

    def can_write(self, login: str) -> bool: ...

    def pulls_that_merged(self, commit: str) -> list[Pull]: ...

    def queued_pulls(self, base_branch: str) -> list[int]: ...

    def uploaded_seals(self, pull: int) -> Iterator[bytes]:
        """The envelopes that the pull request's earlier runs left. They are not yet verified."""

    def warn(self, message: str) -> None: ...


@contextmanager
def only_warning(warn: Callable[[str], None], consequence: str) -> Iterator[None]:
    """For what must never change the verdict."""
    try:
        yield
    except AuditError as error:
        warn(f"{consequence} {error}. {error.fix}")
