import re

import pytest

from content_audit.lang import word_lists
from content_audit.text.folding import fold
from support.repository import PROJECT

PACKAGE = PROJECT / "src/content_audit"
AS_WRITTEN = {
    "abbreviations.before_anything",
    "abbreviations.before_a_number",
    "placeholders.shouted",
    "placeholders.tasks",
    "units.measures",
    "numbers.and_a_half",
}


def declared():
    for file in PACKAGE.glob("lang/*/*.txt"):
        sections = re.findall(r"(?m)^\[(.*)\]$", file.read_text("utf-8"))
        yield from [f"{file.stem}.{section}" for section in sections] or [file.stem]


def test_the_lists_are_those_that_the_code_reads():
    source = "".join(file.read_text("utf-8") for file in PACKAGE.rglob("*.py"))
    assert set(declared()) == set(re.findall(r"""(?:word_lists\.\w+|says)\(\s*["']([\w.]+)""", source))


def test_entries_are_folded_or_they_would_never_match():
    entries = [
        (name, entry.rpartition(" = ")[2]) for name in set(declared()) - AS_WRITTEN for entry in word_lists.words(name)
    ]
    assert [(name, entry) for name, entry in entries if entry.isalpha() and fold(entry) != entry] == []


def test_a_list_is_one_languages_or_everyones():
    english, spanish = (word_lists.words("consent.yes", code) for code in ("en", "es"))
    assert "go ahead" in english - spanish
    assert "de acuerdo" in spanish - english
    assert word_lists.words("consent.yes") == english | spanish


def test_a_table_joins_the_lines_that_share_a_key():
    assert word_lists.table("dates.weekdays", int)[0] == ["monday", "lunes"]
    assert word_lists.numbers("dates.months", "es")["setiembre"] == 9


def test_a_pattern_takes_the_longest_entry_as_plain_text():
    assert re.match(word_lists.any_of("consent.yes"), "okay")[0] == "okay"
    assert not re.fullmatch(word_lists.any_of("numbers.and_a_half"), "and a")


def test_a_misspelt_name_is_an_error_and_not_an_empty_list():
    with pytest.raises(LookupError, match=r"hedges\.filers"):
        word_lists.words("hedges.filers")
