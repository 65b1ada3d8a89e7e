"""Who may use the panel: whoever has its address, from its own pages.

The secret is in the address and not in a cookie, because a browser sends a cookie to every port of a host, and so to
any other program that listens on this machine.
"""

import hmac
import os
import re
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import Request

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.publishing.command_sender import PANEL_SECRET_VARIABLE

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}

_SHORTEST_SECRET = 24
_LONGEST_FORM = 64 * 1024
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True)
class Access:
    secret: str
    origins: tuple[str, ...]
    """The first is the one to hand out."""

    @classmethod
    def on(cls, port: int, public_url: str | None) -> "Access":
        own = (f"http://127.0.0.1:{port}", f"http://localhost:{port}")
        return cls(_secret(), tuple(map(_origin, (public_url, *own) if public_url else own)))

    def address(self, origin: str) -> str:
        return f"{origin}/{self.secret}/"

    def refusal(self, request: Request) -> str | None:
        headers = request.headers
        # Another site's name, pointed at this machine, would make its pages count as ours.
        if headers.get("host", "").lower() not in (urlsplit(origin).netloc for origin in self.origins):
            return tr("This is not the panel's address. Behind a proxy, start it with `--public-url`.")
        given = request.scope["path"].removeprefix("/").partition("/")[0]
        if not hmac.compare_digest(given.encode(errors="replace"), self.secret.encode()):
            return tr("Open the whole address that `content-audit serve` printed. It changes at each start.")
        if request.method in ("GET", "HEAD"):
            return None
        length = headers.get("content-length", "")
        if headers.get("origin") not in self.origins or not length.isdecimal() or int(length) > _LONGEST_FORM:
            return tr("This did not come from a button of the panel, so nothing was done.")
        return None


def _secret() -> str:
    chosen = os.environ.get(PANEL_SECRET_VARIABLE, "").strip()
    if chosen and not (len(chosen) >= _SHORTEST_SECRET and re.fullmatch(r"[\w-]+", chosen, re.ASCII)):
        raise AuditError(
            tr(
                "`{variable}` needs {count} letters or digits, or more",
                variable=PANEL_SECRET_VARIABLE,
                count=_SHORTEST_SECRET,
            ),
            fix=tr("Make one with `openssl rand -hex 16`."),
        )
    return chosen or secrets.token_hex(16)


def _origin(url: str) -> str:
    found = re.fullmatch(
        r"(https|http(?=://(?:127\.0\.0\.1|localhost)\b))://([a-z\d.-]+(?::\d+)?)/?", url.strip().lower()
    )
    if not found:
        raise AuditError(
            tr("`--public-url` takes an https address with no path"),
            fix=tr("Over plain http, anyone on the network could read the secret."),
        )
    return f"{found[1]}://{found[2].removesuffix(_DEFAULT_PORTS[found[1]])}"
