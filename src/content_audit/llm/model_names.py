"""From a name in the configuration or on the command line to the models that it stands for."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from content_audit.core.cache import content_key
from content_audit.core.config.council import COUNCIL
from content_audit.core.config.models import ModelConfig
from content_audit.core.config.root import CONFIG_NAME, Config
from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr
from content_audit.llm.errors import ConfidentialError, ModelError
from content_audit.llm.prompt import Brief

AUTO = "auto"
HTTP = "http"

Identities = frozenset[str]
"""Each a `Model.identity`."""

_DEFAULT_IDS = {"anthropic": "claude-sonnet-5-6", "claude-code": "sonnet"}
_DEFAULT_BEDROCK_ID = "global.anthropic.claude-sonnet-5-6"
API_KEY_VARIABLE = "ANTHROPIC_API_KEY"
_KEY_VARIABLES = {"anthropic": API_KEY_VARIABLE, "http": "CONTENT_AUDIT_HTTP_TOKEN"}
_OPENAI_HOST = "api.openai.com"
# What clouds, routers and snapshots add to an id, as in global.anthropic.claude-haiku-4-5-20251001-v1:0.
_DECORATION = r"^.*(?:/|anthropic\.)|[-@]\d{8}|-v\d+:\d+$|(?<=\d)-v1$|:(?:latest|free)$"


class Model(NamedTuple):
    name: str
    config: ModelConfig

    @property
    def id(self) -> str:
        default = _DEFAULT_BEDROCK_ID if self.config.cloud == "bedrock" else _DEFAULT_IDS.get(self.config.provider, "")
        return self.config.model or default

    @property
    def is_claude(self) -> bool:
        return self.config.provider in _DEFAULT_IDS

    @property
    def is_openai_itself(self) -> bool:
        host = urlsplit(self.config.endpoint).hostname if self.config.endpoint else _OPENAI_HOST
        return self.config.provider == "openai" and host == _OPENAI_HOST

    @property
    def takes_batches(self) -> bool:
        return self.config.provider == "anthropic" and self.config.cloud is None

    @property
    def key_variable(self) -> str | None:
        """OpenAI's key goes to OpenAI alone, not to whichever server speaks its API."""
        if self.config.key_variable or self.config.cloud:
            return self.config.key_variable
        return "OPENAI_API_KEY" if self.is_openai_itself else _KEY_VARIABLES.get(self.config.provider)

    @property
    def sees_pictures(self) -> bool:
        return self.is_claude if self.config.vision is None else self.config.vision

    def may_see(self, confidential: bool) -> bool:
        return self.config.confidential or not confidential

    @property
    def identity(self) -> str:
        """The same for one model under any name, and through a cloud, a router or Claude Code."""
        name = _DEFAULT_IDS["anthropic"] if self.id == _DEFAULT_IDS["claude-code"] else self.id.lower()
        plain = re.sub(_DECORATION, "", name)
        return re.sub(r"\W", "-", plain) or self.config.endpoint or ""

    def suits(self, brief: Brief) -> bool:
        return self.refusal(brief.confidential, bool(brief.pictures)) is None

    def refusal(self, confidential: bool, pictures: bool) -> ModelError | None:
        """Why it cannot be asked about such a piece."""
        name = self.name
        if not self.may_see(confidential):
            return ConfidentialError(
                tr("the piece is confidential, and model `{name}` is not allowed to see it", name=name),
                fix=tr("Use a model that has `confidential = true` under [models]."),
            )
        if pictures and not self.sees_pictures:
            return ModelError(
                tr("model `{name}` cannot look at pictures", name=name), fix=tr("If it can, give it `vision = true`.")
            )
        return None

    def key_for(self, brief: Brief) -> str:
        """Leaves out what cannot change an answer: the name, keys, prices, patience, and the road to Claude."""
        server = "" if self.is_claude else self.config.endpoint or ""
        return content_key(brief.key, self.config.provider, self.id, server, self.config.effort or "")


def require_model(name: str, config: Config, endpoint: str | None = None) -> None:
    """Raises unless the name, and every model that it may lead to, is defined."""
    for model in candidates(name, config, endpoint):
        with_fallbacks(model, config)


def named(name: str, config: Config, endpoint: str | None = None) -> Model:
    return _at_endpoint(endpoint) if name == HTTP and endpoint is not None else _configured(name, config)


def candidates(name: str, config: Config, endpoint: str | None = None) -> list[Model]:
    """The one model of that name; for `auto`, the ladder from the bottom up; for `council`, its members."""
    if name == COUNCIL and config.council.members:
        return [model for seat in config.council.seats for model in candidates(seat.model, config)]
    if name != AUTO:
        return [named(name, config, endpoint)]
    if not config.routing.ladder:
        raise AuditError(
            tr("`auto` has no ladder to pick a model from"),
            fix=tr('List names from [models], cheapest first: [routing] ladder = ["small", "large"].'),
            path=CONFIG_NAME,
        )
    return [_configured(rung, config) for rung in config.routing.ladder]


def with_fallbacks(model: Model, config: Config) -> list[Model]:
    """The model, then those that stand in for it, in order. Two models may stand in for each other."""
    chain = [model]
    while (name := chain[-1].config.fallback) and all(name != earlier.name for earlier in chain):
        chain.append(_configured(name, config))
    return chain


def _at_endpoint(endpoint: str) -> Model:
    try:
        return Model(HTTP, ModelConfig(provider="http", endpoint=endpoint))
    except ValueError as error:
        raise AuditError(str(error), fix=tr("Correct --endpoint.")) from None


def _configured(name: str, config: Config) -> Model:
    if name in config.models:
        return Model(name, config.models[name])
    fix = did_you_mean(name, list(config.models)) or tr(
        "Add a [models.{name}] table with its `provider` to {config_file}.", name=name, config_file=CONFIG_NAME
    )
    if name == HTTP:
        fix = tr("Pass the generator's URL with --endpoint.")
    if name == COUNCIL:
        fix = tr("List `members` under [council] in {config_file}.", config_file=CONFIG_NAME)
    raise AuditError(tr("no model is named `{name}`", name=name), fix=fix)
