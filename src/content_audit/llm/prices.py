"""What tokens cost, from a dated list that the user can amend."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from content_audit.core.config.models import Price
from content_audit.formats.structured import load_toml
from content_audit.llm.model_names import Model
from content_audit.llm.providers.base import Usage
from content_audit.text.decoding import decode

if TYPE_CHECKING:
    from content_audit.site.policy import Policy

_VERSION = 1
_CACHE_WRITE = 1.25
_CACHE_READ = 0.1
_BATCH = 0.5


@dataclass(frozen=True)
class ListedPrice(Price):
    long_above: int | None = None
    """A prompt of more tokens than this costs `long_factor` times as much."""
    long_factor: float = 1


@dataclass(frozen=True)
class PriceList:
    version: Literal[1] = 1
    date: datetime.date | None = None
    models: dict[str, ListedPrice] = field(default_factory=dict)


class Prices:
    def __init__(self, policy: Policy) -> None:
        bundled = Path(__file__).with_name("prices.toml")
        self._listed = _read(bundled.name, bundled.read_bytes()).models
        if own := policy.config.limits.prices:
            self._listed |= _read(own, policy.read(own)).models

    def cost(self, model: Model, usage: Usage, *, batched: bool = False) -> float | None:
        """By the model's own `price`, else what the provider reported, else the list. None when none of them says."""
        if own := model.config.price:
            price: ListedPrice | None = ListedPrice(own.input, own.output, own.cache_read)
        elif usage.cost_usd is not None:
            return usage.cost_usd
        else:
            price = self._listed.get(model.id) or self._listed.get(model.identity)
        if price is None:
            return None
        cache_read = price.input * _CACHE_READ if price.cache_read is None else price.cache_read
        prompt = (usage.input + usage.cache_write * _CACHE_WRITE) * price.input + usage.cache_read * cache_read
        long = price.long_above is not None and usage.all_input > price.long_above
        factor = (price.long_factor if long else 1) * (_BATCH if batched else 1)
        return (prompt + usage.output * price.output) * factor / 1_000_000


def _read(path: str, data: bytes) -> PriceList:
    loaded = load_toml(decode(path, data))
    loaded.refuse_newer(_VERSION)
    return loaded.build(PriceList)
