"""The `[site]` table: what the generator's own settings do not tell."""

from content_audit.core.frozen import frozen


@frozen
class SiteConfig:
    withholds_drafts: bool | None = None
    """Whether the site's build leaves drafts out. Without it, what its generator is known to do."""
    generated: tuple[str, ...] = ()
    """Globs of built pages, such as `api/**`, whose text is meant to come from no piece. For `verify --site`."""
    served_elsewhere: tuple[str, ...] = ()
    """Address prefixes, such as `/api/`, that another server or a build step provides. Links there are not checked."""
