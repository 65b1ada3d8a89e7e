"""Figures that are said of the writer or the reader: what to try, what to imagine, what one did."""

from content_audit.gates.facts.reading.passages import Passage
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Figure, Tokens
from content_audit.text.figures.tokens import Phrases, word_set

_PERSONAL = word_lists.words("facts.advice_personal")
_SUPPOSING = Phrases(word_lists.table("facts.advice_supposing", str))
_ADVISING = Phrases(
    {
        True: "take, spend, give, set, try, pick, choose, write, start, block, wait, ask, list, check, compare, keep, "
        "watch, run, add, leave, allow, turn, aim, arrive, get there, bring, put, repeat, see you, "
        "tomate, toma, dedica, dedicale, dale, date, reserva, prueba, pruebalo, pruebala, elige, escoge, escribe, "
        "apunta, empieza, espera, pide, piensa, haz, hazlo, anota, compara, revisa, deja, dejalo, dejala, pon, ponlo, "
        "ponte, configura, intenta, procura, repite, nos vemos, nos leemos",
        False: "keep in mind, take note, date cuenta, toma nota, turn out, date of",
    }
)
_TO_THE_READER = Phrases({True: word_lists.words("facts.advice_to_the_reader")})
_ADDS_A_CLAUSE = word_lists.words("facts.advice_adds_a_clause") | word_set(": ; —")
_MODEST = 60
_SHORT_CLAUSE = 6


def is_personal(passage: Passage, figure: Figure) -> bool:
    return has_a_pronoun(passage, figure) or (isinstance(figure, Amount) and is_advised(passage, figure))


def has_a_pronoun(passage: Passage, figure: Figure) -> bool:
    """Whether `I`, `we` or `you` comes before the figure or in its clause."""
    stretch = range(passage.sentence(figure.first).start, passage.clause(figure).stop)
    return not _PERSONAL.isdisjoint(passage.words(stretch))


def is_supposed(passage: Passage, amount: Amount) -> bool:
    """A figure that the reader is asked to imagine."""
    lead = _lead(passage, amount)
    if supposed := _SUPPOSING.at(passage.tokens, lead.start):
        return supposed[0] == "sentence" or ("," not in passage.words(lead) and len(lead) <= _SHORT_CLAUSE)
    return False


def is_advised(passage: Passage, amount: Amount) -> bool:
    """A modest count or measure that the reader is told to try. With a name or a further clause, it is a claim."""
    lead = _lead(passage, amount)
    if amount.dimension in ("money", "percent", "times", "data") or amount.values[0] > _MODEST or amount.period:
        return False
    start = _advice_start(passage, lead)
    if start is None or passage.names_in(lead[1:]):
        return False
    return _ADDS_A_CLAUSE.isdisjoint(passage.words(range(start, lead.stop)))


def _advice_start(passage: Passage, lead: range) -> int | None:
    """An order opens its sentence, or follows a condition (`Si firmas, pide…`) or a label (`One tip: …`)."""
    tokens, words = passage.tokens, passage.words(lead)
    if ":" in words and _TO_THE_READER.within(tokens, lead.start, colon := lead.start + words.index(":")):
        return colon + 1
    start = lead.start + (words.index(",") + 1 if words[:1] in (["if"], ["si"]) and "," in words else 0)
    # After a comma comes another order, or what the first verb only introduced: "Put simply, 40 clinics closed".
    last = max((index + 1 for index in range(start, lead.stop) if tokens.word(index) == ","), default=start)
    return start if _is_an_order(tokens, start) and _is_an_order(tokens, last) else None


def _is_an_order(tokens: Tokens, index: int) -> bool:
    found = _ADVISING.at(tokens, index + (tokens.word(index) in ("and", "then", "just", "y", "luego")))
    return bool(found and found[0])


def _lead(passage: Passage, amount: Amount) -> range:
    """The words of its sentence that come before it."""
    start = passage.sentence(amount.first).start
    return range(start + (not passage.tokens.is_word(start)), amount.first)
