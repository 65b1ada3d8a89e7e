"""informe.html: the informe as one self-contained page."""

from collections.abc import Mapping
from html import escape

from content_audit.content.piece import Piece
from content_audit.content.site import Site
from content_audit.reports import text
from content_audit.seal.informe import Informe


def render(informe: Informe, pieces: Mapping[str, Piece], site: Site) -> str:
    head = f'<!doctype html><html lang="{informe.language}"><meta charset="utf-8"><title>content-audit</title>'
    return f"{head}<pre>{escape(text.render(informe))}</pre></html>\n"
