"""Gets one answer from a model: retries overloads, raises the token limit for a cut answer, and counts the cost."""

from __future__ import annotations

import os
import random
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from content_audit.core.clock import backoff_s
from content_audit.core.messages import tr
from content_audit.llm.batches import Batches
from content_audit.llm.budget import Budget
from content_audit.llm.failures import error_for
from content_audit.llm.model_names import API_KEY_VARIABLE, Model
from content_audit.llm.providers.base import OUTAGES, Provider, Reply, Request, Usage, estimated_tokens, timed_out
from content_audit.llm.providers.choice import open_provider
from content_audit.llm.redaction import redact, redact_answer
from content_audit.llm.trace import Trace
from content_audit.llm.workers import within

if TYPE_CHECKING:
    from content_audit.llm.providers.anthropic import Anthropic

_FIRST_ROOM = 32_000
_MOST_ROOM = 64_000
_FIRST_PAUSE_S = 0.5
_FIRST_PAUSE_WHEN_CROWDED_S = 2
_LONGEST_PAUSE_S = 30
_GRACE_S = 0.5
_OUTAGES_TO_GIVE_UP = 3
_LONGEST_COMPLAINT = 300


class RetryingClient:
    def __init__(
        self, meter: Budget, concurrency: int, notify: Callable[[str], None], batches: Batches | None = None
    ) -> None:
        self._meter = meter
        self._notify = notify
        self._batches = batches
        self._slots = threading.Semaphore(concurrency)
        self._lock = threading.Lock()
        self._providers: dict[str, Provider] = {}
        self._outages: dict[str, list[Reply]] = {}
        """Each model's latest calls, for as long as they have ended in outages."""

    def call(self, model: Model, request: Request, trace: Trace) -> str:
        """The answer's text. No retry here counts as an iteration of the loop."""
        room = model.config.max_output_tokens or (_FIRST_ROOM if model.config.provider == "anthropic" else None)
        request = request._replace(max_tokens=request.max_tokens or room)
        _check_fit(model, request)
        if self._batches and model.takes_batches:
            reply = self._insist(model, request, trace, self._batches)
        else:
            reply = self._directly(model, request, trace)
        if reply.ending != "answer":
            raise error_for(model, reply)
        return reply.text

    def _directly(self, model: Model, request: Request, trace: Trace) -> Reply:
        if self._batches:
            self._notify(
                tr("Model `{model}` takes no batches, so it was asked directly, at its full price.", model=model.name)
            )
        with self._slots:
            # A model that is down would otherwise cost every remaining piece its retries.
            if len(outages := self._outages.get(model.name, [])) >= _OUTAGES_TO_GIVE_UP:
                return outages[-1]
            reply = self._insist(model, request, trace, None)
            with self._lock:
                self._outages[model.name] = (
                    [*self._outages.get(model.name, []), reply] if reply.ending in OUTAGES else []
                )
            return reply

    def _insist(self, model: Model, request: Request, trace: Trace, batches: Batches | None) -> Reply:
        provider = self._provider(model)
        ends, retries = time.monotonic() + model.config.deadline_s, 0
        while True:
            started = time.monotonic()
            if batches:
                reply = batches.reply(model, cast("Anthropic", provider), request, retries)
            else:
                reply = self._send(model, provider, request, max(ends - started, 0.01))
            reply = _without_keys(reply, model, request)
            cost = self._meter.prices.cost(model, reply.usage, batched=bool(batches))
            trace.request(model, request, reply, cost, None if batches else time.monotonic() - started)
            if amended := self._amended(model, request, reply):
                request = amended
            elif (
                reply.ending == "busy" and retries < model.config.retries and (batches or _pause(reply, retries, ends))
            ):
                retries += 1
            else:
                return reply

    def _amended(self, model: Model, request: Request, reply: Reply) -> Request | None:
        if reply.ending == "cut" and request.max_tokens == _FIRST_ROOM and model.config.max_output_tokens is None:
            return request._replace(max_tokens=_MOST_ROOM)
        if reply.ending == "schema_refused" and request.enforce_schema and model.config.provider != "http":
            self._notify(
                tr("Model `{model}` refused the answer's schema, so it got the schema in the prompt.", model=model.name)
            )
            return request._replace(enforce_schema=False)
        has_no_login = reply.ending == "unauthorised" and model.config.provider == "claude-code"
        if has_no_login and not request.bills_key and os.environ.get(API_KEY_VARIABLE):
            self._notify(
                tr("Claude Code has no login, so model `{model}` was billed to ANTHROPIC_API_KEY.", model=model.name)
            )
            return request._replace(bills_key=True)
        return None

    def _send(self, model: Model, provider: Provider, request: Request, timeout_s: float) -> Reply:
        estimate = request.estimated_tokens()
        self._meter.reserve(estimate, wait=True)
        try:
            # A client's timeout is between bytes, and a server that sends pings would never meet it.
            reply = within(timeout_s + _GRACE_S, lambda: provider.send(request, timeout_s)) or timed_out()
            reply = _with_usage(reply, request)
            self._meter.charge(model, reply)
        finally:
            self._meter.release(estimate, waited=True)
        return reply

    def _provider(self, model: Model) -> Provider:
        with self._lock:
            if model.name not in self._providers:
                self._providers[model.name] = open_provider(model)
            return self._providers[model.name]


def _pause(reply: Reply, retries: int, ends: float) -> bool:
    """Waits before the next try, unless that would pass the deadline."""
    first = _FIRST_PAUSE_WHEN_CROWDED_S if reply.status in (429, 529) else _FIRST_PAUSE_S
    backoff = min(backoff_s(first, retries), _LONGEST_PAUSE_S) * random.uniform(0.75, 1)
    seconds = backoff if reply.retry_after_s is None else reply.retry_after_s
    if time.monotonic() + seconds >= ends:
        return False
    time.sleep(seconds)
    return True


def _with_usage(reply: Reply, request: Request) -> Reply:
    """A server that counts no tokens must not escape the budget."""
    if reply.ending != "answer" or reply.usage.all_input or reply.usage.output:
        return reply
    guess = Usage(request.estimated_input(), estimated_tokens(reply.text), cost_usd=reply.usage.cost_usd)
    return reply._replace(usage=guess)


def _without_keys(reply: Reply, model: Model, request: Request) -> Reply:
    if reply.ending == "answer":
        shown = request.instructions(request.brief.schema) + request.brief.material
        return reply._replace(text=redact_answer(reply.text, model, shown))
    printable = "".join(c if c.isprintable() else " " for c in redact(reply.text, model)[: 10 * _LONGEST_COMPLAINT])
    return reply._replace(text=" ".join(printable.split())[:_LONGEST_COMPLAINT])


def _check_fit(model: Model, request: Request) -> None:
    window = model.config.context_tokens
    if window is not None and (needed := request.estimated_tokens()) > window:
        said = tr("it needs about {needed} tokens and `context_tokens` is {window}", needed=needed, window=window)
        raise error_for(model, Reply("too_long", said))
