"""Runs every check of a set-up. One that cannot run is a failure of its own, and hides no other."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.features.setup import (
    local_checks,
    owner_checks,
    publish_checks,
    remote_checks,
    settings_checks,
    site_checks,
    workflow_checks,
)
from content_audit.features.setup.agent_checks import diagnose
from content_audit.features.setup.diagnosis import Diagnosis
from content_audit.features.setup.origin import default_branch, github_repository, origin_url
from content_audit.features.setup.workflow_files import read_workflows, uses_in
from content_audit.repo.git import Git

Checks = dict[str, Callable[[], Iterable[Diagnosis]]]


def examine(*, models: bool, github: bool) -> dict[str, list[Diagnosis]]:
    """By area."""
    try:
        workspace = Workspace.open()
    except AuditError as error:
        return {"configuration": [Diagnosis.of(error)]}
    checks = {"models": partial(_models, workspace)} if models else _checks(workspace, github)
    return {area: found for area, check in checks.items() if (found := list(dict.fromkeys(_guarded(check))))}


def _checks(workspace: Workspace, ask_github: bool) -> Checks:
    git = workspace.git
    no_git = tr("this is not a git repository, so nothing runs the gate")
    return {
        "content": partial(site_checks.content, workspace),
        "site": partial(site_checks.generators, workspace),
        "drafts": partial(site_checks.drafts, workspace),
        "gates": partial(local_checks.gates, workspace),
        "settings": partial(settings_checks.settings, workspace),
        "keys": partial(local_checks.keys, workspace),
        "hook": lambda: local_checks.hook(git) if git else [Diagnosis("warning", no_git, "git init")],
        "github": lambda: _github(workspace, git, ask_github) if git else [],
        "seals": partial(local_checks.seals, workspace),
        "publishing": partial(publish_checks.senders, workspace),
        "agents": partial(diagnose, workspace.root),
    }


def _guarded(check: Callable[[], Iterable[Diagnosis]]) -> Iterator[Diagnosis]:
    try:
        yield from check()
    except AuditError as error:
        yield Diagnosis.of(error)


def _github(workspace: Workspace, git: Git, ask: bool) -> Iterator[Diagnosis]:
    files = read_workflows(git.top)
    uses = uses_in(files)
    if not (uses or ask or github_repository(origin_url(git))):
        only_hook = tr("no workflow uses the Action, so `git commit --no-verify` skips the gate")
        yield Diagnosis("warning", only_hook, tr("Run `content-audit init`."))
        return
    yield from workflow_checks.workflows(workspace, files, uses, default_branch(git))
    yield from publish_checks.scheduled_job(workspace, uses)
    yield from owner_checks.code_owners(workspace, git.top, uses)
    if ask:
        yield from remote_checks.settings(git, workflow_checks.gates_in(uses))
    else:
        unknown = tr("whether GitHub requires the check")
        yield Diagnosis("skipped", unknown, tr("`doctor --github` asks it."))


def _models(workspace: Workspace) -> Iterator[Diagnosis]:
    from content_audit.gates.audit import keyed_schema, listed_schema
    from content_audit.llm.probe import probe_models
    from content_audit.site.checklist import load_checklist

    if not workspace.policy.config.models:
        yield Diagnosis("skipped", tr("[models] lists none"))
        return
    # Every point, so that no profile's schema is larger than the one that was tried.
    points = [*load_checklist(workspace.policy.config.audit.checklist, workspace.policy).points.values()]
    for probe in probe_models(workspace.policy, listed_schema(points), keyed_schema(points)):
        name = f"`{probe.name}` ({probe.model or probe.provider})"
        answered = tr("{name} answered in {seconds} s", name=name, seconds=probe.seconds)
        answered = ". ".join([answered, *probe.notices])
        yield Diagnosis.of(probe.error) if probe.error else Diagnosis("ok", answered)
