"""The parts of GitHub's resources and events that we read."""

from dataclasses import dataclass

from content_audit.ci.host import Commenter, Pull


@dataclass(frozen=True)
class User:
    login: str
    type: str = "User"

    def as_commenter(self) -> Commenter:
        return Commenter(self.login, self.type == "User")


@dataclass(frozen=True)
class Repository:
    full_name: str
    default_branch: str = ""


@dataclass(frozen=True)
class BranchRef:
    ref: str
    sha: str
    repo: Repository | None = None
    """Absent once a fork has been deleted."""


@dataclass(frozen=True)
class PullRequest:
    number: int
    head: BranchRef
    base: BranchRef
    state: str = "open"
    merged_at: str | None = None

    def as_pull(self) -> Pull:
        same = self.head.repo and self.base.repo and self.head.repo.full_name == self.base.repo.full_name
        return Pull(self.number, self.head.sha, from_fork=not same)


@dataclass(frozen=True)
class IssueComment:
    id: int
    created_at: str
    updated_at: str
    body: str | None = None
    user: User | None = None
    node_id: str = ""


@dataclass(frozen=True)
class CommentEdit:
    """From GraphQL, as `edited: lastEditedAt`."""

    edited: str | None


@dataclass(frozen=True)
class Permission:
    permission: str


@dataclass(frozen=True)
class ArtifactRun:
    repository_id: int | None = None
    head_repository_id: int | None = None


@dataclass(frozen=True)
class Artifact:
    id: int
    expired: bool
    workflow_run: ArtifactRun | None = None


@dataclass(frozen=True)
class WorkflowRun:
    id: int
    event: str
    head_sha: str
    workflow_id: int
    head_branch: str | None = None
    head_repository: Repository | None = None
    status: str | None = None
    conclusion: str | None = None
    run_attempt: int = 1


@dataclass(frozen=True)
class MergeGroup:
    head_sha: str
    head_ref: str
    base_ref: str


@dataclass(frozen=True)
class Issue:
    number: int
    pull_request: dict[str, str | None] | None = None


@dataclass(frozen=True)
class Event:
    repository: Repository
    pull_request: PullRequest | None = None
    merge_group: MergeGroup | None = None
    workflow_run: WorkflowRun | None = None
    issue: Issue | None = None
    comment: IssueComment | None = None
    before: str | None = None
    deleted: bool = False
