"""Applies `[rules]`, and the older `text.severity`, to what the gates found."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from content_audit.core.config.root import Config
from content_audit.core.messages import did_you_mean, tr
from content_audit.core.records import KeyPath
from content_audit.core.result import SEVERITIES, Finding, Lowering, Severity
from content_audit.gates.base import Job, Outcome
from content_audit.site.policy import Policy


def graded(outcome: Outcome, config: Config) -> Outcome:
    if not (config.rules or config.text.severity):
        return outcome
    off = tuple(finding for finding in outcome.findings if config.setting_of(finding.rule) == "off")
    return replace(outcome, findings=with_settings(outcome.findings, config), switched_off=off)


def with_settings(findings: Iterable[Finding], config: Config) -> tuple[Finding, ...]:
    settings = ((finding, config.setting_of(finding.rule)) for finding in findings)
    return tuple(_set(finding, setting) if setting else finding for finding, setting in settings if setting != "off")


def lowerings(job: Job) -> tuple[Lowering, ...]:
    """What would have stopped the piece, or stopped it harder, but for the configuration."""
    counts: Counter[tuple[str, Severity]] = Counter()
    for outcome in job.outcomes.values():
        if outcome.findings or outcome.switched_off:
            counts.update((f.rule, f.lowered_from) for f in outcome.findings if f.lowered_from)
            counts.update((f.rule, f.severity) for f in outcome.switched_off if f.severity != "advice")
    return tuple(
        Lowering(rule, was, job.config.setting_of(rule) or was, count) for (rule, was), count in sorted(counts.items())
    )


def check_rule_ids(policy: Policy) -> None:
    """A mistyped id would leave the rule as it was, with nothing to say so."""
    tables: dict[KeyPath, Iterable[str]] = {(): policy.config.rules}
    tables |= {("overrides", n): override.rules for n, override in enumerate(policy.config.overrides)}
    for keys, names in tables.items():
        for name in names:
            # Only the linter knows which ids may follow its name.
            is_a_linters = "/" in name and name.lower().partition("/")[0] in map(str.lower, policy.config.linters)
            if not is_a_linters and name not in _usual_severities():
                raise policy.error(
                    (*keys, "rules", name),
                    tr("`rules`: there is no rule called `{rule}`", rule=name),
                    did_you_mean(name, list(_usual_severities())) or tr("`explain` lists them."),
                )


def severity_under(setting: Severity, rule: str, found: Severity) -> Severity:
    """Whoever lowers a rule does not mean to raise the findings that its gate had already made milder."""
    rank = SEVERITIES.index
    return found if rank(_usual_severities().get(rule, setting)) < rank(setting) < rank(found) else setting


def _set(finding: Finding, setting: Severity) -> Finding:
    severity = severity_under(setting, finding.rule, finding.severity)
    if finding.inherited or severity == finding.severity:
        return finding
    is_lowered = SEVERITIES.index(severity) > SEVERITIES.index(finding.severity)
    return replace(finding, severity=severity, lowered_from=finding.severity if is_lowered else None)


@cache
def _usual_severities() -> dict[str, Severity]:
    from content_audit.engine.rule_list import all_rules

    return {name: rule.severity for name, rule in all_rules().items()}
