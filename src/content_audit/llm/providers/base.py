"""What a provider is given and what it gives back."""

import json
import os
import re
from typing import Any, Literal, NamedTuple, Protocol

from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.llm import pictures
from content_audit.llm.errors import OutageError
from content_audit.llm.model_names import Model
from content_audit.llm.prompt import ABOUT_FENCES, Brief, fence

Ending = Literal["answer", "busy", "down", "unauthorised", "cut", "too_long", "refused", "schema_refused"]
"""`busy` is worth another try. `cut` is an answer that ran out of room; `too_long`, a brief that does not fit."""

OUTAGES: tuple[Ending, ...] = ("busy", "down", "unauthorised")

_BYTES_PER_TOKEN = 3
_TOO_LONG = (
    r"prompt is too long|input is too long|exceed_context_size|context[ _](length|size|window)|maximum context"
    r"|too many (input )?tokens"
)
_ABOUT_SCHEMA = r"schema|grammar|response_format|output_config\.format|structured output|(min|max)(Length|Items)"
# These come with status 400, though nothing is wrong with the request: another model may still be asked.
_ABOUT_THE_ACCOUNT = r"credit balance|usage limit|spend(ing)? limit|billing|quota|anthropic-workspace-id"
_MOST_TOKENS = 10**12


class Usage(NamedTuple):
    input: int = 0
    """Without the tokens read from or written to the prompt cache."""
    output: int = 0
    cache_write: int = 0
    cache_read: int = 0
    cost_usd: float | None = None
    """As the provider reports it."""

    @property
    def all_input(self) -> int:
        return self.input + self.cache_write + self.cache_read


class Reply(NamedTuple):
    ending: Ending
    text: str
    """The answer, or what the server said in its place."""
    usage: Usage = Usage()
    retry_after_s: float | None = None
    status: int | None = None
    served_by: str | None = None
    """The model's id, when the provider resolves an alias."""


class Request(NamedTuple):
    """Always a single turn: recent models refuse a conversation whose earlier turns were edited."""

    brief: Brief
    iteration: int = 1
    feedback: str = ""
    max_tokens: int | None = None
    enforce_schema: bool = True
    bills_key: bool = False
    """Claude Code may use the key in the environment, since it has no login."""

    def instructions(self, schema: Json | None) -> str:
        """With the schema spelled out, for a model that is not shown it in some other way."""
        return "\n\n".join([self.brief.instructions, ABOUT_FENCES, *([] if schema is None else [spelled_out(schema)])])

    def captioned(self) -> list[tuple[str, pictures.EncodedPicture]]:
        numbered = enumerate(self.brief.pictures, 1)
        return [(fence(f"caption of picture {n}", shown.caption), pictures.encode(shown)) for n, shown in numbered]

    def estimated_input(self) -> int:
        text = self.instructions(self.brief.schema) + self.brief.material + self.feedback
        return estimated_tokens(text) + sum(shown.tokens + estimated_tokens(said) for said, shown in self.captioned())

    def estimated_tokens(self) -> int:
        return self.estimated_input() + self.brief.expected_tokens


class Provider(Protocol):
    def send(self, request: Request, timeout_s: float) -> Reply: ...


def spelled_out(schema: Json) -> str:
    spelled = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
    return f"Answer with one JSON object, and nothing else, that fits this JSON Schema:\n{spelled}"


def estimated_tokens(text: str) -> int:
    """Counting takes the provider's tokenizer, and so a request."""
    return len(text.encode("utf-8", "replace")) // _BYTES_PER_TOKEN


def key_of(model: Model) -> str | None:
    """A variable that the configuration names must be set; the default one may be empty."""
    variable = model.key_variable
    key = os.environ.get(variable, "").strip() if variable else ""
    if (model.config.key_variable and not key) or not (key.isascii() and key.isprintable()):
        raise OutageError(
            tr("model `{model}` has no usable key in {variable}", model=model.name, variable=variable),
            fix=tr("Set {variable} to the key, on one line.", variable=variable),
        )
    return key or None


def failed(status: int, said: str, retry_after: str | None = None) -> Reply:
    """What an HTTP error means. Servers agree on no code for a long prompt or a bad schema, so their words decide."""
    ending: Ending = "down"
    if status == 413 or (status in (400, 422, 500) and re.search(_TOO_LONG, said, re.IGNORECASE)):
        ending = "too_long"
    elif status in (400, 422) and re.search(_ABOUT_THE_ACCOUNT, said, re.IGNORECASE):
        ending = "down"
    elif status in (400, 422) and re.search(_ABOUT_SCHEMA, said, re.IGNORECASE):
        ending = "schema_refused"
    elif status in (400, 422):
        ending = "refused"
    elif status in (401, 403):
        ending = "unauthorised"
    elif status in (408, 409, 429) or status >= 500:
        ending = "busy"
    seconds = float(retry_after) if retry_after and re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after) else None
    return Reply(ending, f"HTTP {status} {said}".strip(), retry_after_s=seconds, status=status)


def timed_out() -> Reply:
    return Reply("busy", tr("no answer within `deadline_s`"))


def count(usage: Any, key: str) -> int:
    """A number of tokens from a server that may send anything."""
    value = usage.get(key) if isinstance(usage, dict) else None
    return value if type(value) is int and 0 <= value < _MOST_TOKENS else 0
