"""How every page is rendered, so that a writer's text stays text in all of them."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from content_audit.reports import labels


def environment_for(package: str) -> Environment:
    """With the templates in that package's `templates` folder."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: labels.plain(value) if type(value) is str else value,
    )
    templates.filters["message"] = with_code
    return templates


def with_code(message: str) -> Markup:
    parts = labels.with_code_spans(message)
    return Markup().join(Markup("<code>{}</code>").format(part) if is_code else part for part, is_code in parts)
