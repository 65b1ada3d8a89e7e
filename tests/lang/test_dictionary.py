import pytest

from content_audit.lang.dictionary import dictionary
from support.repository import PROJECT


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_words_at_the_ends_of_every_line_are_found(language):
    folder = PROJECT / "src/content_audit/lang" / language / "dictionary"
    endings = [line.split(",") for line in (folder / "endings.txt").read_text("utf-8").splitlines()]
    lines = [line for name in ("common", "others") for line in (folder / f"{name}.txt").read_text("utf-8").split()]
    entries = [line.strip(",").split(",")[end].partition("-") for line in lines for end in (0, -1)]
    words = [stem + ending for stem, _, number in entries for ending in (endings[int(number)] if number else [""])]
    assert len(words) > 2000
    assert [word for word in words if not dictionary(language).knows(word)] == []


def test_regional_and_conjugated_forms_are_known_and_parts_of_words_are_not():
    assert all(map(dictionary("en").knows, ["colour", "color", "kubernetes", "attaches"]))
    assert all(map(dictionary("es").knows, ["compilaríamos", "tenés", "dándoselo", "ñandú"]))
    assert not any(map(dictionary("en").knows, ["accommodat", "ccommodate", "aaaaab", "zzzzzy", "cafes", "語"]))
