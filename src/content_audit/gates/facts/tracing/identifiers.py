"""Numbers that name or number something, and so claim nothing: `paso 2`, `Python 3.12`, `CVE-2026-1234`."""

import re

from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.word_keys import is_listed
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Figure
from content_audit.text.figures.tokens import is_plural, word_set

LONGEST_LIST = 30

_NUMBERED = word_lists.words("facts.identifiers_numbered") | word_set("° §")
_PLACES = word_lists.words("facts.identifiers_places")
_RUN_ON = word_lists.words("facts.identifiers_run_on") | word_set("- / ,")
_STATUSES = word_lists.words("facts.identifiers_statuses")
_RELEASES = word_lists.words("facts.identifiers_releases")
_BEFORE_A_VERSION = word_lists.words("facts.identifiers_before_a_version")
_OPENS_AN_OBJECT = word_lists.words("facts.identifiers_opens_an_object")
_AFTER_A_LIST_NUMBER = word_set(". ) : / - — ,")
_RUN = re.compile(r"\d+(?:-\d+){2,}")
_LONGEST_RUN = 8


def is_identifier(passage: Passage, figure: Figure) -> bool:
    """Part of a code or a formula: `#4221`, `x86-64`, `2^n`, `4-4-2`."""
    tokens, first = passage.tokens, figure.first
    if tokens.word(first - 1) in ("#", "^", "©", "\\") or tokens.word(figure.stop) == "^":
        return True
    nearby = tokens.written(max(0, first - 4), figure.stop + 4)
    if isinstance(figure, Amount) and any(tokens.word(first) in run.split("-") for run in _RUN.findall(nearby)):
        return True
    while tokens.word(first - 1) == "-" and tokens.glued(first) and tokens.glued(first - 1):
        first -= 2
    # "mid-2026" and "under-18s" are hyphenated words, not codes.
    code = tokens.is_capitalised(first) or (tokens.glued(first) and tokens.is_word(first - 1))
    return first < figure.first and code and not passage.figures_in(range(first, first + 1))


def is_label(passage: Passage, amount: Amount) -> bool:
    if amount.unit or amount.scale > 1 or (amount.hedge and amount.hedge.sure and "range" not in amount.hedge.kind):
        return False
    if amount.form == "ordinal":
        return passage.tokens.word(amount.stop) in _NUMBERED
    if is_a_place(passage, amount):  # "rule number one" numbers a rule
        return passage.tokens.word(amount.first - 2) in _NUMBERED
    earlier = amount
    for _ in range(_LONGEST_RUN):  # "steps 2 and 3", "part 1 of 4"
        if _numbers_something(passage, earlier) or _is_version(passage, earlier):
            return True
        joined = passage.tokens.word(earlier.first - 1) in _RUN_ON and not _counts(passage, earlier)
        before = passage.figures_in(range(earlier.first - 2, earlier.first - 1)) if joined else []
        if not before or not isinstance(before[0], Amount) or before[0].unit:
            break
        earlier = before[0]
    return False


def is_a_place(passage: Passage, amount: Amount) -> bool:
    """A place in a ranking or a series: `number one`, `season 4`."""
    tokens = passage.tokens
    before = amount.first - 1 - (tokens.words[max(0, amount.first - 2) : amount.first] == ["no", "."])
    is_negation = tokens.word(before) == "no" and before == amount.first - 1
    return tokens.word(before) in _PLACES and not (is_negation or amount.unit or _counts(passage, amount))


def follows_a_name(passage: Passage, figure: Figure) -> bool:
    """A word that opens a sentence or stands in a title has a capital anyway, so there it takes more."""
    index, tokens = figure.first - 1, passage.tokens
    if not tokens.is_capitalised(index) or not passage.key(index):
        return False
    written = tokens.written(index)
    if written[1:] != written[1:].lower() or not (index == passage.sentence(index).start or passage.is_title_case):
        return True
    counts = is_plural(tokens.word(figure.stop)) and is_listed(passage.key(figure.stop))
    return isinstance(figure, Amount) and figure.values[0] < 100 and not counts and not is_listed(passage.key(index))


def _numbers_something(passage: Passage, amount: Amount) -> bool:
    tokens, first, value = passage.tokens, amount.first, amount.values[0]
    before = first - 1 - (tokens.word(first - 1) == "." and len(tokens.word(first - 2)) <= 4)
    if tokens.word(before) in _NUMBERED:
        return not _counts(passage, amount)
    is_status = tokens.word(amount.stop) in _STATUSES and 200 <= value < 600  # "a 404 error"
    if is_status or tokens.word(before) == "top" or tokens.word(first).startswith("00"):
        return True
    if tokens.word(first - 1) in ("[", "(") and tokens.word(amount.stop) in ("]", ")"):
        return value < 10
    if passage.kind == "cell" or value > LONGEST_LIST or value % 1 or amount.worded:
        return False
    hyphenated = tokens.word(amount.stop) == "-" and tokens.glued(amount.stop + 1)
    return (
        first == passage.sentence(first).start and tokens.word(amount.stop) in _AFTER_A_LIST_NUMBER and not hyphenated
    )


def _is_version(passage: Passage, amount: Amount) -> bool:
    tokens = passage.tokens
    if amount.form != "cardinal" or not tokens.word(amount.first).replace(".", "").isdecimal():
        return False
    if "." not in tokens.word(amount.first) or amount.values[0] >= 1000:
        wildcard = tokens.words[amount.stop : amount.stop + 2] == [".", "x"]
        return wildcard or (follows_a_name(passage, amount) and not _counts(passage, amount))
    after_a_name = tokens.is_capitalised(amount.first - 1) and bool(passage.key(amount.first - 1))
    numbers_a_heading = passage.kind == "heading" and amount.first == 0
    in_a_release = tokens.word(amount.first - 1) in _BEFORE_A_VERSION and not is_plural(tokens.word(amount.stop))
    is_major = tokens.word(amount.first).endswith(".0") and tokens.word(amount.first - 1) not in ("of", "de")
    if is_major and not is_plural(tokens.word(amount.stop)) and passage.kind != "cell":
        return True
    return after_a_name or numbers_a_heading or in_a_release or tokens.word(amount.stop) in _RELEASES


def _counts(passage: Passage, amount: Amount) -> bool:
    """Whether a plural noun follows. An English verb ends in `s` too, so there more is asked of it."""
    tokens = passage.tokens
    if passage.language != "en":
        return is_plural(tokens.word(amount.stop)) and bool(passage.key(amount.stop))
    if not passage.noun(amount) or tokens.word(amount.stop + 1) in _OPENS_AN_OBJECT:
        return False
    following = range(amount.stop, amount.stop + 3)
    plurals = [passage.key(index) for index in following if is_plural(tokens.word(index))]
    return bool(plurals) and (amount.values[0] >= 100 or (amount.values[0] > 12 and is_listed(plurals[0])))
