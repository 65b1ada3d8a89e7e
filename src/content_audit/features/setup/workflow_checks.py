"""`doctor` on the workflows: the ways in which a red gate still lets a piece through."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from content_audit.core.config.root import Config
from content_audit.core.messages import Text, tr
from content_audit.core.records import Json
from content_audit.engine.workspace import Workspace
from content_audit.features.setup.diagnosis import Diagnosis
from content_audit.features.setup.local_checks import configs_in_use
from content_audit.features.setup.origin import PLACEHOLDER
from content_audit.features.setup.workflow_files import ActionStep, as_list, table, triggers_of
from content_audit.llm.model_names import Model

_HARMLESS_CONDITIONS = ("", "always()", "!cancelled()", "github.event_name!='issue_comment'")
_IGNORES_FAILURE = re.compile(r"always\(\)|!cancelled\(\)")
_RUNS_VERIFY = re.compile(r"content-audit\b[^'\"]* verify ")
_PULL_EVENTS = ("pull_request", "pull_request_target", "workflow_run")

_COMPARE = Text("Compare it with what `content-audit init` writes.")
_WITHOUT_EVENT = {
    "push": Text("no seal is kept after a merge"),
    "issue_comment": Text("a pasted approval turns nothing green"),
    "merge_group": Text("a merge queue would wait for ever"),
}


def gates_in(uses: Sequence[ActionStep]) -> list[ActionStep]:
    return [use for use in uses if use.command == "check" and not use.triggers.keys().isdisjoint(_PULL_EVENTS)]


def workflows(
    workspace: Workspace, files: dict[str, Json], uses: Sequence[ActionStep], branch: str
) -> Iterator[Diagnosis]:
    gates, configs = gates_in(uses), configs_in_use(workspace)
    if not gates:
        absent = tr("no workflow checks pull requests")
        yield Diagnosis("failed", absent, tr("Run `content-audit init`."))
    for use in uses:
        faults, role = list(_address(use)), None
        if use.command in ("check", "archive"):
            faults += _means(use, configs)
        if use in gates:
            starters, kind = _starters(use, files), "Strict" if use.is_strict else "Simple"
            faults += [*_bypasses(use), *_start(use, starters, branch), *_events(use, uses, starters, branch)]
            faults += _strictness(use)
            role = tr("checks pull requests ({kind})", kind=kind)
        elif use.command == "release":
            faults += [*_bypasses(use), *_unheeded(use)]
            role = tr("publishes only what is sealed")
        yield from faults
        if role and not any(fault.status == "failed" for fault in faults):
            yield Diagnosis("ok", f"{use.file}: {role}")
    if not any(use.command == "release" for use in uses) and not _RUNS_VERIFY.search(str(files)):
        unverified = tr(
            "no workflow verifies a release, so a piece pushed straight to the branch is published unchecked"
        )
        yield Diagnosis("warning", unverified, str(_COMPARE))


def _fault(file: str, fault: str, fix: object = _COMPARE, *, fatal: bool = True) -> Diagnosis:
    return Diagnosis("failed" if fatal else "warning", f"{file}: {fault}", str(fix))


def _address(use: ActionStep) -> Iterator[Diagnosis]:
    action = str(use.step["uses"])
    pin = tr("Name content-audit's repository and a full commit.")
    if action.startswith(PLACEHOLDER.partition("@")[0]) or action.endswith("@REF"):
        yield _fault(use.file, tr("`{action}` is a placeholder", action=action), pin)
    elif "@" in action and not re.search("@[0-9a-f]{40}$", action):
        yield _fault(use.file, tr("`{action}` can be moved", action=action), pin, fatal=False)


def _bypasses(use: ActionStep) -> Iterator[Diagnosis]:
    if any(holder.get("continue-on-error", False) is not False for holder in (use.job, use.step)):
        yield _fault(use.file, tr("`continue-on-error` hides the verdict"))
    required = use.command == "check" and "pull_request" in use.triggers
    job_can_skip = _condition(use.job) not in _HARMLESS_CONDITIONS or (
        "needs" in use.job and not _IGNORES_FAILURE.search(_condition(use.job))
    )
    if (required and job_can_skip) or (_condition(use.step) not in _HARMLESS_CONDITIONS and not use.is_strict):
        yield _fault(
            use.file,
            tr("`if` or `needs` can skip the gate in `{job}`, and GitHub counts skipped as passed", job=use.job_id),
        )


def _condition(holder: Json) -> str:
    return re.sub(r"\s|\$\{\{|\}\}", "", str(holder.get("if", "")))


def _means(use: ActionStep, configs: Sequence[Config]) -> Iterator[Diagnosis]:
    if not use.inputs.get("key"):
        yield _fault(use.file, tr("with no `key`, nothing is sealed"), fatal=False)
    extras = set(re.findall(r"\w+", str(use.inputs.get("extras", ""))))
    has_semantic = "semantic" in extras or str(use.inputs.get("semantic")).lower() == "true"
    if any(config.duplicates.semantic for config in configs) and not has_semantic:
        add = tr("Give the step `semantic: true`.")
        yield _fault(use.file, tr("`duplicates.semantic` needs its extra"), add)
    if clouds := ",".join(sorted({model.cloud for model in configs[0].models.values() if model.cloud} - extras)):
        add = tr("Give the step `extras: {clouds}`.", clouds=clouds)
        yield _fault(use.file, tr("a model's `cloud` needs its extra"), add, fatal=False)
    models = (Model(*named) for named in configs[0].models.items())
    needed = {model.key_variable for model in models if model.config.provider != "http" or model.config.key_variable}
    if names := ", ".join(sorted(filter(None, needed - use.variables))):
        add = tr("Pass each as a secret, under the step's `env`.")
        yield _fault(use.file, tr("the step is not given {names}", names=names), add, fatal=False)


def _starters(gate: ActionStep, files: dict[str, Json]) -> dict[str, dict[str, Json]]:
    """The triggers of each workflow that a pull request must start for the gate to run."""
    if "workflow_run" not in gate.triggers:
        return {gate.file: gate.triggers}
    followed = as_list(gate.triggers["workflow_run"].get("workflows"))
    return {file: triggers_of(workflow) for file, workflow in files.items() if workflow.get("name") in followed}


def _start(gate: ActionStep, starters: dict[str, dict[str, Json]], branch: str) -> Iterator[Diagnosis]:
    events = [(file, on[name]) for file, on in starters.items() for name in _PULL_EVENTS[:2] if name in on]
    if not events:
        yield _fault(gate.file, tr("no pull request starts it"))
    for file, event in events:
        types = as_list(event.get("types")) or ["opened", "synchronize"]
        if "paths" in event or "paths-ignore" in event or not _takes(event, branch):
            yield _fault(file, tr("a filter leaves some pull requests unchecked"))
        if not {"opened", "synchronize"}.issubset(types):
            yield _fault(file, tr("`types` leaves some pushes unchecked"))
        elif "edited" not in types:
            yield _fault(
                file,
                tr("without the type `edited`, a pull request keeps its verdict when its base is changed"),
                fatal=False,
            )


def _takes(event: Json, branch: str) -> bool:
    def lists(key: str) -> bool:
        return any(fnmatchcase(branch, str(pattern)) for pattern in as_list(event.get(key)))

    return (lists("branches") or not event.keys() & {"branches", "tags"}) and not lists("branches-ignore")


def _events(
    gate: ActionStep, uses: Sequence[ActionStep], starters: dict[str, dict[str, Json]], branch: str
) -> Iterator[Diagnosis]:
    keepers = [u for u in uses if u.command == "check" and "push" in u.triggers and _takes(u.triggers["push"], branch)]
    rechecks = [u for u in uses if u.command == "recheck" and u.file == gate.file]
    present = {
        "push": bool(keepers),
        "issue_comment": "issue_comment" in gate.triggers and (gate.is_strict or bool(rechecks)),
        "merge_group": any("merge_group" in on for on in starters.values()),
    }
    for event in (event for event, found in present.items() if not found):
        consequence = _WITHOUT_EVENT[event]
        yield _fault(
            gate.file, tr("it ignores `{event}`, so {consequence}", event=event, consequence=consequence), fatal=False
        )
    needs = [(gate, "pull-requests", "write"), (gate, "actions", "read")]
    needs += [(gate, "statuses", "write")] if gate.is_strict else []
    needs += [(use, "contents", "write") for use in keepers] + [(use, "actions", "write") for use in rechecks]
    for use, permission, level in needs:
        if not use.may(permission, level):
            lack = tr("`{job}` lacks `{permission}: {level}`", job=use.job_id, permission=permission, level=level)
            yield _fault(use.file, lack, fatal=permission in ("statuses", "contents"))


def _strictness(gate: ActionStep) -> Iterator[Diagnosis]:
    if not gate.is_strict:
        return
    checkouts = (step for step in map(table, as_list(gate.job.get("steps"))) if "checkout" in str(step.get("uses")))
    if any(re.search(r"head|refs/pull", str(table(step.get("with")).get("ref"))) for step in checkouts):
        yield _fault(gate.file, tr("it checks out the pull request in the job that holds the keys"))
    if "environment" not in gate.job:
        yield _fault(gate.file, tr("with no `environment`, any branch can read the keys"))


def _unheeded(release: ActionStep) -> Iterator[Diagnosis]:
    jobs = {name: table(job) for name, job in table(release.workflow.get("jobs")).items()}
    waiting = {release.job_id}
    for _ in jobs:
        waiting |= {name for name, job in jobs.items() if waiting.intersection(map(str, as_list(job.get("needs"))))}
    for name in sorted(waiting - {release.job_id}):
        if _IGNORES_FAILURE.search(_condition(jobs[name])):
            yield _fault(release.file, tr("`{name}` runs after a refusal too", name=name))
    steps = [step for step in as_list(release.job["steps"]) if "upload-artifact" not in str(table(step).get("uses"))]
    if len(waiting) == 1 and steps[-1] is release.step:
        yield _fault(release.file, tr("nothing waits for the verification"))
