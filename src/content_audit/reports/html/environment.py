"""How every page is rendered, so that a writer's text stays text in all of them."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from content_audit.reports import labels


def environment_for(package: str) -> Environment:
    """With the templates in that package's `templates` folder."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: labels.plain(value) if type(value) is str else value,
    )
