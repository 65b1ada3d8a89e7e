"""A run's session with models. Every model call about a piece goes through `Models.ask`."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from content_audit.core.cache import Cache, content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import AcceptedAnswer, Spend
from content_audit.llm.batches import Batches, BatchPending
from content_audit.llm.budget import Budget
from content_audit.llm.errors import BudgetError, ExhaustedError, ModelError, OutageError
from content_audit.llm.loop import converge, is_acceptable
from content_audit.llm.model_names import AUTO, Identities, Model, candidates, named, with_fallbacks
from content_audit.llm.prices import Prices
from content_audit.llm.prompt import Brief, Validator
from content_audit.llm.providers.base import Request, Usage
from content_audit.llm.retry import RetryingClient
from content_audit.llm.routing.record import Result
from content_audit.llm.routing.router import Router
from content_audit.llm.trace import Trace, Traces
from content_audit.llm.workers import as_finished

if TYPE_CHECKING:
    from content_audit.site.policy import Policy

T = TypeVar("T")
R = TypeVar("R")

_CACHE_KIND = "answers"
_MAX_ITER = 4


@dataclass(frozen=True)
class Estimate:
    """The tokens and the cost are those of one iteration."""

    name: str
    provider: str
    model: str
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    reused: bool
    """An answer to this brief is stored, so the run would probably spend nothing."""
    max_iter: int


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
        meter: Budget | None = None,
    ) -> None:
        """With `sealed_answer` the run signs with a trusted key, so it never reads the cache: anyone can write that."""
        self._config = policy.config
        if batch and not any(Model(*entry).takes_batches for entry in self._config.models.items()):
            raise _no_batches()
        self._cache = cache
        self._endpoint = endpoint
        self._sealed_answer = sealed_answer
        self._traces = Traces(trace_folder)
        self._meter = meter or Budget(Prices(policy), self._config.limits.token_budget)
        self._batches = Batches(self._meter) if batch else None
        self._client = RetryingClient(self._meter, self._config.limits.concurrency, self._notify, self._batches)
        self._router = Router(self._config, policy.tree.root, self._notify)
        self._lock = threading.Lock()
        self._notices: set[str] = set()
        self._thread = threading.local()
        self._settled: dict[tuple[str, str, Identities], AcceptedAnswer | ModelError] = {}
        """With batches a piece runs again each round, and must not pay again for what it has already asked."""

    def ask(
        self,
        name: str,
        brief: Brief,
        validate: Validator,
        *,
        max_iter: int = _MAX_ITER,
        besides: Identities = frozenset(),
    ) -> AcceptedAnswer:
        """The only maker of an `AcceptedAnswer`: fresh or reused, its document has passed `validate` in this run.

        For a second opinion, `besides` has the models that have given theirs.
        """
        if not self._batches:
            return self._ask(name, brief, validate, max_iter, besides)
        if not self._inside_map:
            return self.map(lambda _: self.ask(name, brief, validate, max_iter=max_iter, besides=besides), [None])[0]
        if (asked := (name, brief.key, besides)) not in self._settled:
            try:
                self._settled[asked] = self._ask(name, brief, validate, max_iter, besides)
            except ModelError as error:
                self._settled[asked] = error
        if isinstance(settled := self._settled[asked], ModelError):
            raise settled
        return settled

    def map(
        self, function: Callable[[T], R], items: Sequence[T], progress: Callable[[int, int], None] | None = None
    ) -> list[R]:
        """Runs `function` on the items side by side, and gives the results in order.

        With batches it runs an unfinished item again each round, so it must build the same briefs every time.
        """
        results: dict[int, R] = {}

        def attempt(index: int) -> None:
            self._thread.inside_map = True
            with suppress(BatchPending):
                results[index] = function(items[index])

        def report() -> None:
            if progress:
                progress(len(results), len(items))

        try:
            while unfinished := [index for index in range(len(items)) if index not in results]:
                for _ in as_finished(attempt, unfinished, self._config.limits.concurrency, report):
                    report()
                if self._batches and len(results) < len(items):
                    if self._inside_map:
                        raise BatchPending
                    self._batches.settle(report)
        finally:
            if self._batches and not self._inside_map:
                self._batches.forget(self._failed_briefs())
        return [results[index] for index in range(len(items))]

    def sees_pictures(self, name: str, *, confidential: bool = False) -> bool:
        models = candidates(name, self._config, self._endpoint)
        return any(model.sees_pictures and model.may_see(confidential) for model in models)

    def estimate(self, name: str, brief: Brief, *, max_iter: int = _MAX_ITER) -> Estimate:
        """Sends nothing."""
        model = self._choose(name, brief)
        usage = Usage(Request(brief).estimated_input(), brief.expected_tokens)
        cost = self._meter.prices.cost(model, usage, batched=bool(self._batches) and model.takes_batches)
        reused = any(self._stored(name, brief))
        return Estimate(model.name, model.config.provider, model.id, usage.input, usage.output, cost, reused, max_iter)

    def spend(self) -> tuple[Spend, ...]:
        return self._meter.spend()

    def notices(self) -> tuple[str, ...]:
        """What a reader of the informe should know about how the answers were obtained."""
        with self._lock:
            return tuple(sorted(self._notices))

    @property
    def _inside_map(self) -> bool:
        return getattr(self._thread, "inside_map", False)

    def _failed_briefs(self) -> set[str]:
        """A brief that only ran out of budget is left out: its answers so far are worth resuming from."""
        ends = dict(self._settled).items()
        return {key for (_, key, _), end in ends if isinstance(end, ModelError) and not isinstance(end, BudgetError)}

    def _notify(self, notice: str) -> None:
        with self._lock:
            self._notices.add(notice)

    def _ask(self, name: str, brief: Brief, validate: Validator, max_iter: int, besides: Identities) -> AcceptedAnswer:
        chosen = self._choose(name, brief)
        trace = self._traces.open(brief, name)
        for model, key, stored in self._stored(name, brief):
            document, failures = validate(stored)
            if is_acceptable(failures) and model.identity not in besides:
                self._meter.mention(model)
                trace.event("reused", model=model.name, key=key)
                return AcceptedAnswer(brief.task, model.name, key, document, iterations=0, reused=True)
        if chosen.identity in besides:
            raise ModelError(tr("`{model}` has answered already", model=chosen.name))
        stand_ins = with_fallbacks(chosen, self._config)
        chain = [model for model in stand_ins if model.suits(brief) and model.identity not in besides]
        try:
            document, iterations = converge(
                lambda sent: self._send(chain, sent, trace), brief, validate, max_iter, trace
            )
        except ModelError as error:
            error.details["model"] = chain[0].name
            self._note(name, brief, chain[0], "failed" if isinstance(error, ExhaustedError) else "error", trace)
            raise
        self._note(name, brief, chain[0], "clean" if iterations == 1 else "repaired", trace)
        key = _key(name, chosen, chain[0], brief)
        self._cache.put(_CACHE_KIND, key, document)
        return AcceptedAnswer(brief.task, chain[0].name, key, document, iterations)

    def _choose(self, name: str, brief: Brief) -> Model:
        model = self._router.choose(brief) if name == AUTO else named(name, self._config, self._endpoint)
        if refusal := model.refusal(brief.confidential, bool(brief.pictures)):
            raise refusal
        return model

    def _note(self, name: str, brief: Brief, model: Model, result: Result, trace: Trace) -> None:
        if name == AUTO:
            self._router.note(brief, model, result, trace.cost_usd)

    def _stored(self, name: str, brief: Brief) -> Iterator[tuple[Model, str, Json]]:
        """Earlier answers from any model that the name may lead to, so that a change of rung reopens nothing."""
        for chosen in reversed(candidates(name, self._config, self._endpoint)):
            for model in with_fallbacks(chosen, self._config):
                key = _key(name, chosen, model, brief)
                with self._lock:  # Seals are read through git, one at a time.
                    stored = self._sealed_answer(key) if self._sealed_answer else self._cache.get(_CACHE_KIND, key)
                if isinstance(stored, dict):
                    yield model, key, copy.deepcopy(stored)

    def _send(self, chain: list[Model], request: Request, trace: Trace) -> str:
        """Drops each model that is down from the chain, whose head is therefore the one that answered."""
        while True:
            try:
                return self._client.call(chain[0], request, trace)
            except OutageError:
                if len(chain) == 1:
                    raise
            down = chain.pop(0).name
            self._notify(
                tr(
                    "Model `{down}` was not available, so `{model}` was asked in its place.",
                    down=down,
                    model=chain[0].name,
                )
            )


def _key(name: str, chosen: Model, answering: Model, brief: Brief) -> str:
    """Includes the road to the model, so that trying a weak one by flag cannot answer for a ladder or a better one."""
    return content_key(AUTO if name == AUTO else chosen.key_for(brief), answering.key_for(brief))


def _no_batches() -> AuditError:
    return AuditError(
        tr("no model under [models] takes batches"),
        fix=tr("Leave out --batch: only the `anthropic` provider has them, and not through a cloud."),
    )
