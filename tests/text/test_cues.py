import random

from content_audit.text.cues import present
from content_audit.text.private import numbers


def test_present_finds_exactly_the_cues_that_the_text_has():
    rng, letters = random.Random(1), "ab{K\0€ "
    for _ in range(2000):
        cues = tuple({"".join(rng.choices(letters, k=rng.randint(1, 4))) for _ in range(4)})
        text = "".join(rng.choices(letters, k=rng.randint(0, 30)))
        assert sorted(present(cues, text)) == sorted(cue for cue in cues if cue in text)


def test_no_shape_of_a_personal_number_is_lost_to_the_first_quick_search():
    for shape in (shape for kind in numbers._KINDS for shape in kind[1]):
        assert any(max(m.start(), len(shape) - m.end()) <= 12 for m in numbers._FIGURES.finditer(shape)), shape
