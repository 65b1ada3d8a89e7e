"""The words that loosen a figure: `hasta 40 %` is not `40 %`."""

from typing import Literal, NamedTuple, cast

from content_audit.lang import word_lists
from content_audit.text.figures.tokens import Phrases, Tokens, conjugated
from content_audit.text.figures.units import PERCENT, Unit

HedgeKind = Literal["about", "nearly", "over", "at_least", "under", "up_to", "vague", "range_low", "range_high"]


class Hedge(NamedTuple):
    kind: HedgeKind
    words: str
    sure: bool = True
    """False where the words may mean something else: `over 3 years`, `subió hasta 40`."""


def _kind(written: str) -> HedgeKind:
    return cast(HedgeKind, written)


def _conjugations(kind: HedgeKind) -> list[str]:
    verbs = word_lists.table("hedges.verbs_before", _kind, "es").get(kind, ())
    return [form for verb in verbs for form in conjugated(verb).split(",")]


_BEFORE = Phrases(
    {kind: [*phrases, *_conjugations(kind)] for kind, phrases in word_lists.table("hedges.before", _kind).items()}
)
_AFTER = Phrases(word_lists.table("hedges.after", _kind))
_FILLERS = word_lists.words("hedges.fillers")
_MOVEMENT = word_lists.words("hedges.movement")
_UNSURE = word_lists.words("hedges.unsure")
_PASSING = word_lists.words("hedges.passing")
_NEGATIONS = word_lists.words("hedges.negations")
_DENIED: dict[HedgeKind, HedgeKind] = {"over": "up_to", "under": "at_least"}
_SPELLS = word_lists.words("hedges.spells")
_MOVEMENT_REACH = 10
_SIZES = ("%", "percent", "cent", "points", "times")
_TOPIC = word_lists.words("hedges.topic")


def hedge_of(tokens: Tokens, first: int, stop: int, unit: Unit | None) -> Hedge | None:
    """The hedge of the figure that takes up those tokens."""
    before = _hedge_before(tokens, first, unit)
    if before and before.sure:
        return before
    if tokens.word(stop) == "+" and tokens.glued(stop) and not tokens.is_digits(stop + 1):
        return Hedge("at_least", "+")
    # A noun may come in between: "40 clinics or more", "8 GB of RAM or more".
    noun_length = 2 if tokens.word(stop) in ("of", "de") else int(unit in (None, PERCENT) and tokens.is_word(stop))
    for index in (stop, stop + noun_length):
        aside = tokens.word(index) == ","  # "40 clinics, roughly."
        after = _AFTER.at(tokens, index + aside)
        if (
            after
            and not (aside and tokens.is_word(after[1]))
            and not tokens.is_digits(after[1])
            and tokens.word(after[1]) not in ("de", "than", "of")
        ):
            return Hedge(after[0], tokens.written(index + aside, after[1]))
    return before


def hedges_after(tokens: Tokens, first: int, stop: int) -> list[HedgeKind]:
    """Those in a stretch that may loosen a figure before it, however far back."""
    return [kind for kind, _, _ in _AFTER.within(tokens, first, stop)]


def _hedge_before(tokens: Tokens, first: int, unit: Unit | None) -> Hedge | None:
    stop = first
    if tokens.word(first - 1) == "," and (aside := _AFTER.before(tokens, first - 1)):
        is_apart = tokens.word(aside[1] - 1) == "," and not any(map(tokens.is_digits, range(max(0, first - 8), first)))
        return Hedge(aside[0], tokens.written(aside[1], first - 1)) if is_apart else None  # "takes, at most, a fifth"
    while not (found := _BEFORE.before(tokens, stop)):
        if tokens.word(stop - 1) not in _FILLERS or first - stop == 2:
            return None
        stop -= 1
    kind, start = found
    if kind in _DENIED and tokens.word(start - 1) in _NEGATIONS:  # "no more than", "no pasa de"
        return Hedge(_DENIED[kind], tokens.written(start - 1, stop))
    phrase, dimension = " ".join(tokens.words[start:stop]), unit.dimension if unit else ""
    compares = phrase.endswith(" than") and tokens.word(start - 1) in _SIZES  # "38% higher than a year ago"
    if compares or (phrase in ("from", "desde") and dimension != "money"):
        return None
    if phrase in ("hasta", "up to"):
        unsure = _is_a_level(tokens, start, stop)
    else:
        unsure = (
            phrase in _UNSURE
            or tokens.word(start) in _PASSING
            or (phrase == "over" and (dimension == "time" or stop < first or tokens.word(first + 1) in _SPELLS))
            or (phrase in ("about", "over") and tokens.word(start - 1) in _TOPIC and not dimension)
        )
    in_a_name = tokens.is_capitalised(start) and tokens.is_word(start - 1) and tokens.is_capitalised(start - 1)
    return Hedge(kind, tokens.written(start, stop), not unsure and not in_a_name)


def _is_a_level(tokens: Tokens, start: int, stop: int) -> bool:
    """`Subió en marzo hasta el 40 %` gives the level reached, where `cubre hasta el 40 %` gives a limit."""
    after_a_pause, definite = tokens.word(start - 1) == ",", tokens.word(stop) in ("el", "los", "las")
    reach = _MOVEMENT_REACH if definite or (after_a_pause and tokens.language == "es") else 1
    moved = not _MOVEMENT.isdisjoint(tokens.words[max(0, start - reach) : start])
    return (moved or (definite and after_a_pause)) and tokens.word(stop) not in ("un", "en")
