"""The words that loosen a figure: `hasta 40 %` is not `40 %`."""

from typing import Literal, NamedTuple

from content_audit.text.figures.tokens import Phrases, Tokens, conjugated, word_set
from content_audit.text.figures.units import PERCENT, Unit

HedgeKind = Literal["about", "nearly", "over", "at_least", "under", "up_to", "vague", "range_low", "range_high"]


class Hedge(NamedTuple):
    kind: HedgeKind
    words: str
    sure: bool = True
    """False where the words may mean something else: `over 3 years`, `subió hasta 40`."""


_BEFORE = Phrases[HedgeKind](
    {
        "about": "about, around, roughly, approximately, approx, approx., some, circa, ~, ≈, an estimated, close to, "
        "in the region of, on the order of, more or less, near, unos, unas, cerca de, cerca del, alrededor de, "
        "alrededor del, aproximadamente, aprox, aprox., en torno a, en torno al, sobre, mas o menos, del orden de, "
        "cercano a, cercana a, cercano al, cercana al, proximo al, rondamos, "
        + conjugated("rondar, acercar a, acercar al"),
        "nearly": "nearly, almost, practically, virtually, just under, just short of, just shy of, approaching, casi, "
        "practicamente, poco menos de, poco menos del, rozamos, " + conjugated("rozar"),
        "over": "more than, over, above, upwards of, in excess of, greater than, higher than, longer than, exceeds, "
        "exceed, exceeded, exceeding, surpassed, surpasses, topped, passed, crossed, north of, >, mas de, mas del, "
        "por encima de, por encima del, superior a, superior al, superiores a, superiores al, mayores de, supera ya, "
        "superan ya, superamos, superar, superado, supere, superen, superes, pasa de, pasan de, pasado de, pasaba de, "
        "pasaban de, pase de, pasen de, pases de, " + conjugated("superar, rebasar, sobrepasar"),
        "at_least": "at least, minimum of, ≥, starting at, starts at, start at, begin at, begins at, starting from, "
        "starts from, as little as, as low as, as few as, from, al menos, por lo menos, como minimo, minimo de, "
        "minimo del, a partir de, desde",
        "under": "less than, fewer than, under, below, lower than, <, sub-, menos de, menos del, por debajo de, "
        "por debajo del, inferior a, inferior al, inferiores a, inferiores al, menores de, "
        "no llega a, no llega al, no llegan a, no llegan al, no llego a, no llego al",
        "up_to": "up to, at most, as much as, as many as, as high as, as long as, as fast as, maximum of, max, ≤, "
        "can reach, could reach, may reach, hasta, como maximo, como mucho, maximo de, maximo del, maxima de, "
        "a mas tardar, a lo sumo, puede llegar a, puede llegar al, pueden llegar a, puede alcanzar, pueden alcanzar",
    }
)
_AFTER = Phrases[HedgeKind](
    {
        "about": "or so, approximately, roughly, give or take, aproximadamente, aprox, mas o menos",
        "over": "y pico, -odd, and counting",
        "at_least": "or more, and more, and over, or higher, or above, or older, or longer, and up, at least, "
        "minimum, -plus, o mas, como minimo, por lo menos",
        "up_to": "or less, or fewer, at most, at best, maximum, max, tops, o menos, como maximo, como mucho, "
        "en el mejor de los casos, in the best case",
    }
)
_FILLERS = word_set("a an the un una el la los las en by")
_MOVEMENT = word_set(
    "went goes go going gone rose climbed moved add adds added adding from desde subio sube suben subieron bajo baja "
    "bajan bajaron cayo cae caen cayeron crecio crece crecen crecieron elevo descendio aumento aumentaron "
    "redujo reducido disparo subido crecido caido bajado"
)
_UNSURE = ("sobre", "near", "crossed", "from", "as long as")
_PASSING = word_set("passed pasa pasan pasado pasaba pasaban pase pasen pases")
_NEGATIONS = word_set("no not never t nunca ni sin")
_DENIED: dict[HedgeKind, HedgeKind] = {"over": "up_to", "under": "at_least"}
_SPELLS = word_set("seasons quarters nights weekends sessions rounds runs games matches generations terms cycles")
_MOVEMENT_REACH = 10
_TOPIC = word_set("talk talks talked talking think thinking wrote write read learn care took take takes spread")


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


def _hedge_before(tokens: Tokens, first: int, unit: Unit | None) -> Hedge | None:
    stop = first
    while not (found := _BEFORE.before(tokens, stop)):
        if tokens.word(stop - 1) not in _FILLERS or first - stop == 2:
            return None
        stop -= 1
    kind, start = found
    if kind in _DENIED and tokens.word(start - 1) in _NEGATIONS:  # "no more than", "no pasa de"
        return Hedge(_DENIED[kind], tokens.written(start - 1, stop))
    phrase, dimension = " ".join(tokens.words[start:stop]), unit.dimension if unit else ""
    if phrase in ("from", "desde") and dimension != "money":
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
