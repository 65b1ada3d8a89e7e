"""Fetches addresses that a piece chose. Anyone can open a pull request, so none of them is trusted."""

import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple, TypeVar

import httpx2

from content_audit.core import http
from content_audit.core.config.network import NetworkConfig
from content_audit.core.messages import tr

_T = TypeVar("_T")

_HEADERS = {"Accept": "text/html, application/xhtml+xml, application/pdf, text/plain;q=0.9, */*;q=0.5"}
_HOSTS_AT_ONCE = 8
_FAILURES_PER_HOST = 3
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Older Pythons call the first public. The second is Azure's own service for its machines, such as GitHub's runners.
_NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))


class Limits(NamedTuple):
    mib: int = 16
    page_s: float = 20
    """For one address, with its redirects."""
    run_s: float = 600
    redirects: int = 5
    requests_per_host: int = 200


class Fetched(NamedTuple):
    asked: str
    url: str
    """Where the redirects ended."""
    response: http.Response


class NotSentError(http.PermanentError):
    """The request was not sent, so nothing is known of the page."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """An IPv6 address that carries an IPv4 one is judged by that."""
    if isinstance(address, IPv6Address):
        carried = IPv4Address(int(address) % 2**32) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
        return is_public(carried) if carried else address in _GLOBAL_UNICAST and address.is_global
    return address.is_global and not address.is_multicast and not any(address in each for each in _NOT_PUBLIC)


class Fetcher:
    """Make one for a run: it counts the requests. It sends no credential or cookie, and uses no proxy."""

    def __init__(self, network: NetworkConfig, limits: Limits | None = None) -> None:
        self._private = {_plain(host) for host in network.private}
        self._limits = limits or Limits()
        self._ends = time.monotonic() + self._limits.run_s
        self._lock = threading.Lock()
        self._requests = Counter[str]()
        self._failures = Counter[str]()

    def get(self, url: str, *, with_body: bool = True) -> Fetched:
        """Raises `HttpError` when no response came. A response with an error status is returned."""
        asked, ends = url, time.monotonic() + self._limits.page_s
        for _ in range(self._limits.redirects + 1):
            target = _parsed(url)
            response = self._send(target, ends, with_body)
            if response.redirect is None:
                return Fetched(asked, url, response)
            url = response.redirect
        raise http.PermanentError(tr("it redirects too many times"))

    def get_all(
        self,
        urls: Iterable[str],
        read: Callable[[Fetched], _T],
        *,
        with_body: bool = True,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> dict[str, _T | http.HttpError]:
        """What `read` makes of each page, fetched once whatever its `#part`. A host gets one request at a time."""
        pages = {url: url.strip().partition("#")[0] for url in urls}
        by_host: dict[str, list[str]] = {}
        results: dict[str, _T | http.HttpError] = {}
        for page in dict.fromkeys(pages.values()):
            try:
                by_host.setdefault(_plain(_parsed(page).host), []).append(page)
            except NotSentError as error:
                results[page] = error

        def visit(of_one_host: list[str]) -> None:
            for page in of_one_host:
                try:
                    results[page] = read(self.get(page, with_body=with_body))
                except http.HttpError as error:
                    results[page] = error

        with ThreadPoolExecutor(_HOSTS_AT_ONCE) as pool:
            try:
                for future in [pool.submit(copy_context().run, visit, each) for each in by_host.values()]:
                    progress(len(results), len(set(pages.values())))
                    future.result()
            except BaseException:
                self._ends = 0  # After Ctrl-C, the threads send nothing more.
                raise
        return {url: results[page] for url, page in pages.items()}

    def _send(self, target: httpx2.URL, ends: float, with_body: bool) -> http.Response:
        host = _plain(target.host)
        self._count_request(host)
        failure = http.HttpError()
        # The connection goes to an address that was checked: a second look-up might give another.
        for address in self._addresses(target):
            try:
                seconds = ends - time.monotonic()
                return http.get_at(address, target, _HEADERS, seconds, self._limits.mib if with_body else None)
            except http.PermanentError:
                raise
            except http.HttpError as error:
                failure = error
        with self._lock:
            self._failures[host] += 1
        raise failure

    def _count_request(self, host: str) -> None:
        with self._lock:
            if time.monotonic() > self._ends:
                raise NotSentError(tr("the run's time for fetching is used up"))
            if self._failures[host] >= _FAILURES_PER_HOST:
                raise NotSentError(tr("{host} has stopped answering", host=host))
            if self._requests[host] >= self._limits.requests_per_host:
                raise NotSentError(tr("this run has reached its limit of requests to {host}", host=host))
            self._requests[host] += 1

    def _addresses(self, target: httpx2.URL) -> list[str]:
        try:
            found = socket.getaddrinfo(target.raw_host.decode(), None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise http.HttpError(tr("the name {host} was not found", host=target.host)) from None
        addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
        if _plain(target.host) not in self._private and not all(is_public(ip_address(each)) for each in addresses):
            raise NotSentError(tr("{host} is a private address that `network.private` does not list", host=target.host))
        return addresses[:3]


def _parsed(url: str) -> httpx2.URL:
    try:
        target = httpx2.URL(url.strip())
        is_web = target.scheme in ("http", "https") and target.host and 0 < (target.port or 80) < 2**16
    except (httpx2.InvalidURL, ValueError):
        is_web = False
    if not is_web:
        raise NotSentError(tr("it is not an http or https address"))
    if target.userinfo:
        raise NotSentError(tr("the address holds a user name or a password"))
    return target


def _plain(host: str) -> str:
    return host.lower().strip("[]").removesuffix(".")
