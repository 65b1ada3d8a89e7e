from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ModelConfig:
    provider: Literal["anthropic", "claude-code", "openai", "http"]
    model: str = ""


@dataclass(frozen=True)
class LimitsConfig:
    """What one run may ask of models."""

    concurrency: int = 4


@dataclass(frozen=True)
class RoutingConfig:
    ladder: tuple[str, ...] = ()
