"""What the maintainer's own settings let through."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from content_audit.core.messages import tr
from content_audit.engine.rule_list import all_rules
from content_audit.engine.severities import check_rule_ids
from content_audit.engine.workspace import Workspace
from content_audit.features.setup.diagnosis import Diagnosis


def settings(workspace: Workspace) -> Iterator[Diagnosis]:
    policy = workspace.policy
    check_rule_ids(policy)
    if not policy.config.enforce:
        only_reports = tr("with `enforce = false`, the hook and the check stop nothing")
        yield Diagnosis("warning", only_reports, tr("Take it out once you agree with what they report."))
    stopping = (rule.id for rule in all_rules().values() if rule.severity != "advice")
    lowered = [rule for rule in stopping if any(each.setting_of(rule) in ("advice", "off") for each in policy.variants)]
    if lowered:
        yield Diagnosis("ok", tr("lowered, on some or all paths, to stop nothing: {rules}", rules=", ".join(lowered)))
    for name, linter in policy.config.linters.items():
        program = linter.command[0]
        if not shutil.which(program if Path(program).name == program else str(workspace.root / program)):
            absent = tr("the linter `{name}` cannot run here: `{program}` is not installed", name=name, program=program)
            yield Diagnosis("warning", absent, tr("Install it here and in CI. A run without it releases nothing."))
