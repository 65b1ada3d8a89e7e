"""Fills in the templates."""

from functools import cache
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment
from markupsafe import Markup

from content_audit.core.catalogue import LANGUAGES
from content_audit.core.messages import language, speaking, tr, tr_plural
from content_audit.features.panel import dates, lists, previews
from content_audit.publishing.agenda_formats import STATES
from content_audit.reports import labels
from content_audit.reports.html.environment import environment_for, with_code


def link(secret: str, page: str = "", **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value}, errors="surrogateescape")
    return f"/{secret}/{language()}/{page}" + (f"?{given}" if given else "")


def render(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(language=language(), **values).encode(errors="replace")


@cache
def language_names() -> dict[str, str]:
    names = {}
    for code in LANGUAGES:
        with speaking(code):
            names[code] = tr("English", context="the language of this catalogue, in its own words")
    return names


@cache
def _environment() -> Environment:
    templates = environment_for("content_audit.features.panel")
    templates.globals |= {"tr": tr, "tr_plural": tr_plural, "labels": labels, "STATES": STATES, "PAGE": lists.PAGE}
    templates.globals |= {"weekdays": dates.weekdays, "month_name": dates.month_name}
    templates.filters |= {"sentence": _sentence, "preview": previews.preview}
    templates.filters |= {"lines": previews.lines, "first_upper": _first_upper}
    return templates


def _first_upper(text: str) -> str:
    return text[:1].upper() + text[1:]


def _sentence(cause: str) -> Markup:
    """A cause is written to follow a colon. One that starts with a path keeps its case."""
    starts_with_word = cause.partition(" ")[0].rstrip(",:").isalpha()
    return with_code((_first_upper(cause) if starts_with_word else cause) + ("" if cause[-1:] in ".?!…" else "."))
