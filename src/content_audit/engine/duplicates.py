"""The `duplicates` gate by itself: on pieces, on drafts that live anywhere, and moving a duplicate draft away."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from content_audit.core.config.root import Config
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import Severity
from content_audit.core.storage import create_atomically
from content_audit.engine.run import Options, examine
from content_audit.engine.selection import changed_pieces, from_root, named_pieces, select
from content_audit.engine.severities import severity_under
from content_audit.engine.workspace import Workspace
from content_audit.gates.base import Progress
from content_audit.gates.duplicates import DuplicatesAnswer, ProposedTopic, duplicates_details, judge_proposal
from content_audit.repo.paths import is_markdown
from content_audit.site.addresses import BUNDLE_STEMS, file_slug


def judge_pieces(
    workspace: Workspace, names: Sequence[str], everything: bool, progress: Progress
) -> list[DuplicatesAnswer]:
    """Approvals and the base play no part: the answer is what the texts say."""
    paths, drafts = _named(workspace, names) if names and not everything else ([], {})
    paths = paths or (
        select(workspace, names, everything=everything) if names or everything else changed_pieces(workspace)
    )
    examined = examine(workspace, paths, Options(only=("duplicates",), files=drafts, progress=progress))
    answers = {path: DuplicatesAnswer(path, error=error) for path, error in examined.unreadable.items()}
    for job in examined.jobs:
        outcome = job.outcomes["duplicates"]
        matches = duplicates_details(job).get("matches", ())
        answer = DuplicatesAnswer(job.piece.path, matches, outcome.reason, outcome.error)
        answers[job.piece.path] = _with_settings(answer, job.config)
    return [answers[path] for path in paths]


def judge_topic(workspace: Workspace, topic: ProposedTopic, progress: Progress) -> DuplicatesAnswer:
    answer = judge_proposal(topic, examine(workspace, (), Options(only=(), progress=progress)).context)
    return _with_settings(answer, workspace.policy.config)


def _with_settings(answer: DuplicatesAnswer, config: Config) -> DuplicatesAnswer:
    """`[rules]` holds here as it does in `check`."""
    matches = []
    for match in answer.matches:
        severity: Severity = "block" if match["state"] == "DUPLICATE" else "review"
        setting = config.setting_of(match["signal"]) or severity
        if setting != "off" and (severity := severity_under(setting, match["signal"], severity)) != "advice":
            matches.append(match | {"state": "DUPLICATE" if severity == "block" else "REVIEW"})
    return answer._replace(matches=sorted(matches, key=lambda match: match["state"] != "DUPLICATE"))


def _named(workspace: Workspace, names: Sequence[str]) -> tuple[list[str], dict[str, bytes]]:
    """A draft need not be a piece yet, nor lie inside the repository."""
    site, paths, drafts = workspace.site, [], {}
    for name in names:
        path = from_root(workspace, name)
        if is_markdown(path) and Path(name).is_file() and not site.tree.contains(path):
            drafts[path] = Path(name).read_bytes()
        is_draft = path in drafts or (is_markdown(path) and site.tree.exists(path) and not Path(name).is_symlink())
        paths += [path] if is_draft else _pieces_called(workspace, name)
    return list(dict.fromkeys(paths)), drafts


def _pieces_called(workspace: Workspace, name: str) -> list[str]:
    try:
        return named_pieces(workspace, [name])
    except AuditError as error:
        if is_markdown(name) or "/" in name or Path(name).exists():
            raise
        topic = tr('To try a topic, write it in quotes: `--topic "How to oil a hinge"`.')
        raise AuditError(error.cause, fix=f"{error.fix}\n{topic}", path=error.path) from None


def archive(answer: DuplicatesAnswer, folder: Path, workspace: Workspace) -> DuplicatesAnswer:
    """Moves a duplicate draft's file under a name that is free."""
    if answer.state != "DUPLICATE" or answer.path is None:
        return answer
    if reason := _why_kept(answer.path, folder, workspace):
        return answer._replace(kept=reason)
    file = workspace.root / answer.path
    stem = file_slug(answer.path) if file.stem in BUNDLE_STEMS else file.stem
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{file.suffix}" for number in count(1))
    try:
        data = file.read_bytes()
        target = next(folder / name for name in names if create_atomically(folder / name, data))
        file.unlink()
    except OSError as error:
        cause = tr("cannot be moved to {folder}: {cause}", folder=folder, cause=error.strerror)
        fix = tr("Give `--archive` a folder that you can write to.")
        return answer._replace(error=AuditError(cause, fix=fix, path=answer.path))
    return answer._replace(archived=from_root(workspace, str(target)))


def _why_kept(path: str, folder: Path, workspace: Workspace) -> str | None:
    site, file = workspace.site, workspace.root / path
    if file.resolve().is_relative_to(folder.resolve()) and not site.is_piece(path):
        return tr("it is in that folder already")
    if path not in site.published:
        return None
    if workspace.git:
        return tr("it is published: git tracks it. If it is only staged, `git restore --staged` it first")
    outside_git = tr("it is published: outside git, every piece without `draft: true` is")
    return None if site.document(path).meta.draft else outside_git
