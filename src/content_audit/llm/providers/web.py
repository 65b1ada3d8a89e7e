"""Posts JSON for the providers that have no SDK, and reads the errors that servers send back."""

import json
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
        return ": ".join(str(error[key]) for key in ("type", "message") if error.get(key))
    return error if isinstance(error, str) else ""
