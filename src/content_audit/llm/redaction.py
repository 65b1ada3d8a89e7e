"""Keeps keys out of messages, traces and informes, even when a server sends them back."""

import os
from urllib.parse import parse_qsl, urlsplit

from content_audit.llm.names import Model

_VARIABLES = (
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "AWS_ACCESS_KEY_ID",
    "AWS_BEARER_TOKEN_BEDROCK",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_SESSION_TOKEN",
    "CLAUDE_CODE_OAUTH_TOKEN",
    "CONTENT_AUDIT_HTTP_TOKEN",
    "OPENAI_API_KEY",
)
_SHORTEST = 4


def redact(text: str, model: Model, public: str = "") -> str:
    """A stand-in key such as "ollama" may be a word of the piece: what `public` holds is left alone."""
    url = urlsplit(model.config.endpoint or "")
    in_url = (url.password or "", *(value for _, value in parse_qsl(url.query)))
    in_variables = (os.environ.get(name, "").strip() for name in (*_VARIABLES, model.config.key_variable) if name)
    for secret in sorted({*in_url, *in_variables}, key=len, reverse=True):
        if len(secret) >= _SHORTEST and secret not in public:
            text = text.replace(secret, "[key]")
    return text
