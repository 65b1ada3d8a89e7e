"""Keeps keys out of messages, traces and informes, even when a server sends them back."""

import os
from collections.abc import Iterable
from urllib.parse import parse_qsl, urlsplit

from content_audit.llm.model_names import Model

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
_SHORTEST_IN_ANSWER = 8


def redact(text: str, model: Model) -> str:
    return _without(text, (secret for secret in _secrets(model) if len(secret) >= _SHORTEST))


def redact_answer(text: str, model: Model, prompt: str) -> str:
    """Local servers take any word as a key, and an answer must stay free to use that word or quote it."""
    return _without(text, (s for s in _secrets(model) if len(s) >= _SHORTEST_IN_ANSWER and s not in prompt))


def _secrets(model: Model) -> set[str]:
    url = urlsplit(model.config.endpoint or "")
    in_variables = (os.environ.get(name, "").strip() for name in (*_VARIABLES, model.key_variable) if name)
    return {url.password or url.username or "", *(value for _, value in parse_qsl(url.query)), *in_variables}


def _without(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "[key]")
    return text
