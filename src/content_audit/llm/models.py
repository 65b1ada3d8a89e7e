"""A run's session with models. Every model call in the product goes through `Models.ask`."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from content_audit.cache import Cache
from content_audit.llm.brief import Brief, Validator
from content_audit.llm.caller import Caller
from content_audit.llm.errors import ConfidentialError, ModelError, OutageError
from content_audit.llm.loop import converge
from content_audit.llm.meter import Meter
from content_audit.llm.names import Model, candidates, with_fallbacks
from content_audit.llm.prices import Prices
from content_audit.llm.providers.base import Request, Usage
from content_audit.llm.trace import Trace, Traces
from content_audit.llm.workers import as_finished
from content_audit.messages import tr
from content_audit.records import Json
from content_audit.result import AcceptedAnswer, Spend

if TYPE_CHECKING:
    from content_audit.content.policy import Policy

T = TypeVar("T")
R = TypeVar("R")

_CACHE_KIND = "answers"


class Estimate(NamedTuple):
    """For one iteration."""

    name: str
    provider: str
    model: str
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    reused: bool
    """An answer to this brief is stored, so the run would probably spend nothing."""


class Models:
    """Safe to share between threads."""

    def __init__(
        self,
        policy: Policy,
        cache: Cache,
        *,
        trace_folder: Path | None = None,
        endpoint: str | None = None,
        sealed_answer: Callable[[str], Json | None] | None = None,
        batch: bool = False,
    ) -> None:
        """With `sealed_answer` the run signs with a trusted key, so it never reads the cache: anyone can write that."""
        self._config = policy.config
        self._cache = cache
        self._endpoint = endpoint
        self._sealed_answer = sealed_answer
        self._traces = Traces(trace_folder)
        self._meter = Meter(Prices(policy), self._config.limits.token_budget)
        self._caller = Caller(self._meter, self._config.limits.concurrency, self._notify)
        self._lock = threading.Lock()
        self._notices: set[str] = set()

    def ask(self, name: str, brief: Brief, validate: Validator, *, max_iter: int = 4) -> AcceptedAnswer:
        """The only maker of an `AcceptedAnswer`: fresh or reused, its document has just passed `validate`."""
        chain = self._chain(name, brief)
        trace = self._traces.open(brief, chain[0].key_for(brief))
        for model, key, stored in self._stored(name, brief):
            document, failures = validate(stored)
            if not failures:
                self._meter.mention(model)
                trace.event("reused", model=model.name, key=key)
                return AcceptedAnswer(brief.task, model.name, key, document, iterations=0, reused=True)
        try:
            document, iterations = converge(
                lambda request: self._send(chain, request, trace), brief, validate, max_iter, trace
            )
        except ModelError as error:
            error.details["model"] = chain[0].name
            raise
        key = chain[0].key_for(brief)
        self._cache.put(_CACHE_KIND, key, document)
        return AcceptedAnswer(brief.task, chain[0].name, key, document, iterations)

    def map(
        self, function: Callable[[T], R], items: Sequence[T], progress: Callable[[int, int], None] | None = None
    ) -> list[R]:
        """Runs `function` on the items side by side, and gives the results in order."""
        results: dict[int, R] = {}
        for index, result in as_finished(function, items, self._config.limits.concurrency):
            results[index] = result
            if progress:
                progress(len(results), len(items))
        return [results[index] for index in range(len(items))]

    def sees_pictures(self, name: str) -> bool:
        return any(model.sees_pictures for model in candidates(name, self._config, self._endpoint))

    def estimate(self, name: str, brief: Brief) -> Estimate:
        """Sends nothing."""
        model = self._chain(name, brief)[0]
        usage = Usage(Request(brief).estimated_input(), brief.expected_tokens)
        cost = self._meter.prices.cost(model, usage)
        reused = any(self._stored(name, brief))
        return Estimate(model.name, model.config.provider, model.id, usage.input, usage.output, cost, reused)

    def spend(self) -> tuple[Spend, ...]:
        return self._meter.spend()

    def notices(self) -> tuple[str, ...]:
        """What a reader of the informe should know about how the answers were obtained."""
        with self._lock:
            return tuple(sorted(self._notices))

    def _notify(self, notice: str) -> None:
        with self._lock:
            self._notices.add(notice)

    def _chain(self, name: str, brief: Brief) -> list[Model]:
        """The model to ask, then the fallbacks that may stand in for it."""
        model = candidates(name, self._config, self._endpoint)[-1]
        _require_suitable(model, brief)
        return [member for member in with_fallbacks(model, self._config) if member.suits(brief)]

    def _stored(self, name: str, brief: Brief) -> Iterable[tuple[Model, str, Json]]:
        """Earlier answers from any model that the name may lead to, so that a change of rung reopens nothing."""
        for candidate in reversed(candidates(name, self._config, self._endpoint)):
            for model in with_fallbacks(candidate, self._config):
                key = model.key_for(brief)
                stored = self._sealed_answer(key) if self._sealed_answer else self._cache.get(_CACHE_KIND, key)
                if isinstance(stored, dict):
                    yield model, key, copy.deepcopy(stored)

    def _send(self, chain: list[Model], request: Request, trace: Trace) -> str:
        """Drops each model that is down from the chain, whose head is therefore the one that answered."""
        while True:
            try:
                return self._caller.call(chain[0], request, trace)
            except OutageError:
                if len(chain) == 1:
                    raise
            down = chain.pop(0).name
            self._notify(
                tr(
                    f"Model `{down}` was not available, so `{chain[0].name}` was asked in its place.",
                    f"El modelo `{down}` no estaba disponible, así que se preguntó a `{chain[0].name}` en su lugar.",
                )
            )


def _require_suitable(model: Model, brief: Brief) -> None:
    name = model.name
    if not model.may_see(brief.confidential):
        raise ConfidentialError(
            tr(
                f"the piece is confidential, and model `{name}` is not allowed to see it",
                f"la pieza es confidencial y el modelo `{name}` no tiene permiso para verla",
            ),
            fix=tr(
                "Use a model that has `confidential = true` under [models].",
                "Usa un modelo que tenga `confidential = true` en [models].",
            ),
        )
    if not model.suits(brief):
        raise ModelError(
            tr(f"model `{name}` cannot look at pictures", f"el modelo `{name}` no puede ver imágenes"),
            fix=tr("If it can, give it `vision = true`.", "Si puede, ponle `vision = true`."),
        )
