"""Gets one answer out of a model: waits out overloads, gives a cut answer more room, and keeps the accounts."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable

from content_audit.llm import errors
from content_audit.llm.meter import Meter
from content_audit.llm.names import Model
from content_audit.llm.providers.base import Provider, Reply, Request, Usage, open_provider
from content_audit.llm.redaction import redact
from content_audit.llm.trace import Trace
from content_audit.messages import tr

_FIRST_ROOM = 32_000
_MOST_ROOM = 64_000
_FIRST_PAUSE_S = 0.5
_LONGEST_PAUSE_S = 30
_OUTAGES_TO_GIVE_UP = 3
_LONGEST_COMPLAINT = 300


class Caller:
    def __init__(self, meter: Meter, concurrency: int, notify: Callable[[str], None]) -> None:
        self._meter = meter
        self._notify = notify
        self._slots = threading.Semaphore(concurrency)
        self._lock = threading.Lock()
        self._providers: dict[str, Provider] = {}
        self._outages: Counter[str] = Counter()
        self._last_outage: dict[str, Reply] = {}

    def call(self, model: Model, request: Request, trace: Trace) -> str:
        """The answer's text. No retry here counts as an iteration of the loop."""
        room = model.config.max_output_tokens or (_FIRST_ROOM if model.config.provider == "anthropic" else None)
        request = request._replace(max_tokens=room)
        _check_fit(model, request)
        with self._slots:
            # A model that is down would otherwise cost every remaining piece its retries.
            if self._outages[model.name] >= _OUTAGES_TO_GIVE_UP:
                raise _error_for(model, self._last_outage[model.name])
            reply = self._insist(model, request, trace)
            with self._lock:
                if reply.ending in ("busy", "down", "unauthorised"):
                    self._last_outage[model.name] = reply
                    self._outages[model.name] += 1
                else:
                    self._outages[model.name] = 0
        if reply.ending != "answer":
            raise _error_for(model, reply)
        return reply.text

    def _insist(self, model: Model, request: Request, trace: Trace) -> Reply:
        ends, retries = time.monotonic() + model.config.deadline_s, 0
        while True:
            reply = self._attempt(model, request, max(ends - time.monotonic(), 0.01), trace)
            if reply.ending == "busy" and retries < model.config.retries:
                pause = _backoff(retries) if reply.retry_after_s is None else reply.retry_after_s
                if time.monotonic() + pause >= ends:
                    return reply
                time.sleep(pause)
                retries += 1
            elif amended := self._amended(model, request, reply):
                request = amended
            else:
                return reply

    def _amended(self, model: Model, request: Request, reply: Reply) -> Request | None:
        own_limit = model.config.max_output_tokens is not None
        if reply.ending == "cut" and request.max_tokens == _FIRST_ROOM and not own_limit:
            return request._replace(max_tokens=_MOST_ROOM)
        if reply.ending == "schema_refused" and request.enforce_schema and model.config.provider != "http":
            self._notify(
                tr(
                    f"Model `{model.name}` refused the answer's schema, so it got the schema in the prompt.",
                    f"El modelo `{model.name}` rechazó el esquema de la respuesta, así que lo recibió en el prompt.",
                )
            )
            return request._replace(enforce_schema=False)
        return None

    def _attempt(self, model: Model, request: Request, timeout_s: float, trace: Trace) -> Reply:
        provider = self._provider(model)
        estimate = request.estimated_input() + request.brief.expected_tokens
        self._meter.reserve(estimate)
        started = time.monotonic()
        try:
            reply = _with_usage(provider.send(request, timeout_s), request)
            cost = self._meter.charge(model, reply)
        finally:
            self._meter.release(estimate)
        reply = _without_keys(reply, model, request)
        trace.event(
            "request",
            iteracion=request.iteration,
            model=model.name,
            ending=reply.ending,
            said=None if reply.ending == "answer" else reply.text,
            schema_enforced=request.enforce_schema and model.config.provider != "http",
            input_tokens=reply.usage.all_input,
            output_tokens=reply.usage.output,
            cost_usd=cost,
            seconds=round(time.monotonic() - started, 2),
        )
        return reply

    def _provider(self, model: Model) -> Provider:
        with self._lock:
            if model.name not in self._providers:
                self._providers[model.name] = open_provider(model)
            return self._providers[model.name]


def _backoff(retries: int) -> float:
    return min(_FIRST_PAUSE_S * 2.0 ** min(retries, 10), _LONGEST_PAUSE_S) * random.uniform(0.75, 1)


def _with_usage(reply: Reply, request: Request) -> Reply:
    """A server that counts no tokens must not escape the budget."""
    if reply.ending != "answer" or reply.usage.all_input or reply.usage.output:
        return reply
    return reply._replace(usage=Usage(request.estimated_input(), len(reply.text) // 3, cost_usd=reply.usage.cost_usd))


def _without_keys(reply: Reply, model: Model, request: Request) -> Reply:
    if reply.ending == "answer":
        brief = request.brief
        return reply._replace(
            text=redact(reply.text, model, public=request.instructions(brief.schema) + brief.material)
        )
    printable = "".join(c if c.isprintable() else " " for c in redact(reply.text, model)[: 10 * _LONGEST_COMPLAINT])
    return reply._replace(text=" ".join(printable.split())[:_LONGEST_COMPLAINT])


def _check_fit(model: Model, request: Request) -> None:
    window = model.config.context_tokens
    if window is not None and (needed := request.estimated_input() + request.brief.expected_tokens) > window:
        said = tr(
            f"it needs about {needed} tokens and `context_tokens` is {window}",
            f"necesita unos {needed} tokens y `context_tokens` es {window}",
        )
        raise _error_for(model, Reply("too_long", said))


def _error_for(model: Model, reply: Reply) -> errors.ModelError:
    name, said = model.name, reply.text
    match reply.ending:
        case "too_long":
            return errors.TooLongError(
                tr(
                    f"the piece is too long for model `{name}`: {said}",
                    f"la pieza no cabe en el modelo `{name}`: {said}",
                ),
                fix=tr(
                    "Use a model or a server with a larger context, or split the piece.",
                    "Usa un modelo o un servidor con más contexto, o divide la pieza.",
                ),
            )
        case "cut":
            return errors.TooLongError(
                tr(
                    f"model `{name}` ran out of room for its answer",
                    f"el modelo `{name}` se quedó sin espacio para responder",
                ),
                fix=tr(
                    "Raise its `max_output_tokens` or its server's context, or ask for fewer points at a time.",
                    "Sube su `max_output_tokens` o el contexto de su servidor, o pide menos puntos de una vez.",
                ),
            )
        case "refused" | "schema_refused":
            return errors.RefusedError(
                tr(f"model `{name}` declined the request: {said}", f"el modelo `{name}` rechazó la petición: {said}"),
                fix=tr("Check its settings, or use another model.", "Revisa su configuración o usa otro modelo."),
            )
        case "unauthorised":
            return errors.OutageError(
                tr(
                    f"model `{name}` got no valid key: {said}",
                    f"el modelo `{name}` no recibió una clave válida: {said}",
                ),
                fix=tr(f"Set a valid key in {key_hint(model)}.", f"Pon una clave válida en {key_hint(model)}."),
            )
    return errors.OutageError(
        tr(f"model `{name}` is not available: {said}", f"el modelo `{name}` no está disponible: {said}"),
        fix=tr(
            "Check its address, id and account, or try again later. `fallback` names a model to use meanwhile.",
            "Revisa su dirección, su id y la cuenta, o reinténtalo más tarde. `fallback` indica un modelo de reserva.",
        ),
    )


def key_hint(model: Model) -> str:
    return model.config.key_variable or "CONTENT_AUDIT_HTTP_TOKEN"
