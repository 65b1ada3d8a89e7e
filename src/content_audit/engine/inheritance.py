"""Turns a finding that the base already had into advice, so that it does not stop an unrelated edit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from content_audit.core.result import SEVERITIES, Finding


def inherit(findings: Sequence[Finding], at_base: Sequence[Finding]) -> tuple[Finding, ...]:
    """Each of the base's findings excuses one like it, and no more."""
    debts = defaultdict(list)
    for old in at_base:
        debts[old.id].append(old)
    result = list(findings)
    # Unchanged lines are matched first, so that what stays blocked is the occurrence that was added.
    for same_line in (True, False):
        for n, finding in enumerate(result):
            if finding.severity != "advice" and (debt := _debt_for(finding, debts[finding.id], same_line)) is not None:
                del debts[finding.id][debt]
                result[n] = replace(finding, severity="advice", inherited=True)
    return tuple(result)


def _debt_for(finding: Finding, debts: list[Finding], same_line: bool) -> int | None:
    rank = SEVERITIES.index
    for n, old in enumerate(debts):
        if rank(old.severity) <= rank(finding.severity) and (not same_line or old.excerpt == finding.excerpt):
            return n
    return None
