"""How far a figure is a claim. `One of the reasons` is none, `half of them` may be, and `54.7 %` is."""

from enum import Enum

from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.tracing.advice_and_hypotheticals import is_advised, is_personal, is_supposed
from content_audit.gates.facts.tracing.identifiers import (
    LONGEST_LIST,
    follows_a_name,
    is_a_place,
    is_identifier,
    is_label,
)
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Date, Day, Figure
from content_audit.text.figures.tokens import Phrases, is_plural


class ClaimStrength(Enum):
    NONE = "none"
    """It numbers or names something, it is an article, or the reader is asked to imagine it."""
    FAINT = "faint"
    """Ordinary language, unless a point gives another value for the same thing: `the two plans`, `five tips`."""
    LOOSE = "loose"
    """A claim when it is said of a source or of a point's subject: `four offices`, `half of them`, `doubled`."""
    CLAIM = "claim"


_DISCOURSE = word_lists.words("facts.claim_strength_discourse")
_PRESENTING = Phrases({True: word_lists.words("facts.claim_strength_presenting")})
_IDIOMS = Phrases({True: word_lists.words("facts.claim_strength_idioms")})
_READING_TIME = Phrases({True: word_lists.words("facts.claim_strength_reading_time")})
_DEFINITE = word_lists.words("facts.claim_strength_definite")
_RANKS_AFTER = word_lists.words("facts.claim_strength_ranks_after")
_BEING = word_lists.words("facts.claim_strength_being")
_EVERYDAY_ORDER = word_lists.words("facts.claim_strength_everyday_order")
_WORD_SIZES = (8, 16, 32, 64, 128, 256)
_SMALL = 12


def standing(passage: Passage, figure: Figure, written_on: Day | None = None) -> ClaimStrength:
    if is_identifier(passage, figure):
        return ClaimStrength.NONE
    if isinstance(figure, Date):
        return _of_date(passage, figure, written_on)
    if is_label(passage, figure) or _is_a_base(passage, figure) or is_supposed(passage, figure):
        return ClaimStrength.NONE
    if _is_idiom(passage, figure):
        return ClaimStrength.FAINT
    if is_a_place(passage, figure) or is_advised(passage, figure):
        return ClaimStrength.LOOSE
    if _counts_a_list(passage, figure):
        # "Acme ships 12 rules" is about Acme, where "Acme in 12 steps" is about the piece.
        return ClaimStrength.LOOSE if passage.key(figure.first - 1) and not figure.worded else ClaimStrength.FAINT
    return _of_words(passage, figure) if figure.worded else _of_digits(passage, figure)


def _of_date(passage: Passage, date: Date, written_on: Day | None) -> ClaimStrength:
    day = date.values[0]
    is_today = written_on and all(part in (None, own) for part, own in zip(day, written_on, strict=True))
    if is_today:
        return ClaimStrength.FAINT
    if not (day.year or day.day):  # A month alone dates an event only when the sentence reports one.
        return ClaimStrength.FAINT if is_personal(passage, date) else ClaimStrength.LOOSE
    if day.month:
        return ClaimStrength.CLAIM
    if follows_a_name(passage, date):
        return ClaimStrength.FAINT
    is_topic = passage.kind in ("title", "heading") or is_personal(passage, date)
    return ClaimStrength.LOOSE if is_topic or date.is_decade else ClaimStrength.CLAIM


def _of_digits(passage: Passage, amount: Amount) -> ClaimStrength:
    if amount.dimension == "clock" or amount.form == "ordinal":
        return ClaimStrength.LOOSE
    measured = amount.unit or amount.scale > 1 or amount.role or (amount.hedge and amount.hedge.sure)
    counts = passage.noun(amount) and passage.tokens.word(amount.first - 1) not in _DEFINITE
    if measured or counts or passage.kind == "cell":
        return ClaimStrength.CLAIM
    # A small number that counts nothing is as often a setting as a score, and "the 4 screens" only points at them.
    return ClaimStrength.CLAIM if amount.values[0] > _SMALL else ClaimStrength.LOOSE


def _of_words(passage: Passage, amount: Amount) -> ClaimStrength:
    value = amount.values[0]
    if amount.form == "share":
        return ClaimStrength.CLAIM if amount.parts and amount.parts[1] > 2 else ClaimStrength.LOOSE
    if amount.form == "vague" or (amount.dimension == "times" and value <= 10):
        return ClaimStrength.LOOSE
    measured = amount.dimension not in (None, "time") and not is_personal(passage, amount)
    if value > 1 and (measured or amount.dimension in ("money", "percent")):
        return ClaimStrength.CLAIM
    if amount.form == "ordinal":
        return ClaimStrength.LOOSE if _is_a_rank(passage, amount) else ClaimStrength.FAINT
    if value <= 1:
        return ClaimStrength.FAINT if amount.unit else ClaimStrength.NONE
    counts = bool(amount.unit or passage.noun(amount))
    if value > _SMALL:
        counts = counts or (amount.scale > 1 and value > amount.scale)  # "catorce millones", but not "un millón"
        return ClaimStrength.CLAIM if counts and not is_personal(passage, amount) else ClaimStrength.LOOSE
    return (
        ClaimStrength.LOOSE
        if counts and passage.tokens.word(amount.first - 1) not in _DEFINITE
        else ClaimStrength.FAINT
    )


def _is_a_rank(passage: Passage, ordinal: Amount) -> bool:
    """`It was the first` and `its second round`, but not `a second look` or `a third party`."""
    tokens = passage.tokens
    noun = ordinal.stop + (tokens.word(ordinal.stop) == "-")
    # "In the first place" orders an argument; "fourth place", "a second time" and "a second Summit" count.
    if ordinal.values[0] > 1 and (tokens.word(noun) in ("place", "time", "vez") or tokens.is_capitalised(noun)):
        return True
    if tokens.word(noun) in _EVERYDAY_ORDER:
        return False
    if tokens.word(ordinal.first - 2) in _BEING and tokens.word(ordinal.first - 1) in ("the", "el", "la"):
        return True
    lowest = 2 if tokens.word(ordinal.first - 1) in _RANKS_AFTER else 3
    return ordinal.values[0] >= lowest and bool(passage.key(ordinal.stop))


def _is_a_base(passage: Passage, amount: Amount) -> bool:
    """The 100 of `de cada 100 euros, 78 van a…` only says that a percentage follows."""
    opener = passage.words(range(max(0, amount.first - 2), amount.first))
    return amount.values[0] == 100 and opener in (["de", "cada"], ["of", "every"])


def _is_idiom(passage: Passage, amount: Amount) -> bool:
    tokens = passage.tokens
    nearby = _IDIOMS.within(tokens, amount.first - 2, amount.stop)
    if any(first <= amount.first and amount.stop <= stop for _, first, stop in nearby):
        return tokens.word(amount.stop) not in ("mas", "menos", "faster", "more") and not amount.period
    if tokens.word(amount.stop - 1) in ("bit", "bits"):
        return amount.values[0] in _WORD_SIZES
    before = amount.first - (tokens.word(amount.first - 1) == ":")
    reading = _READING_TIME.at(tokens, amount.stop) or _READING_TIME.before(tokens, before)
    # "In 30 seconds:" heads a summary.
    heads = passage.kind == "heading" or tokens.word(amount.stop) == ":"
    summary = heads and amount.first == 1 and tokens.word(0) in ("in", "en") and len(tokens) <= amount.stop + 1
    return amount.dimension == "time" and bool(reading or summary)


def _counts_a_list(passage: Passage, amount: Amount) -> bool:
    tokens, value = passage.tokens, amount.values[0]
    if amount.worded and value in (100, 1000, 10**6) and tokens.word(amount.stop) in _DISCOURSE:  # "mil maneras"
        return True
    if amount.unit or amount.form != "cardinal" or amount.hedge or value > LONGEST_LIST or value % 1:
        return False
    sentence, following = passage.sentence(amount.first), tokens.words[amount.stop : amount.stop + 3]
    plurals = [word for word in following if is_plural(word) or word in _DISCOURSE]
    # Spanish may put a plural adjective first: "cinco buenas razones".
    if _DISCOURSE.intersection(plurals[: 1 if passage.language == "en" else 2]):
        return True
    if _PRESENTING.within(tokens, max(sentence.start, amount.first - 5), amount.first):
        return True
    opens = not any(map(passage.key, range(sentence.start, amount.first)))
    is_headline = passage.kind in ("title", "heading") or (
        passage.kind == "paragraph" and (tokens.is_word(sentence.stop - 1) or "que" in following)
    )
    return (opens and is_headline and bool(plurals)) or (
        sentence.stop == len(tokens) and value == _items_after(passage)
    )


def _items_after(passage: Passage) -> int:
    count, item = 0, passage.following
    while item and item.kind == "item" and item.lead_in is passage:
        count, item = count + 1, item.following
    return count
