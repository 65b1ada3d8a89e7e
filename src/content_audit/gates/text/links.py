"""Links that lead nowhere on the site itself."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.formats.document import Document
from content_audit.gates.base import Job, RunContext
from content_audit.gates.text import rules
from content_audit.site.links.targets import own_links
from content_audit.site.site import Site
from content_audit.text.private import hidden

if TYPE_CHECKING:
    from content_audit.site.links.checker import LinkChecker, LinkFault


class Destinations:
    """Of one run, so that its pieces share what is learned about the site."""

    def __init__(self, run_context: RunContext) -> None:
        self._previous = run_context.previous
        self._checkers: dict[Site, LinkChecker] = {}

    def missing(self, job: Job) -> Iterator[Finding]:
        site, document = job.site, job.piece.document
        if links := own_links(site, document):
            from content_audit.site.links.checker import LinkChecker

            if site not in self._checkers:
                self._checkers[site] = site.keep("links", lambda: LinkChecker(site, self._previous))
            yield from (_finding(fault, document) for fault in self._checkers[site].faults(document, links))


def _finding(fault: LinkFault, document: Document) -> Finding:
    problem, link, name, better = fault
    where = document.source.locate(link.start, link.end)
    if problem == "anchor":
        fix = better and tr('Did you mean the heading "{heading}"?', heading=hidden(better))
        return rules.MISSING_ANCHOR.at(where, name, fix=fix, target=name)
    if problem == "draft":
        return rules.LINK_TO_DRAFT.at(where, name, target=name)
    if problem == "preview":
        written = document.source.text[link.start : link.end]
        is_plain = better and written.count(link.target) == 1 and not written.startswith(("http", "<"))
        replacement = written.replace(link.target, str(better)) if is_plain else None
        return rules.LINK_TO_PREVIEW.at(where, name, replacement=replacement, target=name, better=better)
    if problem == "no-scheme":
        fix = tr("As it stands, a browser looks for it on this site. Write `{better}`.", better=better)
    else:
        fix = better and tr("Did you mean `{better}`?", better=better)
    return rules.MISSING_LINK.at(where, name, fix=fix, target=name)
