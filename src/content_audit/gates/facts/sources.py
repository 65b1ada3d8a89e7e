"""Seeks each point's quote in its source, and says of every point whether anyone did."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from content_audit.core.messages import tr
from content_audit.core.result import Finding, Location, Related
from content_audit.gates.base import Job, Outcome, RunContext
from content_audit.gates.facts import rules
from content_audit.gates.facts.details import SourceEntry, facts_details
from content_audit.site.dossier import Dossier, DossierPoint

if TYPE_CHECKING:
    from content_audit.site.sources import OpenedSource

_Sealed = dict[tuple[str | None, str], SourceEntry]


def check_sources(cases: Sequence[tuple[Job, Dossier]], run_context: RunContext) -> list[Outcome]:
    """All the pieces at once, so that a page that several cite is fetched once."""
    sealed = [_found_before(job, run_context) for job, _ in cases]
    wanted = [
        [point for point in dossier.points if _address(point) and (point.url, point.quote) not in found]
        if job.config.facts.verify_sources
        else []
        for (job, dossier), found in zip(cases, sealed, strict=True)
    ]
    opened = [] if run_context.offline and not run_context.seeks_sources else _open(cases, wanted, run_context)
    outcomes = []
    for place, (job, dossier) in enumerate(cases):
        sources = opened[place] if opened else {}
        results = [_result(job, dossier, point, sealed[place], sources.get(point.id)) for point in dossier.points]
        findings = tuple(finding for _, finding in results if finding)
        outcome = Outcome(findings, details={"sources": [entry for entry, _ in results]})
        if wanted[place] and not opened:
            reason, narrowed = tr("quotes are not sought offline"), tr("an offline run left out the search of sources")
            outcome = replace(outcome, coverage="partial", reason=reason, narrowed=narrowed)
        outcomes.append(outcome)
    return outcomes


def _address(point: DossierPoint) -> str:
    return (point.url or "").strip()


def _found_before(job: Job, run_context: RunContext) -> _Sealed:
    """What trusted seals found, so that a page that dies later stops nothing."""
    if run_context.commit or not job.config.facts.verify_sources:
        return {}
    seals = (seal for path in {job.piece.path, (job.base or job.piece).path} for seal in run_context.history(path))
    entries = (entry for seal in seals for entry in facts_details(seal.result).get("sources", ()))
    return {(entry["url"], entry["quote"]): entry for entry in entries if entry["state"] == "found"}


def _open(
    cases: Sequence[tuple[Job, Dossier]], wanted: Sequence[Sequence[DossierPoint]], run_context: RunContext
) -> "list[dict[str, OpenedSource]]":
    if not any(wanted):
        return []
    from content_audit.site.sources import is_a_file, open_file, open_pages

    site = run_context.site
    urls = [url for points in wanted for url in map(_address, points) if not is_a_file(url)]
    pages = open_pages(urls, site.policy.config.network, lambda done, of: run_context.progress(tr("sources"), done, of))

    def of_one(job: Job, dossier: Dossier, points: Sequence[DossierPoint]) -> "Iterator[tuple[str, OpenedSource]]":
        names = filter(is_a_file, set(map(_address, points)))
        files = {url: open_file(site.tree, url, dossier.path, job.piece.path) for url in names}
        return ((point.id, files.get(_address(point)) or pages[_address(point)]) for point in points)

    return [dict(of_one(*case, points)) for case, points in zip(cases, wanted, strict=True)]


def _result(
    job: Job, dossier: Dossier, point: DossierPoint, sealed: _Sealed, source: "OpenedSource | None"
) -> tuple[SourceEntry, Finding | None]:
    person = (point.confirmed_by or "").strip()
    entry = SourceEntry(
        point=point.id, url=point.url, quote=point.quote, state="confirmed" if person else "not_checked"
    )
    if person:
        entry["confirmed_by"] = person
    if before := sealed.get((point.url, point.quote)):
        return {**entry, "state": "found", "time": before["time"], "page_sha256": before["page_sha256"]}, None
    place, key = Location(dossier.path, dossier.lines[point.id]), f"{point.url}\0{point.quote}"
    if not job.config.facts.verify_sources:
        return {**entry, "reason": tr("`facts.verify_sources` is off")}, None
    if not _address(point):
        finding = None if person else rules.UNCHECKED_SOURCE.at(place, key, point=point.id)
        return {**entry, "reason": tr("the point has no `url`")}, finding
    if source is None:
        return {**entry, "reason": tr("quotes are not sought offline")}, None
    search = source.seek(point.quote)
    if search.state == "unreadable" or not source.page:
        entry["reason"] = search.cause
        finding = rules.UNREADABLE_SOURCE.at(place, key, point=point.id, url=point.url, cause=search.cause)
    else:
        entry["state"], entry["time"], entry["page_sha256"] = search.state, source.time, source.page.sha256
        related = [Related(tr("the quote"), text=point.quote), Related(tr("the nearest passage"), text=search.nearest)]
        shown = tuple(each for each in related if each.text)
        finding = rules.QUOTE_NOT_IN_SOURCE.at(place, key, related=shown, point=point.id, url=point.url)
    # The base is never fetched, but the same quote at the same address had the same fault.
    old = job.base.dossier.points if job.base and job.base.dossier and search.state != "found" else ()
    if any((each.url, each.quote) == (point.url, point.quote) for each in old):
        finding = replace(finding, severity="advice", inherited=True)
    return entry, None if search.state == "found" else finding
