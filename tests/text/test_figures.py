from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content_audit.text.figures import Amount, Date, Day, Tokens, find_figures, find_names


def figures(text, locale):
    return find_figures(Tokens(text, locale))


@pytest.mark.parametrize(
    ("locale", "text", "values"),
    [
        ("es", "1.250 y 58.4 y 58,4 y 1 234 567,89", ["1250", "58.4", "58.4", "1234567.89"]),
        ("es-mx", "1,500 casos y 2.125 puntos", ["1500", "2.125"]),
        ("en", "1,500 cases and 1.500 points", ["1500", "1.5"]),
        ("es", "dos mil quinientas muestras", ["2500"]),
        ("es", "veintiún billones", ["21e12"]),
        ("en", "twenty-one billion", ["21e9"]),
        ("es", "medio millón, 1,5 millones, 2.000 millones y un millón y medio", ["5e5", "15e5", "2e9", "15e5"]),
        ("es", "cuarenta y siete coma veintiocho por ciento", ["47.28"]),
        ("en", "between two hundred and three hundred", ["200", "300"]),
        ("en", "two and a half million, a quarter of a million", ["25e5", "25e4"]),
        ("en", "$2.5M, £1.4bn, 10k and 5m", ["25e5", "14e8", "1e4", "5"]),
        ("en", "$2-3 million", ["2e6", "3e6"]),
        ("es", "nueve euros con noventa", ["9.9"]),
        ("es", "tres de cada cuatro, la mitad y hora y media", ["75", "50", "1.5"]),
        ("en", "it fell to -4 degrees", ["-4"]),
        ("en", "１２ users and 4\u200b0 more", ["12", "40"]),
        ("en", "once upon a time: MP3, B2B, 4K, 3D, 1.2.3 and 10.0.0.1", []),
        ("es", "ten en cuenta el segundo", ["2"]),
    ],
)
def test_amounts(locale, text, values):
    assert [figure.values[0] for figure in figures(text, locale)] == list(map(Decimal, values))


def test_a_comma_and_three_digits_has_two_readings_in_spanish_with_no_region_unless_it_is_a_price():
    count, price = figures("1,500 casos y 1,500 euros", "es")
    assert (count.values, price.values) == ((Decimal("1.5"), Decimal(1500)), (Decimal(1500),))


@pytest.mark.parametrize(
    ("locale", "text", "dimension", "period", "hedge"),
    [
        ("es", "hasta un 40\u00a0%", "percent", None, "up_to"),
        ("es", "39 € al mes como máximo", "money", "month", None),
        ("en", "about $39/mo", "money", "month", "about"),
        ("en", "50 MB at most", "data", None, "up_to"),
        ("en", "a 30-day trial", "time", None, None),
        ("en", "500+ calls daily", None, "day", "at_least"),
        ("es", "3 millones de dólares anuales", "money", "year", None),
    ],
)
def test_unit_period_and_hedge(locale, text, dimension, period, hedge):
    [amount] = figures(text, locale)
    assert (amount.dimension, amount.period, amount.hedge and amount.hedge.kind) == (dimension, period, hedge)


@pytest.mark.parametrize(
    ("locale", "text", "readings"),
    [
        ("es", "el 03/04/2026", [Day(2026, 4, 3)]),
        ("en-us", "on 03/04/2026", [Day(2026, 3, 4)]),
        ("en", "on 03/04/2026", [Day(2026, 3, 4), Day(2026, 4, 3)]),
        ("en", "Oct. 21st, 2025", [Day(2025, 10, 21)]),
        ("es", "el 1.º de julio", [Day(None, 7, 1)]),
        ("es", "en julio de 2025", [Day(2025, 7)]),
        ("en", "2026-01-15T10", [Day(2026, 1, 15)]),
        ("en", "in 2000 users left", [Day(2000)]),
        ("en", "2018–19", [Day(2018), Day(2019)]),
        ("en", "we may 2 or march 3", []),
        ("es", "hay 2000 usuarios, el 88 % y 2 de 3", []),
    ],
)
def test_dates(locale, text, readings):
    assert [day for figure in figures(text, locale) if isinstance(figure, Date) for day in figure.values] == readings


def test_a_first_word_is_a_name_only_when_something_else_shows_it():
    tokens = Tokens("Yesterday Banco de Valdemora paid. Globex said so. Nobody said no. GitHub is down.")
    names = [tokens.written(name.first, name.stop) for name in find_names(tokens) if name.sure]
    assert names == ["Banco de Valdemora", "Globex", "GitHub"]


@given(st.integers(1, 10**12), st.sampled_from([("en", ","), ("es", "."), ("es", "\u202f"), ("es-mx", ",")]))
def test_any_grouped_price_reads_back(value, convention):
    locale, separator = convention
    [amount] = figures(f"{value:,} €".replace(",", separator), locale)
    assert isinstance(amount, Amount)
    assert amount.values == (value,)


PIECES = "0 1 31 1,5 2.000 2026 ² ½ ¹ ٣ $ € % - / : . , x a de y and mil million half may mayo Q s º pm hasta from to"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]), max_size=30), st.sampled_from(["en", "es", "fr"]))
def test_figures_never_overlap_whatever_the_text(pieces, locale):
    tokens = Tokens("".join(pieces), locale)
    edges = [edge for figure in find_figures(tokens) for edge in (figure.first, figure.stop)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(tokens) for edge in edges)
