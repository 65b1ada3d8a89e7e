"""Claude through Anthropic's SDK: its own API, Amazon Bedrock or Google Vertex AI."""

import os
import time
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any, cast

import anthropic
import httpx2

from content_audit.core.http import client_options, logging_options, timeout_of
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.llm.errors import OutageError
from content_audit.llm.model_names import Model
from content_audit.llm.providers.base import Ending, Reply, Request, failed, key_of, timed_out
from content_audit.llm.providers.claude import content_blocks, usage_of
from content_audit.llm.providers.web import complaint

_CACHED = {"cache_control": {"type": "ephemeral"}}
_CLOUD_PACKAGES = {"bedrock": "botocore", "vertex": "google.auth"}
_ENDINGS: dict[str | None, Ending] = {
    "end_turn": "answer",
    "max_tokens": "cut",
    "model_context_window_exceeded": "too_long",
    "schema_enforcement_failed": "busy",
    None: "busy",  # A stream that closes early raises nothing.
}
# An error inside a stream or a batch has a type and no status of its own. Other types are the server's own trouble.
_STATUSES = {
    "invalid_request_error": 400,
    "validationException": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}


class Anthropic:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._client = _connect(model)

    def send(self, request: Request, timeout_s: float) -> Reply:
        """Always streamed: the SDK refuses a long answer otherwise, and idle connections get dropped."""
        parameters, ends = self.parameters(request), time.monotonic() + timeout_s
        message, failure = None, None
        try:
            with self._client.messages.stream(**parameters, timeout=timeout_of(timeout_s)) as stream:
                for _ in stream:
                    message = stream.current_message_snapshot
                    if time.monotonic() > ends:
                        failure = timed_out()
                        break
        except Exception as error:  # Credential libraries raise classes of their own from inside the request.
            failure = _reply_to_error(error)
        reply = _reply_to_message(message.to_dict(warnings=False) if message else {})
        return failure._replace(usage=reply.usage) if failure else reply

    def parameters(self, request: Request) -> Json:
        config, schema = self._model.config, request.brief.schema
        # A compatible server, such as llama.cpp's, may ignore `output_config` without a word.
        spelled = not request.enforce_schema or (config.endpoint is not None and config.cloud is None)
        output: Json = {"effort": config.effort} if config.effort else {}
        if request.enforce_schema:
            output["format"] = {"type": "json_schema", "schema": schema}
        return {
            "model": self._model.id,
            "max_tokens": request.max_tokens,
            "system": [{"type": "text", "text": request.instructions(schema if spelled else None), **_CACHED}],
            "messages": [{"role": "user", "content": content_blocks(request, cache_mark=_CACHED)}],
        } | ({"output_config": output} if output else {})

    def submit(self, requests: dict[str, Json]) -> str | Reply:
        """The new batch's id, or why there is none."""
        listed = [{"custom_id": key, "params": parameters} for key, parameters in requests.items()]
        try:
            return self._batches.create(requests=cast(Any, listed)).id
        except (anthropic.AnthropicError, TypeError) as error:
            return _reply_to_error(error)

    def collect(self, batch: str) -> dict[str, Reply] | Reply | None:
        """The replies by request once the batch has ended, None until then, or why it cannot be read."""
        try:
            if self._batches.retrieve(batch).processing_status != "ended":
                return None
            return dict(self._results(batch))
        except (anthropic.AnthropicError, httpx2.HTTPError, TypeError, ValueError) as error:
            return _reply_to_error(error)

    @property
    def _batches(self) -> "anthropic.resources.messages.Batches":
        return self._client.with_options(max_retries=self._model.config.retries).messages.batches

    def _results(self, batch: str) -> Iterator[tuple[str, Reply]]:
        for line in self._batches.results(batch):
            result: Json = line.result.to_dict(warnings=False)
            if result["type"] == "succeeded":
                yield line.custom_id, _reply_to_message(result["message"])
            elif result["type"] == "errored":
                yield line.custom_id, _reply_to_body(result["error"])
            else:  # Somebody cancelled it on purpose, or it expired and may go in the next batch.
                yield line.custom_id, Reply("down" if result["type"] == "canceled" else "busy", result["type"])


def _connect(model: Model) -> anthropic.Anthropic:
    config, key = model.config, key_of(model)
    if config.cloud and not _installed(_CLOUD_PACKAGES[config.cloud]):
        raise OutageError(
            tr("model `{model}` needs the `{cloud}` extra", model=model.name, cloud=config.cloud),
            fix=tr(
                "In the Action, set `extras: {cloud}`. Elsewhere, install content-audit again with `[{cloud}]` after "
                "its name or folder.",
                cloud=config.cloud,
            ),
        )
    # The SDK would obey `retry-after` without a ceiling, so retries are left to the caller and its deadline.
    common: Json = {"base_url": config.endpoint, "max_retries": 0}
    try:
        server = config.endpoint or (config.cloud is None and os.environ.get("ANTHROPIC_BASE_URL"))
        options = client_options(server) if server else logging_options()
        common["http_client"] = anthropic.DefaultHttpxClient(**options)
        if config.cloud == "bedrock":
            client: Any = anthropic.AnthropicBedrock(api_key=key, aws_region=config.region, **common)
        elif config.cloud == "vertex":
            place: Json = {"region": config.region, "project_id": config.project}
            client = anthropic.AnthropicVertex(access_token=key, **{k: v for k, v in place.items() if v}, **common)
        else:
            workspace = (config.workspace or os.environ.get("ANTHROPIC_WORKSPACE_ID", "")).strip()
            headers = {"anthropic-workspace-id": workspace} if workspace else None
            client = anthropic.Anthropic(api_key=key, default_headers=headers, **common)
    except (anthropic.AnthropicError, httpx2.InvalidURL, ValueError) as error:
        raise OutageError(
            tr("model `{model}` cannot be set up: {error}", model=model.name, error=error),
            fix=tr("Check its `endpoint` and credentials, and for a cloud its `region` and `project`."),
        ) from None
    return cast(anthropic.Anthropic, client)


def _installed(package: str) -> bool:
    try:
        return find_spec(package) is not None
    except ModuleNotFoundError:
        return False


def _reply_to_message(message: Json) -> Reply:
    reason, usage = message.get("stop_reason"), usage_of(message.get("usage"))
    ending = _ENDINGS.get(reason, "refused")
    if ending == "answer":
        texts = [block.get("text") or "" for block in message.get("content") or () if block.get("type") == "text"]
        return Reply(ending, texts[-1] if texts else "", usage)
    said = reason or tr("the stream closed early")
    category = (message.get("stop_details") or {}).get("category")
    return Reply(ending, f"{said} ({category})" if category else said, usage)


def _reply_to_body(body: Any) -> Reply:
    error = body.get("error") if isinstance(body, dict) else None
    kind = str(error.get("type")) if isinstance(error, dict) else ""
    return failed(_STATUSES.get(kind, 500), complaint(body) or str(body))


def _reply_to_error(error: Exception) -> Reply:
    if isinstance(error, anthropic.APIStatusError):
        if error.status_code == 200:
            return _reply_to_body(error.body)
        said = complaint(error.body) or str(error.body or "")
        return failed(error.status_code, said, error.response.headers.get("retry-after"))
    if isinstance(error.__cause__ or error, httpx2.ReadTimeout):
        return timed_out()
    if isinstance(error.__cause__ or error, httpx2.LocalProtocolError):
        # Its text would quote the header, and with it the key.
        return Reply("unauthorised", tr("it cannot go in a header"))
    if isinstance(error, anthropic.APIConnectionError | httpx2.HTTPError):
        return Reply("busy", str(error.__cause__ or error) or type(error).__name__)
    # With no credentials at all, the SDK raises a bare TypeError.
    if isinstance(error, TypeError) and "authentication" in str(error):
        return Reply("unauthorised", tr("no credentials were found"))
    said = f"{type(error).__name__}: {error}"
    return Reply("unauthorised" if "credential" in said.lower() else "down", said)
