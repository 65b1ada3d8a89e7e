"""Counts what each model was asked in a run, and what is left of the budget."""

import threading
from dataclasses import replace

from content_audit.core.messages import tr
from content_audit.core.result import Spend
from content_audit.llm.errors import BudgetError
from content_audit.llm.model_names import Model
from content_audit.llm.prices import Prices
from content_audit.llm.providers.base import Reply, Usage


class Budget:
    def __init__(self, prices: Prices, budget: int | None) -> None:
        self.prices = prices
        self._budget = budget
        self._lock = threading.Condition()
        self._committed = 0
        """Tokens that were spent, and those set aside for open requests."""
        self._returning = 0
        """The part of those that requests under way will give back."""
        self._spend: dict[str, Spend] = {}

    def reserve(self, tokens: int, *, wait: bool = False) -> None:
        """Sets a request's estimate aside, so that requests side by side cannot each take the same remainder.

        With `wait`, it first lets the requests under way end, since they may need less than they set aside.
        """
        with self._lock:
            self._lock.wait_for(lambda: self._fits(tokens) or not (wait and self._returning))
            if not self._fits(tokens):
                left = max(0, (self._budget or 0) - self._committed)
                raise BudgetError(
                    tr(
                        "the run's token budget is spent: this request needs about {tokens} and {left} are left",
                        tokens=tokens,
                        left=left,
                    ),
                    fix=tr("Raise `limits.token_budget`, or check fewer pieces at a time."),
                )
            self._committed += tokens
            self._returning += tokens if wait else 0

    def release(self, tokens: int, *, waited: bool = False) -> None:
        with self._lock:
            self._committed -= tokens
            self._returning -= tokens if waited else 0
            self._lock.notify_all()

    def charge(self, model: Model, reply: Reply, *, batched: bool = False) -> None:
        usage, cost = reply.usage, self.prices.cost(model, reply.usage, batched=batched)
        with self._lock:
            self._committed += usage.all_input + usage.output
            before = self._account(model)
            self._spend[model.name] = replace(
                before,
                model=reply.served_by or before.model,
                requests=before.requests + 1,
                input_tokens=before.input_tokens + usage.all_input,
                output_tokens=before.output_tokens + usage.output,
                cost_usd=before.cost_usd if cost is None else round((before.cost_usd or 0) + cost, 8),
            )

    def mention(self, model: Model) -> None:
        """A model whose answer was reused cost nothing, but the informe still says which it was."""
        with self._lock:
            self._account(model)

    def spend(self) -> tuple[Spend, ...]:
        with self._lock:
            return tuple(self._spend[name] for name in sorted(self._spend))

    def _fits(self, tokens: int) -> bool:
        return self._budget is None or self._committed + tokens <= self._budget

    def _account(self, model: Model) -> Spend:
        empty = Spend(model.name, model.config.provider, model.id, cost_usd=self.prices.cost(model, Usage()))
        return self._spend.setdefault(model.name, empty)
