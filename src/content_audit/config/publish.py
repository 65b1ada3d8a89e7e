from dataclasses import dataclass


@dataclass(frozen=True)
class PublishConfig:
    pass
