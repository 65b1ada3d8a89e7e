from dataclasses import dataclass

from content_audit.config.kinds import PolicyFile


@dataclass(frozen=True)
class DuplicatesConfig:
    strong: tuple[str, ...] = ()
    generic: tuple[str, ...] = ()
    denylist: tuple[str, ...] = ()
    topics: PolicyFile | None = None
    also: tuple[str, ...] = ()
    series: tuple[str, ...] = ()
    semantic: bool = False
