import random

from content_audit.formats.document import Block
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.text.patterns import find_phrase
from content_audit.text.source import Source


def prose(*texts):
    return JoinedProse([Block("paragraph", text, Source("a.md", text), [0], [0]) for text in texts])


def test_a_phrase_that_the_prose_has_is_never_ruled_out():
    rng = random.Random(1)
    letters = [*"aaoonA  ,-'’1áñ\u0303\u200b\xa0\ufffcａаоæ中", "ao", " a "]
    phrases = ("a", "ao", "a o", "a-o", "a1", "ña", "ae", "a'o", "Á", "中", "а")
    found = 0
    for _ in range(3000):
        passages = prose(*("".join(rng.choices(letters, k=rng.randint(1, 6))) for _ in range(2)))
        had = [phrase for phrase in phrases if find_phrase(phrase, passages.folded)]
        found += len(had)
        assert all(map(passages.may_have, had)), passages.text
    assert found > 1000


def test_a_phrase_with_a_word_that_the_prose_lacks_is_ruled_out():
    assert not prose("Delving into it, façade and all.").may_have("delve into")
