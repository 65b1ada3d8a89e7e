"""The parts of GitHub's resources and events that we read."""

from content_audit.core.records import frozen


@frozen
class User:
    login: str
    type: str = "User"


@frozen
class Repository:
    full_name: str
    default_branch: str = ""


@frozen
class BranchRef:
    ref: str
    sha: str
    repo: Repository | None = None
    """Absent once a fork has been deleted."""


@frozen
class PullRequest:
    number: int
    head: BranchRef
    base: BranchRef
    state: str = "open"
    merged_at: str | None = None

    @property
    def from_fork(self) -> bool:
        return not (self.head.repo and self.base.repo and self.head.repo.full_name == self.base.repo.full_name)


@frozen
class IssueComment:
    id: int
    created_at: str
    updated_at: str
    body: str | None = None
    user: User | None = None


@frozen
class Permission:
    permission: str


@frozen
class ArtifactRun:
    repository_id: int | None = None
    head_repository_id: int | None = None


@frozen
class Artifact:
    id: int
    expired: bool
    workflow_run: ArtifactRun | None = None


@frozen
class WorkflowRun:
    id: int
    event: str
    head_sha: str
    workflow_id: int
    head_branch: str | None = None
    head_repository: Repository | None = None
    status: str | None = None
    conclusion: str | None = None


@frozen
class MergeGroup:
    head_sha: str
    head_ref: str
    base_ref: str


@frozen
class Issue:
    number: int
    pull_request: dict[str, str | None] | None = None


@frozen
class Event:
    repository: Repository
    pull_request: PullRequest | None = None
    merge_group: MergeGroup | None = None
    workflow_run: WorkflowRun | None = None
    issue: Issue | None = None
    comment: IssueComment | None = None
    before: str | None = None
    deleted: bool = False
