"""Whether each configured model still answers."""

from __future__ import annotations

import io
import time
from typing import TYPE_CHECKING, NamedTuple

from content_audit.core.messages import tr
from content_audit.llm.budget import Budget
from content_audit.llm.errors import ModelError
from content_audit.llm.model_names import Model
from content_audit.llm.prices import Prices
from content_audit.llm.prompt import Brief, Picture, closed_object
from content_audit.llm.providers.base import Request
from content_audit.llm.retry import RetryingClient
from content_audit.llm.trace import Trace
from content_audit.llm.workers import as_finished

if TYPE_CHECKING:
    from content_audit.site.policy import Policy


class Probe(NamedTuple):
    name: str
    provider: str
    model: str
    seconds: float
    error: ModelError | None
    """None when it answered."""


def probe_models(policy: Policy) -> list[Probe]:
    """One tiny request to each model under [models], with no piece, no cache and no fallback."""
    limits = policy.config.limits
    client = RetryingClient(Budget(Prices(policy), budget=None), limits.concurrency, notify=lambda notice: None)
    models = [Model(name, config) for name, config in policy.config.models.items()]
    probes = dict(as_finished(lambda model: _probe(model, client), models, limits.concurrency))
    return [probes[index] for index in sorted(probes)]


def _probe(model: Model, client: RetryingClient) -> Probe:
    brief = Brief(
        task="probe",
        piece_id="probe",
        digest="",
        confidential=False,
        instructions="This is a check that you can be reached.",
        material='Answer {"ready": true}.',
        schema=closed_object(ready={"type": "boolean"}),
        pictures=(_square(),) if model.sees_pictures else (),
        expected_tokens=20,
    )
    started, failure = time.monotonic(), None
    try:
        if not client.call(model, Request(brief), Trace(None)).strip():
            failure = ModelError(
                tr("model `{model}` gave an empty answer", model=model.name),
                fix=tr("Check its id and its server's log."),
            )
    except ModelError as error:
        failure = error
    return Probe(model.name, model.config.provider, model.id, round(time.monotonic() - started, 2), failure)


def _square() -> Picture:
    """A model that is said to see must take a picture too."""
    from PIL import Image

    data = io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(data, "png")
    return Picture(data.getvalue(), "A plain square.")
