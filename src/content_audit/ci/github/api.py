"""GitHub's REST API for one repository: pages, throttling and refusals."""

import json
import re
import time
from collections.abc import Iterator
from email.message import Message
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json, RecordError, build
from content_audit.version import __version__

R = TypeVar("R")

_ATTEMPTS = 4
_TIMEOUT_S = 30
_LONGEST_WAIT_S = 300
_MOST_BYTES = 256 * 2**20
_NEXT_PAGE = re.compile(r'<([^>]+)>;\s*rel="next"')


class ApiError(AuditError):
    def __init__(self, what: str, said: str, status: int = 0) -> None:
        permissions = tr("Check the job's `permissions`.", "Revisa los `permissions` del job.")
        super().__init__(
            tr(f"GitHub did not accept {what}: {said}", f"GitHub no aceptó {what}: {said}"),
            fix=permissions if status in (401, 403, 404) else tr("Run the job again.", "Repite el job."),
        )
        self.status = status


class Api:
    """A path is below the repository, unless it starts with a slash."""

    def __init__(self, url: str, repository: str, token: str) -> None:
        self._url = url.rstrip("/")
        self._repository = repository
        self._token = token

    def get(self, record: type[R], path: str) -> R:
        return _as(record, _parse(self._request("GET", self._address(path))[0], path), path)

    def each(self, record: type[R], path: str, *, under: str | None = None, **query: str) -> Iterator[R]:
        """Page by page, as they are needed. `under` is the key of the list, where the answer is an object."""
        address: str | None = f"{self._address(path)}?{urlencode(query | {'per_page': '100'})}"
        while address:
            data, headers = self._request("GET", address)
            page = _parse(data, path)
            items = page.get(under) if isinstance(page, dict) else page
            if not isinstance(items, list):
                raise _unexpected(path)
            yield from (_as(record, item, path) for item in items)
            following = _NEXT_PAGE.search(headers.get("Link", ""))
            address = following[1] if following else None
            if address and not address.startswith(f"{self._url}/"):
                raise _unexpected(path)

    def send(self, method: str, path: str, body: Json | None = None) -> None:
        self._request(method, self._address(path), json.dumps(body or {}).encode())

    def download(self, path: str) -> bytes:
        return self._request("GET", self._address(path))[0]

    def _address(self, path: str) -> str:
        return self._url + (path if path.startswith("/") else f"/repos/{self._repository}/{path}")

    def _request(self, method: str, address: str, body: bytes | None = None) -> tuple[bytes, Message]:
        what = f"{method} {address.removeprefix(self._url).partition('?')[0]}"
        # A POST that broke half way may have worked, and a second one would leave two comments.
        repeatable, attempt = method != "POST" or "/statuses/" in address, 0
        while True:
            try:
                return self._exchange(method, address, body)
            except HTTPError as refusal:
                with refusal:
                    said = _complaint(refusal.read(4096))
                failure = ApiError(what, f"{refusal.code} {said}", refusal.code)
                wait = _throttled_for(refusal.code, refusal.headers, said, attempt)
                if wait is None and refusal.code >= 500 and repeatable:
                    wait = 2**attempt
            except (OSError, HTTPException) as error:
                failure, wait = ApiError(what, str(error)), 2**attempt if repeatable else None
            attempt += 1
            if wait is None or wait > _LONGEST_WAIT_S or attempt == _ATTEMPTS:
                raise failure
            time.sleep(wait)

    def _exchange(self, method: str, address: str, body: bytes | None) -> tuple[bytes, Message]:
        headers = {
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "User-Agent": f"content-audit/{__version__}",
        }
        request = Request(address, body, headers, method=method)
        if self._token:
            # An artifact redirects to a storage service, which must not get the token.
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        with urlopen(request, timeout=_TIMEOUT_S) as response:
            return response.read(_MOST_BYTES), response.headers


def _throttled_for(status: int, headers: Message, said: str, attempt: int) -> float | None:
    """Throttling is a 429, or a 403 that only its headers or its words tell from a refusal."""
    if status not in (403, 429):
        return None
    if (seconds := headers.get("retry-after", "")).isdigit():
        return int(seconds)
    if headers.get("x-ratelimit-remaining") == "0" and (reset := headers.get("x-ratelimit-reset", "")).isdigit():
        return max(int(reset) - time.time(), 0) + 1
    return 60.0 * 2**attempt if status == 429 or "rate limit" in said.lower() else None


def _complaint(data: bytes) -> str:
    try:
        return str(json.loads(data)["message"])
    except (ValueError, KeyError, TypeError):
        return ""


def _parse(data: bytes, path: str) -> Any:
    try:
        return json.loads(data)
    except ValueError:
        raise _unexpected(path) from None


def _as(record: type[R], data: object, path: str) -> R:
    try:
        return build(record, data, ignore_unknown=True)
    except RecordError:
        raise _unexpected(path) from None


def _unexpected(path: str) -> ApiError:
    return ApiError(f"GET {path}", tr("its answer has an unexpected shape", "su respuesta tiene una forma inesperada"))
