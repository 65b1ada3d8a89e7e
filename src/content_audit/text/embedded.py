"""Pictures and other files that an export embeds in a text, as base64 in a `data:` address."""

import re

# A short one may be a key that somebody wrote as an address.
_PAYLOAD = r";base64,([A-Za-z0-9+/]{200,}+)"


def embedded_size(text: str) -> int:
    return sum(len(found[1]) for found in re.finditer(_PAYLOAD, text))


def without_embedded(text: str) -> str:
    """As long as the text, so every offset holds."""
    return re.sub(_PAYLOAD, lambda found: "#" * len(found[0]), text) if ";" in text and ";base64," in text else text
