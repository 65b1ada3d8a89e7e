"""Decides whether some words are a plain yes to an action. In doubt, they are not."""

import re

from content_audit.features.publish.actions import Action
from content_audit.text.folding import fold

_YES = re.compile(
    r"\b(?:ok|okay|okey|yes|yep|approved|i approve|go ahead|lgtm|vale|dale|adelante|aprobad[oa]|apruebo|de acuerdo)\b"
    r"|(?:^|, )\W*si ?(?:[,.!]|$)|👍"
)
_RESERVATION = re.compile(
    r"[?¿]|n't\b|\b(?:no|nope|not|dont|never|nevermind|wait|hold|stop|but|if|unless|before|after|once|first|later|"
    r"except|instead|tomorrow|let me|i'll|i will|cancel|abort|forget|(?:skip|scrap|drop|leave) (?:it|that|this)|"
    r"nunca|espera|pero|antes|despues|primero|luego|cuando|excepto|salvo|mañana|dejame|voy a|"
    r"(?:cancela|anula|descarta|olvida)(?:l[oa]|te)?|dejal[oa])\b|\bsi \w"
)
_DO_IT: dict[Action, str] = {
    "post": r"(?:send|post|publish|ship) it|(?:publica|envia|manda)l[oa]",
    "edit": r"(?:edit|change|fix) it|(?:edita|cambia|corrige)l[oa]",
    "delete": r"(?:delete|remove) it|take it down|(?:borra|elimina|quita)l[oa]",
}
_CHANGE = r"change|edit|fix|rewrite|shorten|add|make it|(?:cambia|edita|corrige|reescribe|acorta|añade)(?:l[oae])?"
_REMOVE = r"delete|remove|take it down|(?:borra|elimina|quita)(?:l[oae])?"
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
