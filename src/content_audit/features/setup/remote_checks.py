"""`doctor --github`: the settings that live on GitHub and in no file."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from content_audit.ci.github.api import Api, ApiError
from content_audit.ci.github.resources import Repository
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.features.setup.diagnosis import Diagnosis
from content_audit.features.setup.origin import github_repository, origin_url
from content_audit.features.setup.templates import RULESET
from content_audit.features.setup.workflow_files import ActionStep, as_list, table
from content_audit.repo.git import Git
from content_audit.seal.keys import KEY_VARIABLE


@dataclass(frozen=True)
class _Rule:
    type: str
    parameters: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class _Branch:
    protection: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class _Environment:
    deployment_branch_policy: dict[str, Any] | None = None


@dataclass(frozen=True)
class _Secret:
    name: str


def settings(git: Git, gates: Sequence[ActionStep]) -> Iterator[Diagnosis]:
    repository = os.environ.get("GITHUB_REPOSITORY") or github_repository(origin_url(git))
    if not repository:
        raise AuditError(tr("`origin` is not on github.com"), fix=tr("Set GITHUB_REPOSITORY and GITHUB_API_URL."))
    token = os.environ.get("GH_TOKEN") or os.environ.get("GITHUB_TOKEN", "")
    api = Api(os.environ.get("GITHUB_API_URL") or "https://api.github.com", repository, token)
    try:
        yield from _required(api, api.get(Repository, f"/repos/{repository}").default_branch, gates)
        for gate in gates:
            yield from _secrets(api, gate)
    except ApiError as error:
        admin = tr("Put an administrator's token in GH_TOKEN.")
        raise AuditError(error.cause, fix=admin) from None


def _required(api: Api, branch: str, gates: Sequence[ActionStep]) -> Iterator[Diagnosis]:
    rules = [rule.parameters for rule in api.each(_Rule, f"rules/branches/{quote(branch)}")]
    checks = [table(check).get("context") for rule in rules for check in as_list(rule.get("required_status_checks"))]
    classic = table(api.get(_Branch, f"branches/{quote(branch)}").protection.get("required_status_checks"))
    for name in (gate.check_name for gate in gates):
        if name in (*checks, *as_list(classic.get("contexts"))):
            yield Diagnosis("ok", tr("`{branch}` requires `{name}`", branch=branch, name=name))
        else:
            yield Diagnosis(
                "failed",
                tr(
                    "`{branch}` does not require `{name}`, so a red pull request can be merged",
                    branch=branch,
                    name=name,
                ),
                tr("Import {ruleset} as a ruleset.", ruleset=RULESET),
            )


def _secrets(api: Api, gate: ActionStep) -> Iterator[Diagnosis]:
    shared = KEY_VARIABLE in {secret.name for secret in api.each(_Secret, "actions/secrets", under="secrets")}
    given = gate.job.get("environment")
    name = str(table(given).get("name", given))
    if not gate.is_strict:
        if not shared:
            absent = tr("the repository has no secret {key_variable}", key_variable=KEY_VARIABLE)
            yield Diagnosis("warning", absent, f"gh secret set {KEY_VARIABLE} < seal.key")
    elif shared:
        yield Diagnosis(
            "failed",
            tr("{key_variable} is a repository secret, open to any branch", key_variable=KEY_VARIABLE),
            tr("Delete it, and keep a new key in the environment."),
        )
    elif given and not api.get(_Environment, f"environments/{quote(name, safe='')}").deployment_branch_policy:
        yield Diagnosis(
            "failed",
            tr("any branch can use the environment `{name}`", name=name),
            tr("Limit it to the default branch."),
        )
