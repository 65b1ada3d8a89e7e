"""What kind of figure it is, by its form: `54.7 %` is a statistic, `wait 20 minutes` is not, `step 2` is no figure."""

import re

from content_audit.gates.facts.reading.evidence import DossierEvidence
from content_audit.gates.facts.reading.passages import FRONT_KINDS, Passage
from content_audit.gates.facts.reading.source_phrases import credits_in
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.gates.facts.tracing.direction import movement_of
from content_audit.gates.facts.tracing.identifiers import LONGEST_LIST, follows_a_name, is_identifier, is_label
from content_audit.gates.facts.tracing.worked_examples import significant_digits
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Date, Day, Figure
from content_audit.text.figures.tokens import Phrases, is_plural, word_set

_DISCOURSE = word_lists.words("facts.standing_discourse")
_IDIOMS = Phrases({True: word_lists.words("facts.standing_idioms")})
_DEFINITE = word_lists.words("facts.standing_definite")
_PERSONAL = word_lists.words("facts.standing_personal")
_SUPPOSING = Phrases(word_lists.table("facts.standing_supposing", str))
_FIRST_PERSON_VERB = re.compile(r"[a-zñ]{2,}(?:é|í|[aeií]mos|íamos|ábamos)")
_PREPOSITIONS = word_set("at in to for from with on a en de desde para con por")
_INDEFINITE = word_set("a an un una")
_SMALL, _MANY = 12, 200
_LEAD_WORDS, _RETOLD_WORDS = 16, 3
_ROUND = ((1,), (2,), (5,), (1, 5), (2, 5), (7, 5))
_EVERYDAY = frozenset((*range(32), 35, 36, 45, 48, 72, 120, 180, 365))


def is_no_figure(passage: Passage, figure: Figure) -> bool:
    """It numbers or names something, or it is an article or an idiom."""
    if is_identifier(passage, figure) or isinstance(figure, Date):
        return is_identifier(passage, figure)
    tokens, value = passage.tokens, figure.values[0]
    is_article = figure.worded and figure.form == "cardinal" and value <= 1 and not figure.unit
    # The 100 of `de cada 100 euros, 78 van a…` only says that a percentage follows.
    is_a_base = value == 100 and tokens.word(figure.first - 1) in ("cada", "every")
    idioms = _IDIOMS.within(tokens, figure.first - 2, figure.stop)
    is_idiom = any(first <= figure.first and figure.stop <= stop for _, first, stop in idioms)
    is_idiom = is_idiom and tokens.word(figure.stop) not in ("mas", "menos", "faster", "more") and not figure.period
    is_idiom = is_idiom or (tokens.word(figure.stop - 1) in ("bit", "bits") and value % 8 == 0)
    return is_article or is_a_base or is_idiom or is_label(passage, figure)


def is_ordinary_language(claim: Claim, written_on: Day | None) -> bool:
    """Not worth listing, unless a point contradicts it: `the two plans`, `5 tips`, `an hour`, the piece's own date."""
    passage, figure = claim.passage, claim.figure
    if isinstance(figure, Date):
        day = figure.values[0]
        is_today = written_on and all(part in (None, own) for part, own in zip(day, written_on, strict=True))
        return bool(is_today or (not day.month and follows_a_name(passage, figure)))
    following = passage.tokens.words[figure.stop : figure.stop + 3]
    if not figure.unit and figure.form == "cardinal" and figure.values[0] in (*range(LONGEST_LIST), 100, 1000):
        plurals = [word for word in following if is_plural(word)]
        # Spanish may put a plural adjective first: "cinco buenas razones".
        is_a_list = _DISCOURSE.intersection(plurals[: 1 if passage.language == "en" else 2])
        if (points_back(claim) and figure.values[0] <= _SMALL) or (is_a_list and not movement_of(passage, figure)):
            return True
    counts = figure.unit or claim.noun or figure.scale > 1
    return figure.worded and (figure.values[0] <= 1 or not (counts or figure.form == "ordinal"))


def points_back(claim: Claim) -> bool:
    return claim.passage.tokens.word(claim.figure.first - 1) in _DEFINITE


def is_a_common_word(figure: Figure) -> bool:
    """`two` and `second` are too frequent for advice to be of use."""
    if not isinstance(figure, Amount) or not figure.worded:
        return False
    return figure.form == "ordinal" or (figure.form == "cardinal" and figure.values[0] <= 2)


def is_supposed(claim: Claim) -> bool:
    """The reader is asked it, or asked to imagine it."""
    passage, sentence = claim.passage, claim.sentence
    if passage.tokens.word(sentence.stop - 1) == "?" and passage.tokens.word(sentence.start + 2) not in ("know", "que"):
        return True
    return any(
        reach == "sentence" or "," not in passage.words(range(stop, claim.figure.first))
        for reach, _, stop in _SUPPOSING.within(passage.tokens, sentence.start, claim.figure.first)
    )


def is_aside(claim: Claim) -> bool:
    """Supposed, or said of the writer or the reader. Spanish says who by the verb's ending alone."""
    passage, stretch = claim.passage, range(claim.sentence.start, claim.clause.stop)
    if is_supposed(claim) or not _PERSONAL.isdisjoint(passage.words(stretch)):
        return True
    words = (index for index in stretch if index == stretch.start or not passage.tokens.is_capitalised(index))
    written = (passage.tokens.written(index).lower() for index in words if passage.key(index))
    return passage.language == "es" and any(map(_FIRST_PERSON_VERB.fullmatch, written))


def is_statistic(claim: Claim, evidence: DossierEvidence) -> bool:
    """A reader would ask where it comes from: it measures many, or it adds to what a source is reported to say."""
    passage, figure = claim.passage, claim.figure
    if isinstance(figure, Date):
        day, is_topic = figure.values[0], passage.kind in ("title", "heading") or figure.is_decade
        is_reported = is_about_a_source(claim, evidence) or _retells_a_point(claim, evidence)
        # A year close to a point's date may be its `last year`.
        is_new = day.month or evidence.years.isdisjoint(range((day.year or 0) - 1, (day.year or 0) + 2))
        # A month beside other figures is the period that they cover.
        is_told = day.year or day.day or len(passage.figures_in(claim.sentence)) == 1
        return bool(is_told and is_new and is_reported) and not (is_topic or is_aside(claim))
    if figure.dimension == "clock" or figure.form in ("vague", "ordinal") or is_a_common_word(figure):
        return False
    if is_aside(claim):
        return False
    is_added = is_exact(figure) and _retells_a_point(claim, evidence)
    return is_added or _is_said_of_a_source(claim, figure, evidence) or _measures_many(claim, figure)


def _retells_a_point(claim: Claim, evidence: DossierEvidence) -> bool:
    keys = claim.passage.keys(claim.sentence) | claim.keys
    shared = max((len(keys & quote.all_keys) for quote in evidence.quotes_near(keys)), default=0)
    return shared >= _RETOLD_WORDS or (shared > 1 and shared * 2 >= len(keys))


def _is_said_of_a_source(claim: Claim, figure: Amount, evidence: DossierEvidence) -> bool:
    """For a number that any tip could have, the source must be credited or be the subject."""
    passage, lead = claim.passage, _lead(claim)
    if figure.worded and figure.values[0] <= _SMALL and figure.dimension == "time":
        return False
    if any(credit.speakers for credit in credits_in(passage, claim.sentence, evidence)):
        return True
    if not is_exact(figure) and claim.opening in _PREPOSITIONS:
        return False
    return bool(evidence.speakers_in(passage, lead)) or _follows_a_name_in(claim, evidence.named)


def _is_a_share_of_a_group(claim: Claim, figure: Amount) -> bool:
    is_numbered = figure.dimension == "percent" and (figure.form == "cardinal" or bool(figure.parts))
    is_ours = not _PERSONAL.isdisjoint(claim.passage.tokens.words[figure.stop : figure.stop + 2])
    return is_numbered and figure.values[0] != 100 and claim.passage.counts(figure) and not is_ours


def _measures_many(claim: Claim, figure: Amount) -> bool:
    """A share of a group, a rate, millions or a lone exact amount: a writer seldom counts these alone."""
    passage, moves = claim.passage, movement_of(claim.passage, figure)
    if figure.dimension == "times":
        return bool(moves) and _stands_alone(claim)
    if figure.dimension == "percent":
        has_moved = moves is not None and not moves.is_level and (moves.is_verb or passage.kind in FRONT_KINDS)
        # A recipe or a table of results lists percentages, and asserts none of them of the world.
        is_asserted = is_exact(figure) and (bool(moves) or passage.kind not in ("cell", "item"))
        return has_moved or is_asserted or _is_a_share_of_a_group(claim, figure)
    if claim.opening in _INDEFINITE:  # "A shop that sells 8 million" is no shop in particular.
        return False
    if abs(figure.values[0]) >= 10**6:
        return not (figure.worded and figure.values[0] == figure.scale)
    is_counted = is_exact(figure) and not figure.worded and (figure.is_money or passage.counts(figure))
    is_a_tally = passage.counts(figure) and figure.values[0] > _MANY and significant_digits(figure) > 2
    return is_counted and passage.kind != "cell" and ((is_a_tally and not figure.period) or _stands_alone(claim))


def _stands_alone(claim: Claim) -> bool:
    """Worked examples and a writer's own records come as several amounts in a row."""
    passage = claim.passage
    around = passage.figures if passage.kind == "paragraph" else claim.recent_figures
    return all(each is claim.figure or isinstance(each, Date) or is_a_common_word(each) for each in around)


def is_exact(amount: Amount) -> bool:
    """Not one of the numbers that people choose for a tip or an example: 20, 45, 250, 5,000."""
    value = abs(amount.values[0])
    if amount.form != "cardinal" or amount.dimension == "percent":
        return amount.form == "cardinal" and value % 10 != 0 and value not in (1, 2, 3, 5, 15, 25, 75)
    digits = value.normalize().as_tuple().digits
    if value in _EVERYDAY or (len(digits) == 1 and (value < 100 or amount.unit)):
        return False
    return digits not in _ROUND


def is_strictly_a_claim(claim: Claim, evidence: DossierEvidence) -> bool:
    """For `facts.strict`: any figure in digits that is not supposed, and one in words that is said of someone."""
    figure, is_heading = claim.figure, claim.passage.kind in ("title", "heading")
    if isinstance(figure, Date):
        in_digits = bool(figure.values[0].year) and not (is_heading or is_aside(claim))
    else:
        in_digits = not figure.worded and figure.dimension != "clock" and figure.form != "ordinal"
    is_named = any(name.sure for name in claim.passage.names_in(claim.sentence)) and not is_heading
    is_reported = not is_aside(claim) and (is_named or is_about_a_source(claim, evidence))
    return not is_supposed(claim) and (in_digits or is_reported)


def is_about_a_source(claim: Claim, evidence: DossierEvidence) -> bool:
    credited = (credit.speakers for credit in credits_in(claim.passage, claim.sentence, evidence))
    return bool(evidence.speakers_in(claim.passage, _lead(claim))) or any(credited)


def describes_a_speaker(claim: Claim, evidence: DossierEvidence) -> bool:
    """The dossier may give an age with the name: `speaker: Ada Brook, 71`."""
    number = claim.passage.tokens.word(claim.figure.first)
    return any(number in each.spellings for each in evidence.speakers_in(claim.passage, claim.sentence))


def _follows_a_name_in(claim: Claim, names: frozenset[str]) -> bool:
    return any(claim.passage.tokens.word(name.first) in names for name in claim.passage.names_in(_lead(claim)))


def _lead(claim: Claim) -> range:
    """The words before the figure that may say whose it is."""
    return range(max(claim.sentence.start, claim.figure.first - _LEAD_WORDS), claim.figure.first)
