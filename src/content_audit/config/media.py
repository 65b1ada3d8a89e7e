from dataclasses import dataclass


@dataclass(frozen=True)
class MediaConfig:
    pass
