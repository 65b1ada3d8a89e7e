"""A scripted model on loopback. It speaks the plain `http` contract, Anthropic's API and OpenAI's, chosen by path."""

import base64
import json
import struct
import threading
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler

from support.loopback import LoopbackServer


@dataclass(frozen=True)
class Answer:
    """An answer with more to it than its text."""

    text: dict | str = ""
    stop: str | None = "end_turn"
    """Anthropic's stop reason or OpenAI's finish reason. None closes a stream early."""
    usage: dict | None = None
    thinking: str | None = None
    tool: str | None = None
    """Calls this tool, with `text` as its input."""
    error: str | None = None
    """The type of an error event in mid-stream, or of a batch's result."""
    extra: dict = field(default_factory=dict)
    """More fields for the message."""

    @property
    def string(self):
        return self.text if isinstance(self.text, str) else json.dumps(self.text, ensure_ascii=False)


@dataclass(frozen=True)
class Raw:
    """A response exactly as given. A status of 0 drops the connection."""

    status: int
    body: dict | str = ""
    headers: dict = field(default_factory=dict)


def failure(status, message="scripted failure", kind="api_error", retry_after="0"):
    body = {"type": "error", "error": {"type": kind, "message": message}}
    return Raw(status, body, {"retry-after": retry_after} if retry_after else {})


@dataclass(frozen=True)
class Received:
    number: int
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        """All the text that the model was shown."""
        return "\n".join(_texts([self.body.get(key) for key in ("prompt", "system", "messages")]))


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        yield from _texts([value.get("text"), value.get("content")])


class ModelServer(LoopbackServer):
    """Gives its steps in order, and then the last one again and again.

    A step is a dict or a text (the answer), an HTTP status, an `Answer`, a `Raw`, or a function from the
    `Received` request to one of those.
    """

    def __init__(self, *steps, port=0):
        self.steps = list(steps)
        self.requests = []
        self.batches = []
        """The results of each Message Batch that was created."""
        self.on_poll = lambda: "ended"
        """Gives a batch's `processing_status`, or a `Raw`."""
        self._lock = threading.Lock()
        super().__init__(_Handler, port)

    def config(self, name="scripted", provider="http", **settings):
        """The [models.NAME] table that points here."""
        defaults = {"openai": {"model": "small", "endpoint": f"{self.url}/v1"}}.get(provider, {"endpoint": self.url})
        values = {"provider": provider} | defaults | settings
        return f"[models.{name}]\n" + "".join(f"{key} = {_toml(value)}\n" for key, value in values.items())

    def next(self, path, headers, body):
        with self._lock:
            request = Received(len(self.requests) + 1, path, headers, body)
            self.requests.append(request)
            step = self.steps[min(request.number, len(self.steps)) - 1]
        step = step(request) if callable(step) else step
        if isinstance(step, int):
            return failure(step)
        return step if isinstance(step, Answer | Raw) else Answer(step)


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(value)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        script, path = self.server.owner, self.path.partition("?")[0]
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        if path.endswith("/messages/batches"):
            script.batches.append(
                [_batch_result(item, script.next(path, headers, item["params"])) for item in body["requests"]]
            )
            return self._send(Raw(200, _batch(script, len(script.batches) - 1, "in_progress")))
        if path.endswith("/count_tokens"):
            return self._send(Raw(200, {"input_tokens": 1000}))
        step = script.next(self.path, headers, body)
        return self._send(step if isinstance(step, Raw) else _in_dialect(path, body, step))

    def do_GET(self):
        script = self.server.owner
        number, _, results = self.path.partition("/messages/batches/batch_")[2].partition("/")
        if not number.isdigit() or int(number) >= len(script.batches):
            return self._send(failure(404, kind="not_found_error"))
        if results:  # In reverse, since the real ones come in no order.
            return self._send(Raw(200, "".join(json.dumps(line) + "\n" for line in script.batches[int(number)][::-1])))
        status = script.on_poll()
        return self._send(status if isinstance(status, Raw) else Raw(200, _batch(script, int(number), status)))

    def _send(self, raw):
        if not raw.status:
            return
        data = raw.body if isinstance(raw.body, str) else json.dumps(raw.body)
        data = data.encode("utf-8", "surrogateescape")
        with suppress(ConnectionError):
            self.send_response(raw.status)
            for name, value in (
                {"Content-Type": "application/json", "Content-Length": len(data)} | raw.headers
            ).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


def _in_dialect(path, body, answer):
    if path.endswith("/chat/completions"):
        stop = "stop" if answer.stop == "end_turn" else answer.stop
        choice = {"message": {"role": "assistant", "content": answer.string} | answer.extra, "finish_reason": stop}
        usage = answer.usage or {"prompt_tokens": len(json.dumps(body)) // 3, "completion_tokens": 100}
        return Raw(200, {"choices": [choice], "usage": usage})
    if path.endswith("/invoke-with-response-stream"):
        frames = b"".join(_bedrock_frame(event) for event in _events(body, answer))
        return Raw(
            200, frames.decode("utf-8", "surrogateescape"), {"Content-Type": "application/vnd.amazon.eventstream"}
        )
    if path.endswith(("/v1/messages", ":streamRawPredict")):
        if not body.get("stream"):
            return Raw(200, _message(body, answer))
        stream = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in _events(body, answer))
        return Raw(200, stream, {"Content-Type": "text/event-stream"})
    return Raw(200, {"output": answer.string} | ({"usage": answer.usage} if answer.usage else {}))


def _message(body, answer):
    blocks = [{"type": "thinking", "thinking": answer.thinking, "signature": "s"}] if answer.thinking else []
    if answer.tool:
        call = f"toolu_{len(body['messages'])}"
        blocks.append({"type": "tool_use", "id": call, "name": answer.tool, "input": answer.text})
    elif answer.text != "":
        blocks.append({"type": "text", "text": answer.string})
    return {
        "id": f"msg_{len(body['messages'])}",
        "type": "message",
        "role": "assistant",
        "model": body.get("model", "claude"),
        "content": blocks,
        "stop_reason": "tool_use" if answer.tool else answer.stop,
        "stop_sequence": None,
        "usage": answer.usage or {"input_tokens": 1000, "output_tokens": 100},
    } | answer.extra


def _events(body, answer):
    message = _message(body, answer)
    opening = {"content": [], "stop_reason": None, "usage": message["usage"] | {"output_tokens": 1}}
    yield {"type": "message_start", "message": message | opening}
    for index, block in enumerate(message["content"]):
        if block["type"] == "tool_use":
            empty, delta = {"input": {}}, {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        else:
            kind = block["type"]
            empty, delta = {kind: ""}, {"type": f"{kind}_delta", kind: block[kind]}
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    if answer.error:
        yield failure(200, kind=answer.error).body
    elif answer.stop:
        delta = {"stop_reason": message["stop_reason"], "stop_sequence": None} | answer.extra
        yield {"type": "message_delta", "delta": delta, "usage": {"output_tokens": message["usage"]["output_tokens"]}}
        yield {"type": "message_stop"}


def _bedrock_frame(event):
    """One message of Amazon's binary event stream."""
    names = {":event-type": "chunk", ":content-type": "application/json", ":message-type": "event"}
    headers = b"".join(
        bytes([len(name)]) + name.encode() + b"\x07" + struct.pack(">H", len(value)) + value.encode()
        for name, value in names.items()
    )
    payload = json.dumps({"bytes": base64.b64encode(json.dumps(event).encode()).decode()}).encode()
    prelude = struct.pack(">II", len(headers) + len(payload) + 16, len(headers))
    frame = prelude + struct.pack(">I", zlib.crc32(prelude)) + headers + payload
    return frame + struct.pack(">I", zlib.crc32(frame))


def _batch(script, number, status):
    return {
        "id": f"batch_{number}",
        "type": "message_batch",
        "processing_status": status,
        "request_counts": {
            "processing": len(script.batches[number]),
            "succeeded": 0,
            "errored": 0,
            "canceled": 0,
            "expired": 0,
        },
        "created_at": "2026-01-01T00:00:00Z",
        "expires_at": "2026-01-02T00:00:00Z",
        "results_url": f"{script.url}/v1/messages/batches/batch_{number}/results" if status == "ended" else None,
    }


def _batch_result(item, step):
    if isinstance(step, Raw):
        result = {"type": "errored", "error": step.body}
    elif step.error:
        result = {"type": step.error}
    else:
        result = {"type": "succeeded", "message": _message(item["params"], step)}
    return {"custom_id": item["custom_id"], "result": result}
