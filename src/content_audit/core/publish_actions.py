"""What a command does to a platform, by the configured patterns. The hooks use it too: standard library only."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

Action = Literal["post", "edit", "delete"]

# Gravest first, since a pattern for posting often matches the command that deletes as well.
ACTIONS: tuple[Action, ...] = ("delete", "edit", "post")


def spellings(command: str) -> tuple[str, str]:
    """The command as written, and without the quotes and line breaks that change nothing for a shell."""
    return command, " ".join(re.sub(r"\\\r?\n|[\\'\"]", "", command).split())


def action_of(command: str, patterns: Mapping[str, Sequence[str]]) -> Action | None:
    texts = spellings(command)
    for action in ACTIONS:
        if any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns.get(action, ()) for text in texts):
            return action
    return None
