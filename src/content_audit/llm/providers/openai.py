"""Any server with OpenAI's chat completions: llama.cpp, Ollama, OpenRouter, NIM."""

import math
import re
import time
from typing import Any
from urllib.parse import urlsplit

from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.llm.model_names import Model
from content_audit.llm.providers.base import OUTAGES, Ending, Reply, Request, Usage, count, failed, key_of, spelled_out
from content_audit.llm.providers.web import complaint, post

_OPENAI = "https://api.openai.com/v1"
_ENDINGS: dict[str, Ending] = {
    "length": "cut",
    "content_filter": "refused",
    "tool_calls": "refused",
    "function_call": "refused",
    "error": "busy",
}
_CONTEXT_STEP = 512
_STEP_SLACK = 4
_PADDING_WORDS = 64


class OpenAI:
    def __init__(self, model: Model) -> None:
        base = urlsplit(model.config.endpoint or _OPENAI)
        path = base.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._url = base._replace(path=f"{path}/chat/completions").geturl()
        self._model = model
        self._key = key_of(model)
        self._limit = "max_completion_tokens" if model.is_openai_itself else "max_tokens"

    def send(self, request: Request, timeout_s: float) -> Reply:
        ends = time.monotonic() + timeout_s
        reply = self._complete(request, timeout_s)
        if reply.ending == "answer" and not self._model.is_openai_itself and _may_be_cut(request, reply.usage.input):
            return self._unless_cut(request, reply, max(ends - time.monotonic(), 0.01))
        return reply

    def _unless_cut(self, request: Request, reply: Reply, timeout_s: float) -> Reply:
        """Ollama drops what does not fit and says nothing. Then a longer prompt counts no more tokens."""
        padded = request._replace(feedback=request.feedback + " and" * _PADDING_WORDS, max_tokens=1)
        second = self._complete(padded, timeout_s)
        read, cost = reply.usage.input, (reply.usage.cost_usd or 0) + (second.usage.cost_usd or 0)
        usage = Usage(read + second.usage.input, reply.usage.output + second.usage.output, cost_usd=cost or None)
        if second.ending in OUTAGES:
            return second._replace(usage=usage)
        if 0 < second.usage.input < read + _PADDING_WORDS // 2:
            said = tr("its server read only {read} tokens of it", read=read)
            return Reply("too_long", said, usage)
        return reply._replace(usage=usage)

    def _complete(self, request: Request, timeout_s: float) -> Reply:
        response = post(self._url, self._body(request), self._key, timeout_s)
        return response if isinstance(response, Reply) else _read(response)._replace(usage=_usage(response))

    def _body(self, request: Request) -> Json:
        # Behind a router, Claude refuses the keyed schema: it has lengths, and grows with the points.
        keyed = None if self._model.identity.startswith("claude") else request.brief.keyed_schema
        schema = keyed or request.brief.schema
        # A server enforces the schema without showing it. It differs by piece, so it follows what can be cached.
        text = "\n\n".join(part for part in (request.brief.material, spelled_out(schema), request.feedback) if part)
        shown: list[Json] = []
        for caption, picture in request.captioned():
            url = f"data:{picture.media_type};base64,{picture.base64}"
            shown += [{"type": "text", "text": caption}, {"type": "image_url", "image_url": {"url": url}}]
        messages = [
            {"role": "system", "content": request.instructions(None)},
            {"role": "user", "content": [*shown, {"type": "text", "text": text}] if shown else text},
        ]
        enforced = {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": schema}}
        optional = {
            "response_format": enforced if request.enforce_schema else None,
            "reasoning_effort": self._model.config.effort,
            self._limit: request.max_tokens,
        }
        return {"model": self._model.id, "messages": messages} | {k: v for k, v in optional.items() if v is not None}


def _read(response: Json) -> Reply:
    choices = response.get("choices")
    choice = _object(choices[0] if isinstance(choices, list) and choices else None)
    # OpenRouter reports a failure that came after the headers with status 200.
    for holder in (response, choice):
        if said := complaint(holder):
            return failed(count(holder["error"], "code") or 500, said)
    message, reason = _object(choice.get("message")), str(choice.get("finish_reason"))
    if not message:
        return Reply("down", tr("the response has no `choices`"))
    if message.get("refusal"):
        return Reply("refused", str(message["refusal"]))
    if reason in _ENDINGS:
        return Reply(_ENDINGS[reason], reason)
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(str(_object(part).get("text") or "") for part in content)
    return Reply("answer", content if isinstance(content, str) else "")


def _usage(response: Json) -> Usage:
    usage = _object(response.get("usage"))
    cost = usage.get("cost")
    cost_usd = cost if isinstance(cost, float) and 0 <= cost < math.inf else None
    return Usage(count(usage, "prompt_tokens"), count(usage, "completion_tokens"), cost_usd=cost_usd)


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _may_be_cut(request: Request, read: int) -> bool:
    """A prompt that was cut fills a context window, or half of one, to the brim; or it has fewer tokens than words."""
    if read < 2 * _CONTEXT_STEP - _STEP_SLACK:
        return False
    words = len(re.findall(r"\w+", f"{request.brief.instructions} {request.brief.material} {request.feedback}"))
    return (read + _STEP_SLACK) % _CONTEXT_STEP <= 2 * _STEP_SLACK or read < words
