"""Every request here goes to a server that the test starts on loopback. Other addresses are only classified."""

import gzip
import socket
import ssl
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from content_audit.core import http
from content_audit.core.config.network import NetworkConfig
from content_audit.core.fetcher import Fetcher, Limits, NotSentError, is_public
from support.page_server import serving

NOT_PUBLIC = """0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.168.1.1 192.0.0.192
168.63.129.16 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fec0::1 ff02::1 2001:db8::1
::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:0a00:0001:: 2001::1"""
PUBLIC = "93.184.216.34 172.32.0.1 2606:2800:220:1::1 ::ffff:93.184.216.34 64:ff9b::93.184.216.34"


@pytest.fixture
def server():
    with serving() as server:
        server.pages["/page"] = "Hello"
        yield server


def fetcher(*private, **limits):
    return Fetcher(NetworkConfig(private or ("127.0.0.1",)), Limits(**limits))


def test_which_addresses_are_public():
    assert [each for each in f"{NOT_PUBLIC} {PUBLIC}".split() if is_public(ip_address(each))] == PUBLIC.split()


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "LOCALHOST", "2130706433", "127.1", "[::ffff:127.0.0.1]"])
def test_loopback_is_refused_however_it_is_spelled(server, host):
    with pytest.raises(NotSentError, match=r"network\.private"):
        Fetcher(NetworkConfig()).get(f"http://{host}:{server.server_port}/page")
    assert not server.asked


@pytest.mark.parametrize(
    ("target", "cause"),
    [("http://localhost:{}", "private"), ("ftp://127.0.0.1:{}", "not an http"), ("http://a:b@127.0.0.1:{}", "user")],
)
def test_a_redirect_is_checked_like_the_first_address(server, target, cause):
    url = target.format(server.server_port) + "/page"
    server.pages["/moved"] = (302, {"Location": url}, "")
    for start in (url, f"{server.url}/moved"):
        with pytest.raises(NotSentError, match=cause):
            fetcher().get(start)
    assert server.asked == ["/moved"]


def test_a_name_is_resolved_once_and_stays_in_the_request(server, monkeypatch):
    looked_up, resolve = [], socket.getaddrinfo

    def to_loopback(host, *rest, **options):
        looked_up.append(host)
        return resolve("127.0.0.1", *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", to_loopback)
    assert fetcher("Wiki.test").get(f"http://wiki.test:{server.server_port}/page").response.body == b"Hello"
    assert looked_up == ["wiki.test", "127.0.0.1"]
    assert server.headers[0]["Host"] == f"wiki.test:{server.server_port}"


def test_a_certificate_must_be_for_the_name(tmp_path, monkeypatch):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
    pem, file = serialization.Encoding.PEM, tmp_path / "server.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(file)
    monkeypatch.setattr(http, "_certificates", lambda: ssl.create_default_context(cafile=file))
    with serving(tls) as server:
        server.pages["/page"] = "Hello"
        assert fetcher("localhost").get(f"https://localhost:{server.server_port}/page").response.body == b"Hello"
        with pytest.raises(http.HttpError, match="mismatch"):
            fetcher().get(f"https://127.0.0.1:{server.server_port}/page")


def test_no_cookie_or_credential_is_sent_and_no_proxy_is_used(server, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password secret\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    server.pages["/moved"] = (302, {"Location": "page", "Set-Cookie": "a=b"}, "")
    with serving() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert fetcher().get(f"{server.url}/moved").url == f"{server.url}/page"
    assert not proxy.asked
    assert not [name for sent in server.headers for name in ("Cookie", "Authorization") if name in sent]


def drip(start):
    def answer(handler):
        handler.wfile.write(start)
        for _ in range(500):
            handler.wfile.write(b"a")
            time.sleep(0.02)

    return answer


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(2**20 + 1))), "over 1 MiB"),
        ((302, {"Location": "/page"}, ""), "too many"),
        ((302, {"Location": "http://[broken"}, ""), "."),
        (drip(b"HTTP/1.0 200 OK\r\nX-Slow: "), "too slow"),
        (drip(b"HTTP/1.0 200 OK\r\n\r\n"), "too slow"),
    ],
)
def test_size_redirects_and_time_are_limited(server, page, cause):
    server.pages["/page"] = page
    with pytest.raises(http.HttpError, match=cause):
        fetcher(mib=1, page_s=0.3 if callable(page) else 20).get(f"{server.url}/page")


def test_a_status_can_be_had_without_the_body(server):
    server.pages["/page"] = bytes(2**20 + 1)
    assert fetcher(mib=1).get(f"{server.url}/page", with_body=False).response.status == 200


def test_each_page_is_fetched_once_and_a_host_gets_only_so_many_requests(server):
    urls = [f"{server.url}/{path}" for path in ("page", "page#top", "gone", "third")] + ["mailto:a@b.example"]
    results = fetcher(requests_per_host=2).get_all(urls, lambda fetched: fetched.response.status)
    assert [each if isinstance(each, int) else type(each) for each in results.values()] == [
        *(200, 200, 404),
        *(NotSentError, NotSentError),
    ]
    assert server.asked == ["/page", "/gone"]


def test_a_host_that_keeps_failing_is_left_alone(server):
    server.pages |= {f"/{number}": lambda handler: None for number in range(6)}
    results = fetcher().get_all([f"{server.url}/{number}" for number in range(6)], lambda fetched: fetched)
    assert len(server.asked) == 3
    assert "stopped answering" in str(results[f"{server.url}/5"])


@pytest.mark.parametrize("host", ["http://wiki", "wiki:8080", "*.office", "10.0.0.0/8", ""])
def test_private_lists_hosts_only(host):
    with pytest.raises(ValueError, match="not a host"):
        NetworkConfig((host,))
