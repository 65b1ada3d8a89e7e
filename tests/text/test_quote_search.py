import pytest

from content_audit.text.quote_search import SearchedText

SOURCE = SearchedText(
    "The ﬁrm’s “new” parser—out today—is up to 40\u00a0% faster. It is atypical: it does not read files over "
    "1,500 MB, and it fell to −3.5 °C in a well-known test.[2] Según el INE, el año cerró con 2 412 300 parados."
)


@pytest.mark.parametrize(
    "quote",
    [
        'the firm\'s "new" parser - out today - is up to 40% faster',
        "The firm's new parser […] is up to 40% faster.",
        "The firm's new parser ... does not read files",
        "[The parser] does not read files over 1,500 MB",
        "[I]t fell to -3.5°C in a well known test.",
        "Segun el INE, el an\u0303o cerró con 2412300\nparados",
    ],
)
def test_spacing_typography_and_marked_cuts_do_not_matter(quote):
    assert SOURCE.has(quote)


@pytest.mark.parametrize(
    "quote",
    [
        "out today is 40% faster",
        "is up to 40 faster",
        "0% faster",
        "it does read files",
        "It is a typical",
        "typical: it does not",
        "files over 1.500 MB",
        "files over 1",
        "it fell to 3.5 °C",
        "does not read files […] is up to 40% faster",
        "parser [is not] up to 40% faster",
        "parser out today is [90%] faster",
        "[…]",
    ],
)
def test_any_other_word_figure_or_order_does(quote):
    assert not SOURCE.has(quote)
