"""The text gate: unwanted words, leftovers, links to nothing, and each platform's limits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from content_audit.core.config.text import TextConfig
from content_audit.core.messages import did_you_mean, tr
from content_audit.core.result import Finding
from content_audit.gates.base import Job, Outcome, RunContext, each
from content_audit.gates.text import rules
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.gates.text.links import Destinations
from content_audit.gates.text.on_request import requested, without_repeated_words
from content_audit.gates.text.piece_rules import piece_findings
from content_audit.gates.text.private import without_private_data
from content_audit.gates.text.slips.neighbours import Neighbours
from content_audit.gates.text.suppression import suppress
from content_audit.gates.text.translations import differing_figures
from content_audit.gates.text.words import unwanted_words
from content_audit.site.policy import Policy


def check(jobs: Sequence[Job], run_context: RunContext) -> Sequence[Outcome]:
    destinations = Destinations(run_context)
    neighbours = {site: Neighbours(site) for site in {job.site for job in jobs}}
    asked_for = requested(jobs, run_context)
    return each(jobs, lambda job: _judge(job, destinations, neighbours[job.site], asked_for[job.piece.path]))


def _judge(job: Job, destinations: Destinations, neighbours: Neighbours, asked_for: Outcome) -> Outcome:
    config = job.config.text
    _check_rule_ids(config, job.site.policy)
    findings = [
        *_findings(job, destinations, neighbours),
        *without_private_data(asked_for.findings, job.piece.document.source),
    ]
    findings = without_repeated_words(findings)
    findings, suppressions = suppress(findings, job.piece.document, config.unsuppressible)
    details = {**(asked_for.details or {}), **({"suppressions": suppressions} if suppressions else {})}
    if not (findings or asked_for.findings or details):
        return asked_for
    return replace(asked_for, findings=tuple(findings), details=details or None)


def _findings(job: Job, destinations: Destinations, neighbours: Neighbours) -> Iterator[Finding]:
    document, passages = job.piece.document, JoinedProse(job.piece.blocks)
    yield from document.notes
    yield from unwanted_words(passages, job.config.text)
    yield from differing_figures(job, neighbours)
    yield from (slips := list(piece_findings(job, passages, neighbours)))
    if job.config.setting_of(rules.MISSING_LINK.id) != "off":
        malformed = {(f.line, f.column) for f in slips if f.rule == "malformed-link"}
        yield from (f for f in destinations.missing(job) if (f.line, f.column) not in malformed)
    if document.meta.audit.platforms or document.posts:
        from content_audit.gates.text.platforms.catalog import load_platforms
        from content_audit.gates.text.platforms.judge import judge_posts

        yield from judge_posts(document, load_platforms(job.config.text.platforms, job.site.policy))


def _check_rule_ids(config: TextConfig, policy: Policy) -> None:
    for key, named in (("unsuppressible", config.unsuppressible), ("severity", config.severity)):
        for index, name in enumerate(named):
            if name not in rules.IDS and "/" not in name:
                raise policy.error(
                    ("text", key, name if key == "severity" else index),
                    tr("`text.{key}`: there is no text rule `{name}`", key=key, name=name),
                    did_you_mean(name, rules.IDS) or tr("The rules: {ids}", ids=", ".join(rules.IDS)),
                )
