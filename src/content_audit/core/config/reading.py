"""The `[reading]` table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadingConfig:
    """Names of front matter keys (`hero.text`) and of attributes (`Card.title`). `*` stands for any letters."""

    prose: tuple[str, ...] = ()
    """Their strings are always prose."""
    not_prose: tuple[str, ...] = ()
    """Their strings never are."""
