"""Decides whether some words are a plain yes to an action. In doubt, they are not."""

import re

from content_audit.features.publish.actions import Action
from content_audit.lang import word_lists
from content_audit.text.folding import fold

_YES = re.compile(rf"\b{word_lists.any_of('consent.yes')}\b|(?:^|, )\W*si ?(?:[,.!]|$)|👍")
_RESERVATION = re.compile(rf"[?¿]|n't\b|\b{word_lists.any_of('consent.reservations')}\b|\bsi \w")
_DO_IT: dict[Action, str] = {
    "post": word_lists.any_of("consent.post_it"),
    "edit": word_lists.any_of("consent.edit_it"),
    "delete": word_lists.any_of("consent.delete_it"),
}
_CHANGE = word_lists.any_of("consent.change")
_REMOVE = word_lists.any_of("consent.remove")
# "Ok, change the title" is a yes, but not to posting.
_SOMETHING_ELSE: dict[Action, str] = {
    "post": f"{_CHANGE}|{_REMOVE}",
    "edit": _DO_IT["delete"],
    "delete": f"{_DO_IT['post']}|{_CHANGE}",
}
# Folding drops the accent, which is all that tells this yes from "if".
_ACCENTED_YES = re.compile(r"\bs(?:í|i\u0301)(?= )", re.IGNORECASE)


def is_plain_yes(words: str, action: Action) -> bool:
    said = fold(_ACCENTED_YES.sub("si,", words)).strip()
    if _RESERVATION.search(said) or re.search(rf"\b(?:{_SOMETHING_ELSE[action]})\b", said):
        return False
    return bool(_YES.search(said) or re.search(rf"\b(?:{_DO_IT[action]})\b", said))
