"""The steps of a repository's workflows that use the Action."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from content_audit.core.records import Json
from content_audit.formats.structured import load_yaml
from content_audit.seal.keys import KEY_VARIABLE
from content_audit.text.decoding import decode


class ActionStep(NamedTuple):
    file: str
    workflow: Json
    job_id: str
    job: Json
    step: Json

    @property
    def inputs(self) -> Json:
        return table(self.step.get("with"))

    @property
    def command(self) -> str:
        return str(self.inputs.get("command", "check"))

    @property
    def triggers(self) -> dict[str, Json]:
        return triggers_of(self.workflow)

    @property
    def is_strict(self) -> bool:
        return not self.triggers.keys().isdisjoint({"workflow_run", "pull_request_target"})

    @property
    def check_name(self) -> str:
        """What the branch's rules must require."""
        return str(self.inputs.get("name", "content-audit") if self.is_strict else self.job.get("name", self.job_id))

    @property
    def variables(self) -> set[str]:
        return {name for holder in (self.workflow, self.job, self.step) for name in table(holder.get("env"))}

    def may(self, permission: str, level: str) -> bool:
        """True where the workflow leaves it to the repository's settings, which cannot be seen from here."""
        given = self.job.get("permissions", self.workflow.get("permissions", "write-all"))
        held = given.get(permission) if isinstance(given, dict) else str(given).removesuffix("-all")
        return held in (level, "write")


def read_workflows(top: Path) -> dict[str, Json]:
    """By path. Raises `AuditError` for one that does not parse and that names content-audit."""
    files = sorted(file for file in (top / ".github/workflows").glob("*") if file.suffix in (".yml", ".yaml"))
    named = ((f".github/workflows/{file.name}", file.read_bytes()) for file in files if file.is_file())
    sources = (decode(name, data) for name, data in named)
    return {s.path: table(load_yaml(s).data) for s in sources if re.search("(?i)content.audit", s.text)}


def uses_in(workflows: dict[str, Json]) -> list[ActionStep]:
    """A copy of the Action under another name is known by the key that it is given."""
    steps = [use for use in _steps(workflows) if "uses" in use.step]
    keyed = {str(use.step["uses"]) for use in steps if KEY_VARIABLE in str(use.inputs.get("key"))}
    return [use for use in steps if (action := str(use.step["uses"])) in keyed or "content-audit" in action.lower()]


def triggers_of(workflow: Json) -> dict[str, Json]:
    events = workflow.get("on")
    if isinstance(events, dict):
        return {name: table(settings) for name, settings in events.items()}
    return {str(name): {} for name in as_list(events)}


def table(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _steps(workflows: dict[str, Json]) -> Iterator[ActionStep]:
    for file, workflow in workflows.items():
        for job_id, job in table(workflow.get("jobs")).items():
            for step in as_list(table(job).get("steps")):
                yield ActionStep(file, workflow, job_id, job, table(step))
