import gzip
import logging
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from content_audit.core import http

LIMITS = {"headers": {}, "timeout_s": 10, "most_mib": 1}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.seen.append((path, self.headers["Authorization"]))
        status, headers, body = {
            "/moved": (302, {"Location": "/page?signature=SECRET"}, b""),
            "/circle": (302, {"Location": "/circle"}, b""),
            "/page": (200, {}, b"Hello"),
            "/huge": (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(2**20 + 1))),
            "/cut": (200, {"Content-Length": "99"}, b"Hel"),
        }[path]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_token_does_not_follow_a_redirect(server):
    assert http.get(f"{server.url}/moved", token="SECRET", **LIMITS).body == b"Hello"
    assert server.seen == [("/moved", "Bearer SECRET"), ("/page", None)]


def test_each_request_is_logged_with_no_secret(server, caplog):
    caplog.set_level(logging.DEBUG, "content_audit")
    http.get(server.url.replace("//", "//me:SECRET@") + "/moved?key=SECRET", token="SECRET", **LIMITS)
    logged = [record.getMessage() for record in caplog.records if record.name.startswith("content_audit")]
    assert logged == [f"GET {server.url}"] * 2


@pytest.mark.parametrize(("path", "cause"), [("huge", "over 1 MiB"), ("circle", "too many"), ("cut", "complete")])
def test_only_a_whole_response_within_the_limits_is_returned(server, path, cause):
    with pytest.raises(http.HttpError, match=cause):
        http.get(f"{server.url}/{path}", **LIMITS)
