import pytest

from content_audit.text.quotations import QuotationFinder
from content_audit.text.words import words_of

FINDER = QuotationFinder(words_of("El pan, el año y el pan de la panadería."))


@pytest.mark.parametrize(
    ("quoted", "places"), [("EL PAN", [0, 5]), ("el ano", [2]), ("el pan de la panad", [5]), ("la panad", [])]
)
def test_a_quotation_is_found_as_a_model_writes_it(quoted, places):
    assert FINDER.places(words_of(quoted)) == places


@pytest.mark.parametrize(
    ("parts", "stretch"),
    [(["año", "el pan"], range(3, 7)), (["pan el", "el"], range(1, 6)), (["de la", "año"], None), ([], None)],
)
def test_parts_are_found_in_order_and_never_overlap(parts, stretch):
    assert FINDER.in_order([words_of(part) for part in parts]) == stretch
