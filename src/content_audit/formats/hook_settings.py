"""The little of content-audit.toml that the hooks need, read without the rest of the package."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from content_audit.core.errors import AuditError
from content_audit.core.messages import Language, did_you_mean, known_language, tr
from content_audit.core.publish_actions import ACTIONS

Patterns = dict[str, list[str]]

_CONFIG_NAME = "content-audit.toml"
_GUARD_KEYS = (*ACTIONS, "tools")


def config_files(folder: str) -> list[Path]:
    """Those at or above the shell's folder and the project's, and those of sites just below the project's."""
    project = Path(os.environ.get("CLAUDE_PROJECT_DIR") or folder)
    near = [above / _CONFIG_NAME for start in (Path(folder), project) for above in (start, *start.parents)]
    found = [*near, *sorted(project.glob(f"*/{_CONFIG_NAME}"))]
    return list(dict.fromkeys(filter(os.path.isfile, found)))


def language_of(files: list[Path]) -> Language:
    try:
        return known_language(files and _parse(_text(files[0])).get("language"))
    except (OSError, ValueError, AuditError):
        return "en"


def guard_patterns(files: list[Path]) -> Patterns:
    """`[publish.guard]` of all the files together. Raises when one may have patterns that cannot be read."""
    patterns: Patterns = {}
    for file in files:
        try:
            text = _text(file)
            if "guard" in text:
                patterns = united(patterns, _checked(_parse(text).get("publish", {}).get("guard", {})))
        except (OSError, ValueError, AttributeError, re.error) as error:
            raise AuditError(str(error), path=str(file)) from error
    return patterns


def united(first: Patterns, second: Patterns) -> Patterns:
    return {key: list(dict.fromkeys(first.get(key, []) + second.get(key, []))) for key in first | second}


def _checked(table: dict[str, Any]) -> Patterns:
    for key, patterns in table.items():
        if key not in _GUARD_KEYS:
            unknown = tr("unknown key `publish.guard.{key}`.", key=key)
            raise ValueError(f"{unknown} {did_you_mean(key, _GUARD_KEYS)}".strip())
        if not isinstance(patterns, list) or not all(isinstance(pattern, str) for pattern in patterns):
            raise ValueError(tr("`publish.guard.{key}` must be a list of text", key=key))
        for pattern in patterns:
            re.compile(pattern, re.IGNORECASE)
    return table


def _text(file: Path) -> str:
    data = file.read_bytes()
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    # Rare, and slower to import.
    from content_audit.text.decoding import decode

    return decode(str(file), data).text


def _parse(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text)
