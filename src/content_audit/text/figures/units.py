"""Units, currencies, and the period in `39 € al mes`."""

from decimal import Decimal
from typing import NamedTuple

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

_DAY, _MONTH, _YEAR = 86_400, 2_629_746, 31_556_952
_MEASURES: dict[str, dict[int | str, str]] = {
    "percent": {
        1: "%, percent, per cent, pct, por ciento, por cien, porciento",
        "0.1": "‰, per mille",
    },
    "points": {
        1: "percentage point, percentage points, punto porcentual, puntos porcentuales, pp, p.p.",
        "0.1": "decima, decimas",
        "0.01": "basis points, puntos basicos",
    },
    "times": {1: "x, ×, times, fold, veces"},
    "time": {
        "1e-9": "ns, nanosecond, nanoseconds, nanosegundo, nanosegundos",
        "1e-6": "µs, microsecond, microseconds, microsegundo, microsegundos",
        "0.001": "ms, millisecond, milliseconds, milisegundo, milisegundos",
        1: "s, sec, secs, seg, second, seconds, segundo, segundos",
        60: "min, mins, minute, minutes, minuto, minutos",
        3600: "h, hr, hrs, hour, hours, hora, horas",
        _DAY: "day, days, dia, dias, business days, working days, calendar days",
        7 * _DAY: "week, weeks, semana, semanas",
        _MONTH: "month, months, mes, meses",
        3 * _MONTH: "trimestre, trimestres",
        _YEAR: "yr, yrs, year, years, ano, anos",
        10 * _YEAR: "decade, decades, decada, decadas",
        100 * _YEAR: "century, centuries, siglo, siglos",
    },
    "data": {
        "0.125": "bit, bits",
        1: "byte, bytes",
        10**3: "kb, kilobyte, kilobytes",
        10**6: "mb, megabyte, megabytes, megas",
        10**9: "gb, gigabyte, gigabytes, gigas",
        10**12: "tb, terabyte, terabytes, teras",
        10**15: "pb, petabyte, petabytes",
        2**10: "kib",
        2**20: "mib",
        2**30: "gib",
        2**40: "tib",
    },
    "bandwidth": {10**3: "kbps", 10**6: "mbps", 10**9: "gbps"},
    "length": {
        "1e-9": "nm, nanometres, nanometers, nanometros",
        "0.001": "mm, millimetre, millimetres, millimeter, millimeters, milimetro, milimetros",
        "0.01": "cm, centimetre, centimetres, centimeter, centimeters, centimetro, centimetros",
        1: "m, metre, metres, meter, meters, metro, metros",
        1000: "km, kms, kilometre, kilometres, kilometer, kilometers, kilometro, kilometros",
        "0.0254": "inch, inches, pulgada, pulgadas",
        "0.3048": "ft, foot, feet, pies",
        "0.9144": "yard, yards, yardas",
        "1609.344": "mi, mile, miles, milla, millas",
    },
    "area": {
        1: "m2, m², square metres, square meters, square metre, square meter, metro cuadrado, metros cuadrados",
        10**4: "hectare, hectares, hectarea, hectareas",
        10**6: "km2, km², square kilometres, square kilometers, kilometros cuadrados",
        "0.092903": "sq ft, square feet, square foot, square-foot, pies cuadrados",
        "4046.86": "acre, acres",
        2_589_988: "square miles, millas cuadradas",
    },
    "speed": {1: "km/h, kph, kilometres per hour, kilometers per hour, kilometros por hora", "1.609344": "mph"},
    "mass": {
        "0.001": "mg, milligram, milligrams, miligramo, miligramos",
        1: "g, gr, gram, grams, gramo, gramos",
        1000: "kg, kilo, kilos, kilogram, kilograms, kilogramo, kilogramos",
        10**6: "t, ton, tons, tonne, tonnes, tonelada, toneladas",
        "453.592": "lb, lbs",
        "28.3495": "oz, ounce, ounces, onza, onzas",
    },
    "volume": {
        "0.001": "ml, millilitres, milliliters, mililitros",
        1: "l, litre, litres, liter, liters, litro, litros",
        1000: "m3, m³, cubic metres, cubic meters, metros cubicos",
        10**9: "hm3, hm³, hectometros, hectometros cubicos",
        "3.78541": "gallon, gallons, galones",
    },
    "power": {
        1: "w, watt, watts, vatio, vatios",
        10**3: "kw, kilowatt, kilowatts, kilovatio, kilovatios",
        10**6: "mw, megawatt, megawatts, megavatio, megavatios",
        10**9: "gw, gigawatt, gigawatts, gigavatio, gigavatios",
    },
    "energy": {
        1: "wh",
        10**3: "kwh, kilowatt-hours, kilowatt hours, kilovatios hora",
        10**6: "mwh, megawatt-hours, megawatt hours, megavatios hora",
        10**9: "gwh",
        10**12: "twh",
    },
    "frequency": {1: "hz", 10**3: "khz", 10**6: "mhz", 10**9: "ghz"},
    "voltage": {1: "v, volt, volts, voltios"},
    "charge": {1: "mah"},
    "degrees": {1: "°, °c, degree, degrees, degrees celsius, grado, grados, grados centigrados, grados celsius"},
    "fahrenheit": {1: "°f, degrees fahrenheit, grados fahrenheit"},
}

_DOLLARS, _PESOS = "USD CAD AUD NZD HKD SGD", "MXN ARS CLP COP UYU DOP"
_CURRENCIES = {
    f"{_DOLLARS} {_PESOS}": "$",
    _DOLLARS: "dollar, dollars, dolar, dolares, bucks",
    _PESOS: "peso, pesos",
    "USD": "usd, usd$, us$, u.s.$, u$s, u$d, us dollar, us dollars, u.s. dollars, dolares estadounidenses",
    "CAD": "cad, c$, ca$, canadian dollars, dolares canadienses",
    "AUD": "aud, aud$, au$, australian dollars, dolares australianos",
    "HKD": "hkd, hk$",
    "NZD": "nzd, nz$",
    "SGD": "sgd",
    "MXN": "mxn, mxn$, mx$, pesos mexicanos, mexican pesos",
    "ARS": "ars, ar$, pesos argentinos, argentine pesos",
    "CLP": "clp, pesos chilenos, chilean pesos",
    "COP": "col$, pesos colombianos, colombian pesos",
    "EUR": "€, eur, euro, euros",
    "GBP": "£, gbp, pounds sterling, libras esterlinas",
    "JPY CNY": "¥",
    "JPY": "jpy, yen, yenes",
    "CNY": "元, cny, rmb, yuan, yuanes, renminbi",
    "CHF": "chf, franc, francs, swiss francs, francos, francos suizos",
    "BRL": "brl, r$, reais, reales brasilenos",
    "PEN": "soles",
    "INR": "₹, inr, rupee, rupees, rupias",
    "KRW": "₩, krw",
    "RUB": "₽, rubles, roubles, rublos",
    "BTC": "₿, btc, bitcoin, bitcoins",
    "ETH": "eth",
    "USDT": "usdt, usdc",
}
_ANY_CURRENCY = word_set(" ".join(_CURRENCIES))
_UNITS = Phrases(
    {Unit(name, Decimal(size)): words for name, sizes in _MEASURES.items() for size, words in sizes.items()}
    | {Unit("money", Decimal(1), word_set(codes)): words for codes, words in _CURRENCIES.items()}
    | {
        Unit("money", Decimal(1), word_set("GBP"), Unit("mass", Decimal("453.592"))): "pound, pounds, libra, libras",
        Unit("money", Decimal("0.01"), _ANY_CURRENCY): "¢, cent, cents, centimo, centimos, centavo, centavos",
        Unit("money", Decimal("0.01"), word_set("GBP")): "penny, pence, peniques",
    }
)
_CAPITAL_LETTER_UNITS = word_set("W V L X")

_PERIOD_NAMES = {
    "second": "s, sec, second, segundo",
    "minute": "min, minute, minuto",
    "hour": "h, hr, hour, hora",
    "day": "day, dia",
    "week": "wk, week, semana",
    "month": "mo, month, mes",
    "quarter": "quarter, trimestre",
    "year": "yr, year, ano",
}
_PERIOD_ADJECTIVES = {
    "hour": "hourly",
    "day": "daily, a diario, diario, diaria, diarios, diarias",
    "week": "weekly, semanal, semanales, semanalmente",
    "month": "monthly, mensual, mensuales, mensualmente",
    "quarter": "quarterly, trimestral, trimestrales",
    "year": "yearly, annual, annually, per annum, anual, anuales, anualmente",
}
_EVERY = word_set("/ per a an each every al por cada")
_PERIOD_NOUNS = Phrases(_PERIOD_NAMES)
_PERIOD_WORDS = Phrases(_PERIOD_ADJECTIVES)
PERIOD_REACH = 6
_PERIOD_ENDS = word_set(", ; : ( . and or but y e o pero billed paid con with facturado facturados")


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
