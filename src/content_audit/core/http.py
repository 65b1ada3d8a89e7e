"""The one HTTP client. Importing it is slow, so nothing that a commit runs may do so."""

import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpx2

from content_audit.core.log import log
from content_audit.core.messages import tr
from content_audit.version import __version__

_USER_AGENT = {"User-Agent": f"content-audit/{__version__}"}
_CONNECT_S = 10
_MOST_REDIRECTS = 10
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    """Their names match in any case."""
    body: bytes
    charset: str | None
    redirect: str | None
    """The full address that a redirect points to."""

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower() or "text/plain"


class HttpError(Exception):
    """No whole response came. A response with an error status is returned, not raised."""


class TooSlowError(HttpError):
    """The server took the request and did not finish answering in time."""


class PermanentError(HttpError):
    """Trying again would not help: the address is invalid, or the response is too large."""


def get(url: str, *, headers: Mapping[str, str], token: str | None = None, timeout_s: float, most_mib: int) -> Response:
    """Follows redirects. Only the first request carries the token."""
    for _ in range(_MOST_REDIRECTS + 1):
        response = send("GET", url, headers=headers, token=token, timeout_s=timeout_s, most_mib=most_mib)
        if response.redirect is None:
            return response
        url, token = response.redirect, None
    raise PermanentError(tr("it redirects too many times"))


def send(
    method: str,
    url: str,
    body: bytes | None = None,
    *,
    headers: Mapping[str, str],
    token: str | None = None,
    timeout_s: float,
    most_mib: int,
) -> Response:
    """One request, with no redirect followed. The limits cover the whole response, once decompressed."""
    sent = {**_USER_AGENT, **headers}
    if token:
        sent["Authorization"] = f"Bearer {token}"
    ends = time.monotonic() + timeout_s
    with (
        _own_errors(),
        httpx2.Client(timeout=timeout_of(timeout_s), **client_options(url)) as client,
        client.stream(method, url, content=body, headers=sent) as response,
    ):
        data = _read_body(response, ends, most_mib)
    redirect = str(response.next_request.url) if response.next_request else None
    return Response(response.status_code, response.headers, data, response.charset_encoding, redirect)


def get_at(
    address: str, url: httpx2.URL, headers: Mapping[str, str], timeout_s: float, most_mib: int | None
) -> Response:
    """One GET to that IP address, never through a proxy. With no `most_mib`, the body is not read."""
    if timeout_s <= 0:
        raise _too_slow()
    log("GET %s://%s", url.scheme, url.netloc.decode())
    ends = time.monotonic() + timeout_s
    sent = {**_USER_AGENT, **headers, "Host": url.netloc.decode()}
    with _own_errors(), _hanging_up(ends) as trace:
        extensions = {"sni_hostname": url.raw_host.decode(), "trace": trace, "timeout": timeout_of(timeout_s).as_dict()}
        request = httpx2.Request("GET", url.copy_with(host=address), headers=sent, extensions=extensions)
        with httpx2.HTTPTransport(verify=_certificates()) as transport:
            response = transport.handle_request(request)
            redirect = str(url.join(response.headers["location"])) if response.has_redirect_location else None
            data = _read_body(response, ends, most_mib) if most_mib and not redirect else b""
    return Response(response.status_code, response.headers, data, response.charset_encoding, redirect)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


@contextmanager
def _hanging_up(ends: float) -> Iterator[Callable[[str, Mapping[str, Any]], None]]:
    """A timeout counts each read apart, so a server could send its headers one byte at a time for hours."""

    def hang_up(connection: socket.socket) -> None:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    def trace(event: str, info: Mapping[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            connection = opened.enter_context(info["return_value"].get_extra_info("socket").dup())
            timer = threading.Timer(ends - time.monotonic(), hang_up, [connection])
            timer.start()
            opened.callback(timer.join)
            opened.callback(timer.cancel)

    with ExitStack() as opened:
        try:
            yield trace
        except httpx2.HTTPError:
            if time.monotonic() < ends:
                raise
        if time.monotonic() >= ends:
            raise _too_slow()


@contextmanager
def _own_errors() -> Iterator[None]:
    try:
        yield
    except httpx2.ReadTimeout:
        raise _too_slow() from None
    except httpx2.HTTPError as error:
        raise HttpError(str(error) or type(error).__name__) from None
    except (httpx2.InvalidURL, ValueError) as error:
        raise PermanentError(str(error)) from None


def client_options(url: str) -> dict[str, Any]:
    """Also for an SDK's client. No redirect takes a piece elsewhere, nor a proxy one meant for this machine."""
    return {"follow_redirects": False, "trust_env": urlsplit(url).hostname not in _LOOPBACK, **logging_options()}


def logging_options() -> dict[str, Any]:
    return {"event_hooks": {"request": [_log_request]}}


def timeout_of(seconds: float) -> httpx2.Timeout:
    return httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_S))


def _log_request(request: httpx2.Request) -> None:
    """Only the server is named: a key may travel in any other part."""
    log("%s %s://%s", request.method, request.url.scheme, request.url.netloc.decode())


def _read_body(response: httpx2.Response, ends: float, most_mib: int) -> bytes:
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        if time.monotonic() > ends:
            raise _too_slow()
        if len(data) > most_mib * 2**20:
            raise PermanentError(tr("the response is over {most_mib} MiB", most_mib=most_mib))
    return bytes(data)


def _too_slow() -> TooSlowError:
    return TooSlowError(tr("it is too slow"))
