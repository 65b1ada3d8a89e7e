"""`explain`: say what a rule looks for, and why."""

import argparse
import textwrap
from contextlib import suppress

from content_audit.cli.common import emit
from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr
from content_audit.core.rules import Rule
from content_audit.engine.rule_list import all_rules
from content_audit.engine.workspace import Workspace
from content_audit.reports.labels import SEVERITY_NAMES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="a rule's id; default: list them all")


def run(arguments: argparse.Namespace) -> int:
    with suppress(AuditError):  # Only its language is needed, and the rules are the same on every site.
        Workspace.open()
    if arguments.rule is None:
        emit("".join(f"{rule.id:<28} {rule.gate:<11} {rule.summary}\n" for rule in all_rules().values()))
        return 0
    rule = rule_called(arguments.rule)
    emit(f"{rule.id} ({rule.gate}, {SEVERITY_NAMES[rule.severity]}): {rule.summary}\n\n")
    emit("\n".join(textwrap.fill(paragraph, 100) for paragraph in str(rule.why).splitlines()) + "\n")
    return 0


def rule_called(name: str) -> Rule:
    rules, name = all_rules(), "linter" if "/" in name else name
    if name not in rules:
        raise AuditError(
            tr("there is no rule called `{rule}`", rule=name),
            fix=did_you_mean(name, list(rules)) or tr("`explain` lists them."),
        )
    return rules[name]
