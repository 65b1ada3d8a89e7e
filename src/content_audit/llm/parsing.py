"""The JSON object in a model's text, which may come inside prose, a code fence or after its thinking."""

import json
import math
import re
from typing import Any, NoReturn

from content_audit.core.messages import tr
from content_audit.core.records import Json

# Some chat templates put the opening tag in the prompt, so that the model's text holds only the closing one.
_THINKING = re.compile(r"\s*<think>.*?</think>|(?!\s*[{`]).*?</think> *\n", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*["}]')
_MOST_CANDIDATES = 200


def find_object(text: str) -> Json:
    """The longest object in the text. Raises `ValueError`, with the reason in words for the model."""
    decoder = json.JSONDecoder(
        object_pairs_hook=_without_repeats, parse_constant=_refuse_number, parse_float=_finite, strict=False
    )
    position = thinking.end() if (thinking := _THINKING.match(text)) else 0
    longest = 0
    found: Json | str = tr("the answer holds no JSON object")
    for _ in range(_MOST_CANDIDATES):
        if not (start := _OBJECT_START.search(text, position)):
            break
        try:
            candidate, position = decoder.raw_decode(text, start.start())
            length = position - start.start()
        except json.JSONDecodeError as error:
            # A broken object counts up to the last brace, so that no object inside it is taken for the answer.
            position, length = error.pos, max(error.pos, text.rfind("}") + 1) - start.start()
            candidate = tr("the JSON is broken: {error}", error=error)
        except RecursionError:
            raise ValueError(tr("the JSON is nested too deeply")) from None
        if length > longest:
            found, longest = candidate, length
    if isinstance(found, str):
        raise ValueError(found)
    return _encodable(found)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """Two answers under one key would otherwise be settled in silence, by the last."""
    result: Json = {}
    for key, value in pairs:
        if key in result:
            raise ValueError(tr("the key {key!r} appears twice", key=key))
        result[key] = value
    return result


def _refuse_number(number: str) -> NoReturn:
    raise ValueError(tr("{number} is not a JSON number", number=number))


def _finite(number: str) -> float:
    return float(number) if math.isfinite(float(number)) else _refuse_number(number)


def _encodable(document: Json) -> Json:
    """Without halves of surrogate pairs, which JSON can spell and no UTF-8 file can hold."""
    cleaned: Json = json.loads(json.dumps(document, ensure_ascii=False).encode("utf-8", "replace"))
    return cleaned
