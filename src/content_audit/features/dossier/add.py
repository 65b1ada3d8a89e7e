"""Reads a source, and writes a point only with words that the source has."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import Location
from content_audit.engine.selection import from_root, named_piece
from content_audit.engine.workspace import Workspace
from content_audit.features.dossier.proposals import Bearing, OpenClaim, bearings, open_claims
from content_audit.features.dossier.results import AddRequest, AddResult, ProposedQuote, UnreadSource
from content_audit.features.dossier.writing import append_points
from content_audit.formats.document import GAP
from content_audit.gates.base import Progress, no_progress
from content_audit.repo.paths import beside
from content_audit.site.dossier import DossierPoint, read_day
from content_audit.site.piece import Piece
from content_audit.site.site import DOSSIER_ENDINGS
from content_audit.site.sources import OpenedSource, is_a_file, open_bytes, open_file, open_pages


class _Opened(NamedTuple):
    name: str
    url: str | None
    """For the point. A file that the repository lacks has none."""
    source: OpenedSource


def add_to_dossier(workspace: Workspace, request: AddRequest, progress: Progress = no_progress) -> AddResult:
    """With a quote, writes its point if a source has it. Without one, proposes passages and writes nothing.

    Raises `AuditError` when the one source that was named cannot be read.
    """
    _check(request)
    piece = workspace.site.piece(named_piece(workspace, request.piece))
    dossier = piece.dossier.path if piece.dossier else beside(piece.path, DOSSIER_ENDINGS[0])
    opened = _open(workspace, request, piece, dossier, progress)
    result = AddResult("proposed", piece.path, dossier)
    if request.quote is None:
        claims = open_claims(piece, workspace.policy.config_for(piece.path).facts)
        result = _with_proposals(result, piece, claims, opened)
    else:
        result = _with_quote(workspace, request, result, opened)
    if len(result.unread) == len(opened) == 1 and not result.proposals:
        (unread,) = result.unread
        fix = tr("Save the page from your browser, and give that file with `--cite` and the page's address.")
        cause = tr("cannot be read: {cause}", cause=unread.cause)
        raise AuditError(cause, fix="" if is_a_file(unread.url) else fix, path=unread.url)
    return result


def add_proposals(workspace: Workspace, request: AddRequest, proposed: AddResult, numbers: Sequence[int]) -> AddResult:
    """Writes the proposals with those numbers, counted from 1."""
    if strange := [number for number in numbers if not 1 <= number <= len(proposed.proposals)]:
        raise AuditError(tr("no passage has the number {number}", number=strange[0]))
    picked = (proposed.proposals[number - 1] for number in dict.fromkeys(numbers))
    points = [DossierPoint("", each.quote, each.url, each.date, each.speaker) for each in picked]
    return _written(workspace, request, proposed, points)


def _check(request: AddRequest) -> None:
    if request.quote is not None and not request.quote.strip():
        raise AuditError(tr("`{key}` is empty", key="--quote"))
    if request.date and not read_day(request.date):
        cause = tr("`{date}` is not a date with one reading", date=request.date)
        raise AuditError(cause, fix=tr("Write it as 2026-09-01, 2026-09 or 2026."))
    if request.cite and (not request.source or _is_a_page(request.source) or is_a_file(request.cite)):
        raise AuditError(tr("`--cite` gives the web address of a saved file"))


def _is_a_page(source: str | Path) -> bool:
    return isinstance(source, str) and not is_a_file(source)


def _open(workspace: Workspace, request: AddRequest, piece: Piece, dossier: str, progress: Progress) -> list[_Opened]:
    if request.source and not _is_a_page(request.source):
        opened = _open_file(workspace, request.source, piece, dossier)
        return [opened._replace(url=request.cite or opened.url)]
    links = (link.target for link in piece.document.links if link.kind == "link" and GAP not in link.target)
    urls = (
        [str(request.source)] if request.source else [url for url in links if url.startswith(("http://", "https://"))]
    )
    if not urls:
        fix = tr("Give the address of a source, or a file.")
        raise AuditError(tr("the piece links to no outside page"), fix=fix, path=piece.path)
    pages = open_pages(urls, workspace.policy.config.network, lambda done, of: progress(tr("sources"), done, of))
    return [_Opened(url, url.strip(), source) for url, source in pages.items()]


def _open_file(workspace: Workspace, file: str | Path, piece: Piece, dossier: str) -> _Opened:
    tree = workspace.site.tree
    path = from_root(workspace, str(file)) if isinstance(file, Path) else posixpath.normpath(file)
    if isinstance(file, Path) and not (tree.contains(path) and tree.carries(path)):
        return _Opened(str(file), None, open_bytes(file.name, file.read_bytes()))
    url = posixpath.relpath(f"/root/{path}", f"/root/{posixpath.dirname(dossier)}")
    return _Opened(str(file), url, open_file(tree, url, dossier, piece.path))


def _with_quote(workspace: Workspace, request: AddRequest, result: AddResult, opened: Sequence[_Opened]) -> AddResult:
    quote = " ".join((request.quote or "").split())
    searches = [(each, each.source.seek(quote)) for each in opened]
    for each, search in searches:
        if search.state == "found" and (page := each.source.page):
            return _written(workspace, request, result, [DossierPoint("", quote, each.url, page.date, page.author)])
    unread = tuple(UnreadSource(each.name, search.cause) for each, search in searches if search.state == "unreadable")
    nearest = max((search for _, search in searches), key=lambda search: search.likeness).nearest
    return replace(result, state="absent", nearest=nearest or None, unread=unread)


def _written(workspace: Workspace, request: AddRequest, result: AddResult, points: list[DossierPoint]) -> AddResult:
    given = [
        replace(
            point,
            id=(request.id or "").strip(),
            date=request.date or point.date,
            speaker=request.speaker or point.speaker,
            level=request.level,
        )
        for point in points
    ]
    written, changed = append_points(workspace.root, result.dossier, given)
    return replace(result, state="added" if changed else "present", points=tuple(written))


def _with_proposals(
    result: AddResult, piece: Piece, claims: dict[Location, OpenClaim], opened: Sequence[_Opened]
) -> AddResult:
    found = {each: list(bearings(piece, page, claims)) for each in opened if claims and (page := each.source.page)}
    places = {bearing.place for each in found.values() for bearing in each}
    # One page's other figure says nothing of a claim that another page supports.
    supported = {bearing.place for each in found.values() for bearing in each if bearing.agrees}
    kept = {source: [b for b in each if b.agrees or b.place not in supported] for source, each in found.items()}
    return replace(
        result,
        proposals=tuple(proposal for source, each in kept.items() for proposal in _proposals(source, each, claims)),
        unmatched=tuple(
            dict.fromkeys(each.text for at, each in claims.items() if each.is_stopped and at not in places)
        ),
        unread=tuple(UnreadSource(each.name, each.source.cause) for each in opened if each.source.cause),
    )


def _proposals(opened: _Opened, found: Sequence[Bearing], claims: dict[Location, OpenClaim]) -> Iterator[ProposedQuote]:
    for quote in dict.fromkeys(bearing.quote for bearing in found):
        if (page := opened.source.page) and opened.source.seek(quote).state == "found":
            supports, differs = (
                tuple(dict.fromkeys(claims[b.place].text for b in found if b.quote == quote and b.agrees == agrees))
                for agrees in (True, False)
            )
            yield ProposedQuote(quote, opened.url, page.date, page.author, supports, differs)
