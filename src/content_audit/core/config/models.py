"""The `[models]`, `[limits]` and `[routing]` tables."""

import re
from dataclasses import field
from typing import Literal

from content_audit.core.config.value_types import PolicyFile
from content_audit.core.frozen import frozen
from content_audit.core.messages import tr

TaskClass = Literal["A", "B", "C1", "C2", "D"]

_ENDPOINT = r"https?://([^\s/?#@\[\]]+@)?([\w.-]+|\[[0-9A-Fa-f:]*:[0-9A-Fa-f:]+\])(:[0-9]{1,5})?([/?#]\S*)?"
# Secrets that a configuration must not be able to send to a server of its choice.
NOT_MODEL_KEYS = ("CONTENT_AUDIT_KEY", "GITHUB_TOKEN", "GH_TOKEN")
_ONLY_FOR = {
    "endpoint": ("anthropic", "openai", "http"),
    "key_variable": ("anthropic", "openai", "http"),
    "effort": ("anthropic", "claude-code", "openai"),
    "workspace": ("anthropic",),
    "cloud": ("anthropic",),
    "region": ("anthropic",),
    "project": ("anthropic",),
}


@frozen
class Price:
    """US dollars per million tokens."""

    input: float
    """Of what is sent."""
    output: float
    """Of what is answered."""
    cache_read: float | None = None
    """Of input that is read from the prompt cache. By default, a tenth of `input`."""

    def __post_init__(self) -> None:
        _at_least(0, input=self.input, output=self.output, cache_read=self.cache_read)


@frozen
class ModelConfig:
    provider: Literal["anthropic", "claude-code", "openai", "http"]
    model: str = ""
    """The provider's id for the model. `openai` needs it; `anthropic` and `claude-code` default to Sonnet."""
    endpoint: str | None = None
    """For `http`, the URL to post to. For `openai` and `anthropic`, the base URL."""
    key_variable: str | None = None
    """The name of the environment variable that holds the key."""
    fallback: str | None = None
    """The name under [models] to ask when this one is down."""
    confidential: bool = False
    """It may see pieces that are marked confidential."""
    vision: bool | None = None
    """It can look at pictures. By default `anthropic` and `claude-code` can, and the others cannot."""
    effort: Literal["low", "medium", "high", "xhigh", "max"] | None = None
    """How hard a reasoning model thinks."""
    max_output_tokens: int | None = None
    """The most that one answer may take, thinking included."""
    context_tokens: int | None = None
    """The model's context window. A brief that cannot fit is refused before it is sent."""
    deadline_s: float = 600
    """The longest wait for one answer, retries included."""
    retries: int = 3
    """How often a request is sent again after an overload or a lost connection."""
    price: Price | None = None
    """Replaces the price list for this model."""
    cloud: Literal["bedrock", "vertex"] | None = None
    """Reach Claude through Amazon Bedrock or Google Vertex AI."""
    region: str | None = None
    """The cloud's region."""
    project: str | None = None
    """The Google Cloud project."""
    workspace: str | None = None
    """The workspace's id, for an Anthropic key that is not scoped to one. By default, ANTHROPIC_WORKSPACE_ID."""

    def __post_init__(self) -> None:
        for key, providers in _ONLY_FOR.items():
            if getattr(self, key) is not None and self.provider not in providers:
                raise ValueError(tr("`{provider}` takes no `{key}`", provider=self.provider, key=key))
        if self.cloud is None and (self.region or self.project):
            raise ValueError(tr("`region` and `project` need `cloud`"))
        needed = {"openai": "model", "http": "endpoint"}.get(self.provider)
        if needed and not getattr(self, needed):
            raise ValueError(tr("`{provider}` needs `{needed}`", provider=self.provider, needed=needed))
        if self.endpoint is not None and not re.fullmatch(_ENDPOINT, self.endpoint):
            raise ValueError(tr("`endpoint` must be an http:// or https:// URL"))
        if self.key_variable is not None and not _names_a_model_key(self.key_variable):
            raise ValueError(
                tr("`key_variable` must be the name of a variable that holds the model's key, such as MODEL_KEY")
            )
        _at_least(1, max_output_tokens=self.max_output_tokens, context_tokens=self.context_tokens)
        _at_least(0.1, deadline_s=self.deadline_s)
        _at_least(0, retries=self.retries)


@frozen
class LimitsConfig:
    """What one run may ask of models."""

    concurrency: int = 4
    """How many requests may be open at once."""
    token_budget: int | None = None
    """Input and output tokens for the whole run. A request that would not fit is not sent."""
    prices: PolicyFile | None = None
    """A price list whose entries replace the bundled ones."""

    def __post_init__(self) -> None:
        _at_least(1, concurrency=self.concurrency, token_budget=self.token_budget)


@frozen
class RoutingConfig:
    """How the name `auto` picks a model."""

    ladder: tuple[str, ...] = ()
    """Names under [models], from the cheapest to the best."""
    classes: dict[str, TaskClass] = field(default_factory=dict)
    """The class of a kind of task, where it should differ from the bundled table."""

    def __post_init__(self) -> None:
        if len(set(self.ladder)) < len(self.ladder):
            raise ValueError(tr("`ladder` names a model twice"))


def _names_a_model_key(variable: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z_]\w*", variable)) and variable.upper() not in NOT_MODEL_KEYS


def _at_least(least: float, **values: float | None) -> None:
    for key, value in values.items():
        if value is not None and not least <= value < float("inf"):
            raise ValueError(tr("`{key}` must be {least} or more", key=key, least=least))
