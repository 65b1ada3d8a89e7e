"""Small pieces for the tests of the pipeline and the seal."""

import random

BANNED = '[text]\nbanned = ["sinergia"]\n'

_SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeiou"]


def prose(seed, sentences=24):
    """Made-up words: long enough to be compared, and like no other seed's."""
    rng = random.Random(seed)
    words = ["".join(rng.choices(_SYLLABLES, k=3)) for _ in range(12 * sentences)]
    return "".join(" ".join(words[n : n + 12]).capitalize() + ".\n" for n in range(0, len(words), 12))


def post(seed, extra="", front=""):
    return f"---\ntitle: Nota {seed}\n{front}---\n\n{prose(seed)}\n{extra}\n"
