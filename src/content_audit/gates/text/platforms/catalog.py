"""The bundled platforms, with the user's file merged over them."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from content_audit.core.messages import did_you_mean, tr
from content_audit.formats.structured import Structured, load_toml
from content_audit.formats.structured.values import merged
from content_audit.site.policy import Policy
from content_audit.text.decoding import decode

FORMAT_VERSION = 1

Unit = Literal[
    "characters",
    "graphemes",
    "bytes",
    "weighted",
    "mastodon",
    "emoji-bytes",
    "links",
    "hashtags",
    "mentions",
    "entities",
]
Markup = Literal["plain", "markdown", "telegram-html", "telegram-markdownv2", "linkedin", "youtube"]


@dataclass(frozen=True)
class Limit:
    max: int
    unit: Unit = "characters"
    of: Literal["text", "source", "title", "tags"] = "text"
    """`text` is what readers see, and `source` what is sent, markup included."""
    confirmed: bool = True
    """False when no source of the platform's own states it. Going over it is then advice."""

    def __post_init__(self) -> None:
        if self.max < 0:
            raise ValueError(tr("`max` cannot be negative"))


@dataclass(frozen=True)
class Platform:
    name: str
    like: str | None = None
    """Another platform, whose settings this one starts from."""
    markup: Markup = "plain"
    forbidden: str = ""
    """Characters that the platform refuses."""
    limits: dict[str, Limit] = field(default_factory=dict)
    pictures: int | None = None
    """The most that one post takes. A sender gets the piece's first ones."""

    def __post_init__(self) -> None:
        if (self.pictures or 0) < 0:
            raise ValueError(tr("`{key}` cannot be negative", key="pictures"))


def load_platforms(name: str | None, policy: Policy) -> dict[str, Platform]:
    return _load(name or "", policy.read(name) if name else b"")


@cache
def _load(path: str, data: bytes) -> dict[str, Platform]:
    bundled = load_toml(decode("platforms.toml", Path(__file__).with_name("platforms.toml").read_bytes()))
    own = load_toml(decode(path, data))
    own.refuse_newer(FORMAT_VERSION)
    tables = merged(bundled.data, {key.lower(): value for key, value in own.data.items()})
    del tables["version"]
    resolved = {key: {"name": key} | _resolve(key, tables, own, ()) for key in tables}
    # Built under the user's source, so that a fault gets its line there.
    whole = Structured(own.source, resolved, lambda: own.places)
    return {key: whole.build(Platform, (key,)) for key in resolved}


def _resolve(key: str, tables: dict[str, Any], own: Structured, visited: tuple[str, ...]) -> dict[str, Any]:
    table = tables[key]
    if not isinstance(table, dict):
        raise own.error((key,), tr("`{key}` must be a table", key=key), f"[{key}]")
    if (like := table.get("like")) is None:
        return table
    if str(like) not in tables or like in (key, *visited):
        cause = tr("`{key}.like` must name another platform", key=key)
        raise own.error((key, "like"), cause, did_you_mean(str(like), [other for other in tables if other != key]))
    return dict(merged(_resolve(str(like), tables, own, (*visited, key)), table))
