"""HTTP as every provider speaks it, and posting JSON for those that have no SDK."""

import json
import time
from typing import Any
from urllib.parse import urlsplit

import httpx2

from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.llm.providers.base import Reply, failed, timed_out
from content_audit.version import __version__

_MOST_BYTES = 32 * 1024 * 1024
_CONNECT_S = 10
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def only_to(url: str) -> Json:
    """A client's options, so that no redirect takes a piece elsewhere, nor a proxy one meant for this machine."""
    return {"follow_redirects": False, "trust_env": urlsplit(url).hostname not in _LOOPBACK}


def timeout_of(seconds: float) -> httpx2.Timeout:
    return httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_S))


def post(url: str, body: Json, key: str | None, timeout_s: float) -> Json | Reply:
    """The server's object, or the reply that stands for its failure."""
    headers = {"Content-Type": "application/json", "User-Agent": f"content-audit/{__version__}"}
    if key:
        headers["Authorization"] = f"Bearer {key}"
    try:
        response, data = _exchange(url, json.dumps(body).encode("ascii"), headers, timeout_s)
    except (httpx2.ReadTimeout, TimeoutError):
        return timed_out()
    except httpx2.HTTPError as error:
        return Reply("busy", str(error) or type(error).__name__)
    except (httpx2.InvalidURL, ValueError) as error:
        return Reply("down", str(error))
    text = data.decode("utf-8-sig", "replace")
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError):
        parsed = None
    if not response.is_success:
        return failed(response.status_code, complaint(parsed) or text, response.headers.get("retry-after"))
    if not isinstance(parsed, dict):
        return Reply(
            "down", tr(f"the response is no JSON object: {text}", f"la respuesta no es un objeto JSON: {text}")
        )
    return parsed


def complaint(body: Any) -> str:
    """The message in the usual `{"error": …}` body, or ""."""
    error = body.get("error") if isinstance(body, dict) else None
    if isinstance(error, dict):
        return ": ".join(str(error[key]) for key in ("type", "message") if error.get(key))
    return error if isinstance(error, str) else ""


def _exchange(url: str, body: bytes, headers: dict[str, str], timeout_s: float) -> tuple[httpx2.Response, bytes]:
    ends = time.monotonic() + timeout_s
    with (
        httpx2.Client(timeout=timeout_of(timeout_s), **only_to(url)) as client,
        client.stream("POST", url, content=body, headers=headers) as response,
    ):
        data = bytearray()
        for chunk in response.iter_bytes():
            data += chunk
            if time.monotonic() > ends:
                raise TimeoutError
            if len(data) > _MOST_BYTES:
                raise ValueError(tr("the response is larger than 32 MiB", "la respuesta ocupa más de 32 MiB"))
    return response, bytes(data)
