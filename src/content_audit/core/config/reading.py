"""The `[reading]` table."""

from content_audit.core.frozen import frozen


@frozen
class ReadingConfig:
    """Names of front matter keys (`hero.text`) and of attributes (`Card.title`). `*` stands for any letters."""

    prose: tuple[str, ...] = ()
    """Their strings are always prose."""
    not_prose: tuple[str, ...] = ()
    """Their strings never are."""
