from dataclasses import dataclass


@dataclass(frozen=True)
class FactsConfig:
    judge: str | None = None
