"""Units, currencies, and the period in `39 € al mes`."""

from decimal import Decimal
from typing import NamedTuple

from content_audit.lang import word_lists
from content_audit.text.figures.tokens import Phrases, Tokens, word_set


class Unit(NamedTuple):
    dimension: str
    factor: Decimal = Decimal(1)
    """Its size in the base unit of its dimension."""
    currencies: frozenset[str] = frozenset()
    """The currencies that it may stand for: `$` is any dollar or peso."""
    homonym: "Unit | None" = None
    """What the same word also means: a pound is money, or a weight."""

    def beside(self, other: "Unit") -> "Unit":
        return self.homonym if self.homonym and self.homonym.dimension == other.dimension else self

    def measures_like(self, other: "Unit") -> bool:
        return self.dimension == other.dimension and (not self.currencies or bool(self.currencies & other.currencies))


PERCENT = Unit("percent")
TIMES = Unit("times")
MINUTE = Unit("time", Decimal(60))
CLOCK = Unit("clock")


def _measure(written: str) -> Unit:
    dimension, size = written.split()
    return Unit(dimension, Decimal(size))


_CURRENCIES = word_lists.table("units.currencies", word_set)
_ANY_CURRENCY = frozenset[str]().union(*_CURRENCIES)
_UNITS = Phrases(
    {
        **word_lists.table("units.measures", _measure),
        **{Unit("money", Decimal(1), codes): names for codes, names in _CURRENCIES.items()},
        Unit("money", Decimal(1), word_set("GBP"), Unit("mass", Decimal("453.592"))): word_lists.words("units.pound"),
        Unit("money", Decimal("0.01"), _ANY_CURRENCY): word_lists.words("units.cent"),
        Unit("money", Decimal("0.01"), word_set("GBP")): word_lists.words("units.penny"),
    }
)
_CAPITAL_LETTER_UNITS = word_set("W V L X")

_EVERY = word_lists.words("units.every") | word_set("/")
_PERIOD_NOUNS = Phrases(word_lists.table("units.period_nouns", str))
_PERIOD_WORDS = Phrases(word_lists.table("units.period_adjectives", str))
PERIOD_REACH = 6
_PERIOD_ENDS = word_lists.words("units.period_ends") | word_set(", ; : ( .")


def unit_after(tokens: Tokens, first: int) -> tuple[Unit, int] | None:
    """The unit that starts at `first`, and the index after it."""
    found = _UNITS.at(tokens, first)
    if not found:
        return None
    written = tokens.written(first)
    if found[1] == first + 1 and len(written) == 1 and written.isupper() and written not in _CAPITAL_LETTER_UNITS:
        return None
    # In Spanish `miles` is thousands and `mi` is "my". An `x` between two numbers is a size.
    if (written in ("miles", "mi") and tokens.language == "es") or (found[0] == TIMES and tokens.is_digits(found[1])):
        return None
    return found


def currency_at(tokens: Tokens, first: int) -> tuple[Unit, int] | None:
    """A sign or a code that can come before its number."""
    found = _UNITS.at(tokens, first)
    if not found or not found[0].currencies:
        return None
    last = tokens.word(found[1] - 1)
    if tokens.written(found[1] - 1).islower() and tokens.glued(found[1]):  # `eth0`
        return None
    return found if not last.isalpha() or (len(last) <= 3 and last != "yen") or last == "usdt" else None


def period_after(tokens: Tokens, first: int) -> str | None:
    """`month` for `39 € al mes`, `$39/mo` and `1.500 recordatorios mensuales`."""
    for index in range(first, first + PERIOD_REACH):
        word = tokens.word(index)
        if word in _PERIOD_ENDS or tokens.is_digits(index):
            break
        named = index + 1 + (word == "a" and tokens.word(index + 1) == "la")
        if word in _EVERY and (noun := _PERIOD_NOUNS.at(tokens, named)):
            return None if tokens.word(noun[1]) in ("ago", "later", "earlier", "after", "before") else noun[0]
        if index < first + 3 and (adjective := _PERIOD_WORDS.at(tokens, index)):
            return adjective[0]
    return None
