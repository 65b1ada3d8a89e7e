"""informe.html: one self-contained page that an editor can act on without a terminal."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import PieceResult
from content_audit.gates.audit import audit_details
from content_audit.gates.media import media_details
from content_audit.reports import dossier, labels, points
from content_audit.reports.html.environment import environment_for
from content_audit.reports.html.highlights import Mark, Paragraph, marked_prose
from content_audit.reports.items import HEADINGS, Item, sections_of, totals
from content_audit.seal.informe import Informe
from content_audit.site.piece import Piece
from content_audit.site.site import Site
from content_audit.text.timecode import clock

# A page about a whole archive must still open on a phone.
_MOST_FINDINGS = 500
_MOST_PIECES = 50


class Chapter(NamedTuple):
    result: PieceResult
    prose: list[Paragraph]
    details: dict[str, Json]
    """By gate."""
    thumbnail: str | None


def render(informe: Informe, pieces: Mapping[str, Piece], site: Site) -> str:
    sections = sections_of(informe.pieces)
    every = [item for section in sections for group in section.groups for item in group.items]
    items = every[:_MOST_FINDINGS]
    order = {"blocked": 0, "review": 1}
    results = sorted(informe.pieces, key=lambda piece: (order.get(piece.verdict, 2), not piece.findings))
    shown = ((result, pieces.get(result.path) or site.piece(result.path)) for result in results[:_MOST_PIECES])
    chapters = [_chapter(result, piece, items, site) for result, piece in shown]
    trials = [trial for result in results for trial in points.trials_of(result)]
    pictures = {path: _picture(path, site) for trial in trials if (path := trial["picture"])}
    pictures |= {each.details["media"]["thumbnail"]["path"]: each.thumbnail for each in chapters if each.thumbnail}
    return (
        _environment()
        .get_template("page.html")
        .render(
            informe=informe,
            totals=totals(informe),
            sections=sections,
            listed=len(items),
            unlisted=len(every) - len(items),
            in_place={mark.number for c in chapters for p in c.prose for part in p.parts for mark in part.ending},
            trials=trials,
            pictures=pictures,
            chapters=chapters,
            others=results[_MOST_PIECES:],
            style=Markup(files(__name__).joinpath("templates/style.css").read_text(encoding="utf-8")),
        )
    )


@cache
def _environment() -> Environment:
    templates = environment_for(__name__)
    templates.globals |= {"tr": tr, "labels": labels, "points": points, "dossier": dossier, "headings": HEADINGS}
    templates.filters |= {"clock": clock}
    return templates


def _chapter(result: PieceResult, piece: Piece, items: list[Item], site: Site) -> Chapter:
    details = {gate: report.details or {} for gate, report in result.gates.items()}
    placed = (item for item in items if item.piece is result and not item.is_about_the_whole)
    marks = [Mark.of_finding(item.number, finding, item.headline) for item in placed for finding in item.findings]
    proven = (point for point in audit_details(result).get("points", ()) if point["value"] and "end_column" in point)
    marks += map(Mark.of_evidence, proven)
    thumbnail = media_details(result).get("thumbnail")
    return Chapter(
        result, marked_prose(piece, marks), details, _picture(thumbnail["path"], site) if thumbnail else None
    )


def _picture(path: str, site: Site) -> str | None:
    """Drawn afresh as a data URL, so the page holds no bytes that a writer chose."""
    from content_audit.llm.pictures import encode
    from content_audit.llm.prompt import Picture

    try:
        file = site.tree.on_disk(path)  # It holds the picture where git holds an LFS pointer.
        encoded = encode(Picture(file.read_bytes() if file else site.tree.read(path), path))
    except AuditError:
        return None
    return f"data:{encoded.media_type};base64,{encoded.base64}"
