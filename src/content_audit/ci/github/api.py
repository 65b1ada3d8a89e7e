"""GitHub's REST API for one repository: pages, throttling and refusals."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar
from urllib.parse import urlencode

from content_audit.core import http
from content_audit.core.clock import backoff_s
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json, RecordError, build

R = TypeVar("R")

_ATTEMPTS = 4
_TIMEOUT_S = 30
_DOWNLOAD_TIMEOUT_S = 300
_LONGEST_WAIT_S = 300
_MOST_MIB = 256
_HEADERS = {"Accept": "application/vnd.github+json", "Content-Type": "application/json"}
_NEXT_PAGE = re.compile(r'<([^>]+)>;\s*rel="next"')


class ApiError(AuditError):
    def __init__(self, what: str, said: str, status: int = 0) -> None:
        permissions = tr("Check the job's `permissions`.")
        super().__init__(
            tr("GitHub did not accept {what}: {said}", what=what, said=said),
            fix=permissions if status in (401, 403, 404) else tr("Run the job again."),
        )
        self.status = status


class Api:
    """A path is below the repository, unless it starts with a slash."""

    def __init__(self, url: str, repository: str, token: str) -> None:
        self._url = url.rstrip("/")
        self._repository = repository
        self._token = token

    def get(self, record: type[R], path: str) -> R:
        return _as(record, _parse(self._request("GET", self._address(path)).body, path), path)

    def each(self, record: type[R], path: str, *, under: str | None = None, **query: str) -> Iterator[R]:
        """Page by page, as they are needed. `under` is the key of the list, where the answer is an object."""
        address: str | None = f"{self._address(path)}?{urlencode(query | {'per_page': '100'})}"
        while address:
            response = self._request("GET", address)
            page = _parse(response.body, path)
            items = page.get(under) if isinstance(page, dict) else page
            if not isinstance(items, list):
                raise _unexpected(path)
            yield from (_as(record, item, path) for item in items)
            following = _NEXT_PAGE.search(response.headers.get("Link", ""))
            address = following[1] if following else None
            if address and not address.startswith(f"{self._url}/"):
                raise _unexpected(path)

    def send(self, method: str, path: str, body: Json | None = None) -> None:
        self._request(method, self._address(path), json.dumps(body or {}).encode())

    def node(self, record: type[R], node_id: str, fields: str) -> R:
        """From GraphQL, for what the REST API does not say."""
        body = {"query": f"query($id: ID!) {{ node(id: $id) {{ {fields} }} }}", "variables": {"id": node_id}}
        match _parse(self._request("POST", self._address("/graphql"), json.dumps(body).encode()).body, "/graphql"):
            case {"data": {"node": found}}:
                return _as(record, found, "/graphql")
        raise _unexpected("/graphql")

    def download(self, path: str) -> bytes:
        return self._request("GET", self._address(path), timeout_s=_DOWNLOAD_TIMEOUT_S).body

    def _address(self, path: str) -> str:
        return self._url + (path if path.startswith("/") else f"/repos/{self._repository}/{path}")

    def _request(
        self, method: str, address: str, body: bytes | None = None, timeout_s: float = _TIMEOUT_S
    ) -> http.Response:
        what = f"{method} {address.removeprefix(self._url).partition('?')[0]}"
        # A POST that broke half way may have worked, and a second one would leave two comments.
        repeatable, attempt = method != "POST" or "/statuses/" in address or address.endswith("/graphql"), 0
        while True:
            try:
                response = self._exchange(method, address, body, timeout_s)
            except http.HttpError as error:
                may_pass = repeatable and not isinstance(error, http.PermanentError)
                failure, wait = ApiError(what, str(error)), backoff_s(1, attempt) if may_pass else None
            else:
                if response.ok:
                    return response
                said = _complaint(response.body[:4096])
                failure = ApiError(what, f"{response.status} {said}", response.status)
                wait = _throttled_for(response.status, response.headers, said, attempt)
                if wait is None and response.status >= 500 and repeatable:
                    wait = backoff_s(1, attempt)
            attempt += 1
            if wait is None or wait > _LONGEST_WAIT_S or attempt == _ATTEMPTS:
                raise failure
            time.sleep(wait)

    def _exchange(self, method: str, address: str, body: bytes | None, timeout_s: float) -> http.Response:
        token = self._token
        if method == "GET":  # An artifact redirects to a storage service.
            return http.get(address, headers=_HEADERS, token=token, timeout_s=timeout_s, most_mib=_MOST_MIB)
        return http.send(method, address, body, headers=_HEADERS, token=token, timeout_s=timeout_s, most_mib=_MOST_MIB)


def _throttled_for(status: int, headers: Mapping[str, str], said: str, attempt: int) -> float | None:
    """Throttling is a 429, or a 403 that only its headers or its words tell from a refusal."""
    if status not in (403, 429):
        return None
    if (seconds := headers.get("retry-after", "")).isdigit():
        return int(seconds)
    if headers.get("x-ratelimit-remaining") == "0" and (reset := headers.get("x-ratelimit-reset", "")).isdigit():
        return max(int(reset) - time.time(), 0) + 1
    return backoff_s(60, attempt) if status == 429 or "rate limit" in said.lower() else None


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
    return ApiError(f"GET {path}", tr("its answer has an unexpected shape"))
