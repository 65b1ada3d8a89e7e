"""The plain contract: post a prompt, read `output`."""

import json

from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.llm.model_names import Model
from content_audit.llm.providers.base import Reply, Request, Usage, count, key_of, spelled_out
from content_audit.llm.providers.web import complaint, post


class Http:
    def __init__(self, model: Model) -> None:
        self._url = model.config.endpoint or ""
        self._key = key_of(model)

    def send(self, request: Request, timeout_s: float) -> Reply:
        response = post(self._url, _body(request), self._key, timeout_s)
        if isinstance(response, Reply):
            return response
        output, usage = response.get("output"), response.get("usage")
        if isinstance(output, dict):
            output = json.dumps(output, ensure_ascii=False)
        if not isinstance(output, str):
            missing = tr('the response has no "output" text')
            return Reply("down", complaint(response) or missing)
        return Reply("answer", output, Usage(count(usage, "input_tokens"), count(usage, "output_tokens")))


def _body(request: Request) -> Json:
    brief, shown = request.brief, request.captioned()
    # The keyed schema differs from piece to piece, so it comes after what a server can cache.
    schema = spelled_out(brief.keyed_schema or brief.schema)
    parts = (request.instructions(None), *(caption for caption, _ in shown), brief.material, schema, request.feedback)
    body: Json = {
        "prompt": "\n\n".join(part for part in parts if part),
        "iteracion": request.iteration,
        "pieza_id": brief.piece_id,
        "modo": brief.mode,
        "perfil": brief.profile,
    }
    if shown:
        body["imagenes"] = [{"media_type": picture.media_type, "data": picture.base64} for _, picture in shown]
    return body
