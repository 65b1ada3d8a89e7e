"""Posts JSON for the providers that have no SDK, and reads the errors that servers send back."""

import json
from contextlib import suppress
from typing import Any

from content_audit.core import http
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.llm.providers.base import Reply, failed, timed_out

_MOST_MIB = 32


def post(url: str, body: Json, key: str | None, timeout_s: float) -> Json | Reply:
    """The server's object, or the reply that stands for its failure."""
    data, headers = json.dumps(body).encode("ascii"), {"Content-Type": "application/json"}
    try:
        response = http.send("POST", url, data, headers=headers, token=key, timeout_s=timeout_s, most_mib=_MOST_MIB)
    except http.TooSlowError:
        return timed_out()
    except http.HttpError as error:
        return Reply("down" if isinstance(error, http.PermanentError) else "busy", str(error))
    text = response.body.decode("utf-8-sig", "replace")
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError):
        parsed = None
    if not response.ok:
        return failed(response.status, complaint(parsed) or text, response.headers.get("retry-after"))
    if not isinstance(parsed, dict):
        return Reply("down", tr("the response is no JSON object: {text}", text=text))
    return parsed


def complaint(body: Any) -> str:
    """The message in the usual `{"error": …}` body, or ""."""
    error = body.get("error") if isinstance(body, dict) else None
    if isinstance(error, dict):
        said = [error.get("type"), error.get("message"), _upstream(error.get("metadata"))]
        return ": ".join(str(part) for part in said if part)
    return error if isinstance(error, str) else ""


def _upstream(metadata: Any) -> str:
    """OpenRouter says only "Provider returned error", and puts that provider's own body here."""
    raw = metadata.get("raw") if isinstance(metadata, dict) else None
    body = raw
    if isinstance(raw, str):
        with suppress(ValueError, RecursionError):
            body = json.loads(raw)
    return complaint(body) or str(raw or "")
