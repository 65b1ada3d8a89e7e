from pathlib import Path

import pytest

from content_audit import lang
from content_audit.lang.dictionary import Dictionary


@pytest.mark.parametrize(("language", "common"), [("en", "house"), ("es", "canción")])
def test_a_long_run_gets_the_same_answers_as_a_short_one(language, common):
    words = Dictionary(Path(lang.__file__).parent / language / "dictionary")
    asked = [common, common[:-1] + "zq", "", "\n"]
    assert {tuple(map(words.is_common, asked)) for _ in range(2000)} == {(True, False, False, False)}
