"""Whether each configured model still answers."""

from __future__ import annotations

import io
import time
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.llm.budget import Budget
from content_audit.llm.errors import CutError, ModelError
from content_audit.llm.model_names import Model
from content_audit.llm.prices import Prices
from content_audit.llm.prompt import Brief, Picture
from content_audit.llm.providers.base import Request
from content_audit.llm.retry import RetryingClient
from content_audit.llm.trace import Trace
from content_audit.llm.workers import as_finished

if TYPE_CHECKING:
    from content_audit.site.policy import Policy


_MOST_TOKENS = 64


class Probe(NamedTuple):
    name: str
    provider: str
    model: str
    seconds: float
    error: ModelError | None
    """None when it answered."""
    notices: tuple[str, ...] = ()
    """What it took to get that answer."""


def probe_models(policy: Policy, schema: Json, keyed_schema: Json) -> list[Probe]:
    """One small request to each model under [models], with an audit's schemas and no piece, cache or fallback."""
    limits, budget = policy.config.limits, Budget(Prices(policy), budget=None)
    brief = Brief(
        task="probe",
        piece_id="probe",
        digest="",
        confidential=False,
        instructions="This is a check that you can be reached.",
        material="There is nothing to audit. Give the shortest answer that fits the schema.",
        schema=schema,
        keyed_schema=keyed_schema,
        expected_tokens=_MOST_TOKENS,
    )
    models = [Model(name, config) for name, config in policy.config.models.items()]
    probes = dict(as_finished(lambda model: _probe(model, brief, budget), models, limits.concurrency))
    return [probes[index] for index in sorted(probes)]


def _probe(model: Model, brief: Brief, budget: Budget) -> Probe:
    notices: list[str] = []
    client = RetryingClient(budget, 1, notices.append)
    # A keyed schema makes a slow local model answer every point. That it has begun is enough.
    room = _MOST_TOKENS if model.config.provider == "openai" else None
    request = Request(replace(brief, pictures=(_square(),) if model.sees_pictures else ()), max_tokens=room)
    started, failure = time.monotonic(), None
    try:
        if not client.call(model, request, Trace(None)).strip():
            failure = ModelError(
                tr("model `{model}` gave an empty answer", model=model.name),
                fix=tr("Check its id and its server's log."),
            )
    except ModelError as error:
        failure = None if room and isinstance(error, CutError) else error
    seconds = round(time.monotonic() - started, 2)
    return Probe(model.name, model.config.provider, model.id, seconds, failure, tuple(notices))


def _square() -> Picture:
    """A model that is said to see must take a picture too."""
    from PIL import Image

    data = io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(data, "png")
    return Picture(data.getvalue(), "A plain square.")
