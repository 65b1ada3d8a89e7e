"""Which way a figure moves: `rose 11%`, `un 11 % menos`, `from 8 to 10`."""

from typing import NamedTuple

from content_audit.gates.facts.reading.prose import Prose
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Figure

_MOVING = word_lists.numbers("facts.direction_moving")
_COMPARING = word_lists.numbers("facts.direction_comparing")
_GAPS = word_lists.words("facts.direction_gaps")
_ENDS_THE_SEARCH = word_lists.words("facts.prose_joins") | word_lists.words("hedges.negations") | {",", ";", ":", "("}
_DURING = word_lists.words("facts.direction_during")
_LEVELS = {language: word_lists.words("facts.direction_levels", language) for language in ("en", "es")}
_DEGREES = ("more", "less", "mas", "menos")
_REACH = 8


class Movement(NamedTuple):
    sign: int
    is_verb: bool = True
    """False for a comparative."""
    quality: str = ""
    """The word after a comparative, which may turn it round: `más barato`."""
    is_level: bool = False
    """The figure is where it started or ended, and not by how much it moved."""


def movement_of(prose: Prose, figure: Figure) -> Movement | None:
    if not isinstance(figure, Amount) or (
        figure.dimension == "percent" and prose.tokens.word(figure.stop) == "of" and not figure.role
    ):
        return None
    tokens, sentence = prose.tokens, prose.sentence(figure.first)
    if figure.dimension == "time" and tokens.word(figure.first - 1) in _DURING:
        return None
    # Spanish may have an article after the preposition: "hasta el 40 %".
    before = tokens.words[max(0, figure.first - 1 - (prose.language == "es")) : figure.first]
    is_level = bool(figure.role) or not _LEVELS.get(prose.language, frozenset()).isdisjoint(before)
    is_loose = (figure.hedge and figure.hedge.sure) or tokens.word(figure.stop) in _DEGREES  # "a un 33 % más"
    is_level = is_level and not (is_loose and not figure.role)
    for index in () if is_level else range(figure.stop, figure.stop + (1 if figure.unit else 3)):
        word = tokens.word(index)
        if f"{word} {tokens.word(index + 1)}" in _GAPS and tokens.word(index + 2) != "de":
            return Movement(1, False, "gap")  # `three fields too many` is a difference, and no rise or fall.
        # "Un 33 % más de lesiones" compares, where "más de 30" is a hedge.
        if word in _COMPARING and (tokens.word(index + 1) != "de" or (figure.unit and prose.key(index + 2))):
            return Movement(_COMPARING[word], False, prose.key(index + 1) if word in _DEGREES else "")
        if word in _MOVING and index == figure.stop and tokens.word(figure.first - 1) in ("a", "an"):  # "a 38% drop"
            return Movement(_MOVING[word])
        if not prose.key(index):
            break
    for index in range(figure.first - 1, max(sentence.start, figure.first - _REACH) - 1, -1):
        word = tokens.word(index)
        if word in _ENDS_THE_SEARCH or tokens.word(index - 1) in ("no", "not", "t"):
            break
        is_a_particle = word in ("up", "down") and (tokens.word(index + 1) == "to" or prose.key(index + 1))
        if word in _MOVING and not is_a_particle:
            return Movement(_MOVING[word], is_level=is_level)
        if tokens.is_digits(index) and not figure.role:
            break
    return None


def are_opposite(ours: Movement | None, theirs: Movement | None) -> bool:
    if not ours or not theirs or ours.sign == theirs.sign:
        return False
    return (ours.quality, ours.is_level) == (theirs.quality, theirs.is_level)
