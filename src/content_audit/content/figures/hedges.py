"""The words that loosen a figure: `hasta 40 %` is not `40 %`."""

from typing import Literal, NamedTuple

from content_audit.content.figures.tokens import Phrases, Tokens, word_set
from content_audit.content.figures.units import Unit

HedgeKind = Literal["about", "nearly", "over", "at_least", "under", "up_to", "vague", "range_low", "range_high"]


class Hedge(NamedTuple):
    kind: HedgeKind
    words: str
    sure: bool = True
    """False where the words may mean something else: `over 3 years`, `subió hasta 40`."""


_VERB_ENDINGS = ("a", "an", "amos", "o", "aron", "ado", "ando", "ar", "aba")
_BEFORE = Phrases[HedgeKind](
    {
        "about": "about, around, roughly, approximately, approx, approx., some, circa, ~, ≈, an estimated, close to, "
        "in the region of, on the order of, more or less, near, unos, unas, cerca de, cerca del, alrededor de, "
        "alrededor del, aproximadamente, aprox, aprox., en torno a, en torno al, sobre, mas o menos, del orden de, "
        "ronda, rondan, rondo, rondaba, rondando, cercano a, cercana a, cercano al, cercana al, proximo al",
        "nearly": "nearly, almost, practically, virtually, just under, just short of, just shy of, approaching, casi, "
        "practicamente, poco menos de, poco menos del, roza, rozan, rozo, rozando",
        "over": "more than, over, above, upwards of, in excess of, greater than, higher than, longer than, exceeds, "
        "exceed, exceeded, exceeding, surpassed, surpasses, topped, passed, crossed, north of, >, mas de, mas del, "
        "por encima de, por encima del, superior a, superior al, superiores a, superiores al, mayores de, supera ya, "
        "superan ya, pasa de, pasan de, pasado de, "
        + ", ".join(verb + ending for verb in ("super", "rebas", "sobrepas") for ending in _VERB_ENDINGS),
        "at_least": "at least, no fewer than, no less than, not less than, minimum of, ≥, starting at, starts at, "
        "start at, begin at, begins at, starting from, starts from, as little as, as low as, as few as, from, "
        "al menos, por lo menos, como minimo, minimo de, minimo del, no menos de, no menos del, a partir de, desde",
        "under": "less than, fewer than, under, below, lower than, <, menos de, menos del, por debajo de, "
        "por debajo del, inferior a, inferior al, inferiores a, inferiores al, menores de, no llega a, no llega al",
        "up_to": "up to, at most, as much as, as many as, as high as, as long as, as fast as, no more than, "
        "not more than, not exceed, maximum of, max, ≤, can reach, could reach, may reach, hasta, como maximo, "
        "como mucho, maximo de, maximo del, maxima de, no mas de, no mas del, no supera, no superan, no superar, "
        "puede llegar a, puede llegar al, pueden llegar a, puede alcanzar, pueden alcanzar",
    }
)
_AFTER = Phrases[HedgeKind](
    {
        "about": "or so, approximately, roughly, give or take, aproximadamente, aprox, mas o menos",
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
_UNSURE = ("sobre", "near", "passed", "crossed", "from", "as long as", "pasa de", "pasan de", "pasado de")
_SPELLS = word_set("seasons quarters nights weekends sessions rounds runs games matches generations terms cycles")
_MOVEMENT_REACH = 8
_TOPIC = word_set("talk talks talked talking think thinking wrote write read learn care took take takes spread")


def hedge_of(tokens: Tokens, first: int, stop: int, unit: Unit | None) -> Hedge | None:
    """The hedge of the figure that takes up those tokens."""
    before = _hedge_before(tokens, first, unit)
    if before and before.sure:
        return before
    if tokens.word(stop) == "+" and tokens.glued(stop) and not tokens.is_digits(stop + 1):
        return Hedge("at_least", "+")
    # A noun may come in between: "40 clinics or more", "8 GB of RAM or more".
    noun_length = 2 if tokens.word(stop) in ("of", "de") else int(unit is None and tokens.is_word(stop))
    for index in (stop, stop + noun_length):
        aside = tokens.word(index) == "," and not tokens.is_word(index + 2)  # "40 clinics, roughly."
        after = _AFTER.at(tokens, index + aside)
        if after and not tokens.is_digits(after[1]) and tokens.word(after[1]) not in ("de", "than", "of"):
            return Hedge(after[0], tokens.written(index + aside, after[1]))
    return before


def _hedge_before(tokens: Tokens, first: int, unit: Unit | None) -> Hedge | None:
    stop = first
    while not (found := _BEFORE.before(tokens, stop)):
        if tokens.word(stop - 1) not in _FILLERS or first - stop == 2:
            return None
        stop -= 1
    kind, start = found
    phrase, dimension = " ".join(tokens.words[start:stop]), unit.dimension if unit else ""
    if phrase in ("from", "desde") and dimension != "money":
        return None
    if phrase in ("hasta", "up to"):
        # "Subió en marzo hasta el 40 %" gives a level, and "cubre hasta el 40 %" a limit.
        reach = _MOVEMENT_REACH if tokens.word(stop) in ("el", "los", "las") else 1
        moved = _MOVEMENT.intersection(tokens.words[max(0, start - reach) : start])
        unsure = bool(moved or (reach > 1 and tokens.word(start - 1) == ",")) and tokens.word(stop) not in ("un", "en")
    else:
        unsure = (
            phrase in _UNSURE
            or (phrase == "over" and (dimension == "time" or stop < first or tokens.word(first + 1) in _SPELLS))
            or (phrase in ("about", "over") and tokens.word(start - 1) in _TOPIC and not dimension)
        )
    in_a_name = tokens.is_capitalised(start) and tokens.is_word(start - 1) and tokens.is_capitalised(start - 1)
    return Hedge(kind, tokens.written(start, stop), not unsure and not in_a_name)
