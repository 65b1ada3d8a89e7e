"""Spanish and English: their function words, and which of the two a text is in."""

import re

from content_audit.text.folding import fold

_ENGLISH = """
a about across after again against all almost also although an and another any approximately are around as at be because
been before being between both but by can could did do does down during each either every for from had has have he her
here him his how however i if in into is it its just less many may me might more most much must my nearly no not now of
on one only or other our out over own per roughly s several she should since so some still such t than that the their
them then there these they this those though through to too under until up us very was we were what when where which
while who whose why will with within without would yet you your
"""
_SPANISH = """
a al alrededor aproximadamente aqui asi aun aunque cada casi cerca como con cual cuando de del desde donde durante e el
ella ellas ellos en entre era eran es esa esas ese eso esos esta estan estas este esto estos fue fueron ha habia han has
hasta hay hemos la las le les lo los mas me menos mi mis muy ni no nos nuestra nuestras nuestro nuestros o otra otras
otro otros para pero por porque puede pueden que quien se segun ser si sido sin sobre solo son su sus tambien te tiene
tienen toda todas todavia todo todos tras tu tus u un una unas unos y ya
"""

FUNCTION_WORDS = {"en": frozenset(_ENGLISH.split()), "es": frozenset(_SPANISH.split())}
"""Folded. Fewer than the duplicate index's stop words, of which some matter in a claim: `dos`, `bajo`, `nada`."""
ANY_FUNCTION_WORD = FUNCTION_WORDS["en"] | FUNCTION_WORDS["es"]

_SPANISH_SPELLING = r"[ñ¿¡áíóú]|\w{3}(?:os|as|o|ales|ones)\b"
_ENGLISH_SPELLING = r"th|w|\w(?:ing|ed|ly|[^aeiou]s|t)\b"


def guess_locale(text: str, declared: str | None, margin: float = 0.5) -> str:
    """The declared locale, unless the text leans to the other language by that many function words."""
    words = re.findall(r"[^\W\d_]+", fold(text))
    english, spanish = (sum(word in FUNCTION_WORDS[language] for word in words) for language in ("en", "es"))
    common = " ".join(word for word in text.split() if word.islower())
    spelling = len(re.findall(_SPANISH_SPELLING, common)) - len(re.findall(_ENGLISH_SPELLING, common))
    lean = spanish - english + spelling / 2
    language = (declared or "").partition("-")[0]
    if declared and (language not in FUNCTION_WORDS or abs(lean) < margin):
        return declared
    guessed = "es" if lean > 0 else "en"
    return declared if declared and guessed == language else guessed
