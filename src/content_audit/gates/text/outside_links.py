"""Links to other sites. Only a server's word that a page is gone counts against a piece."""

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.formats.document import GAP, Link
from content_audit.gates.base import Job, Outcome, RunContext
from content_audit.gates.text.request_rules import DEAD_LINK, UNREACHABLE_LINK

_GONE = (404, 410)
# Reserved for examples and for one's own machine: a tutorial names them, and no server of its own answers there.
_NOT_REAL = ("localhost", "127.0.0.1", "example.com", "example.org", "example.net", "example", "test", "invalid")

Answer = int | str
"""A status, or why there is none."""


def check_links(jobs: Sequence[Job], context: RunContext) -> list[Outcome]:
    links = [list(_outside(job)) for job in jobs]
    if context.offline:
        reason = tr("outside links were not checked, since this run is offline")
        return [Outcome(coverage="partial", reason=reason, narrowed=reason) if own else Outcome() for own in links]
    if not (context.policy_from_base or os.environ.get("CI")):
        reason = tr("outside links are checked only in CI, or with `--base`")
        return [Outcome(coverage="partial", reason=reason, excused=True) if own else Outcome() for own in links]
    answers = _ask(context, {link.target for own in links for link in own})
    return [_outcome(job, own, answers) for job, own in zip(jobs, links, strict=True)]


def _outside(job: Job) -> Iterator[Link]:
    """Asking for a draft's or a confidential piece's links would tell other sites of it."""
    meta, unchecked = job.piece.meta, job.config.text.unchecked_links
    for link in () if meta.draft or meta.audit.confidential else job.piece.document.links:
        if link.target.lower().startswith(("http://", "https://")) and not any(
            mark in link.target for mark in GAP + "{"
        ):
            try:
                host = urlsplit(link.target).hostname or ""
            except ValueError:
                continue
            names = [*unchecked, *(() if host in job.config.network.private else _NOT_REAL)]
            if not any(f".{host}".endswith(f".{name}") or fnmatchcase(link.target, f"{name}*") for name in names):
                yield link


def _ask(context: RunContext, urls: set[str]) -> dict[str, Answer]:
    if not urls:
        return {}
    from content_audit.core.fetcher import Fetcher

    fetcher = Fetcher(context.site.policy.config.network)

    def ask(wanted: list[str]) -> dict[str, Answer]:
        found = fetcher.get_all(
            wanted,
            lambda page: page.response.status,
            with_body=False,
            progress=lambda done, total: context.progress(tr("checking links"), done, total),
        )
        return {url: answer if isinstance(answer, int) else str(answer) for url, answer in found.items()}

    answers = ask(sorted(urls))
    return answers | ask([url for url, answer in answers.items() if answer in _GONE])


def _outcome(job: Job, links: list[Link], answers: dict[str, Answer]) -> Outcome:
    findings: list[Finding] = []
    for link in links:
        where, url = job.piece.document.source.locate(link.start, link.end), link.target
        if (answer := answers[url]) in _GONE:
            findings.append(DEAD_LINK.at(where, url, url=url, status=answer))
        elif isinstance(answer, str) or answer >= 400:
            cause = answer if isinstance(answer, str) else tr("it answers {status}", status=answer)
            findings.append(UNREACHABLE_LINK.at(where, url, url=url, cause=cause))
    if any(finding.rule == UNREACHABLE_LINK.id for finding in findings):
        return Outcome(tuple(findings), "partial", tr("some outside links could not be checked"), excused=True)
    return Outcome(tuple(findings))
