from dataclasses import dataclass


@dataclass(frozen=True)
class CouncilConfig:
    pass
