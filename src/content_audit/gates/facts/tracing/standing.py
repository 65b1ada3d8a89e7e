"""What kind of figure it is, by its form: `54.7 %` is a statistic, `wait 20 minutes` is not, `step 2` is no figure."""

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
_PAST = word_lists.words("facts.standing_past")
_PAST_ENDINGS = {"en": ("ed",), "es": ("ó", "aron", "eron", "aba", "aban")}
_BEFORE_A_YEAR = word_set("in since until en desde hasta")
_PREPOSITIONS = word_set("at in to for from with on a en de desde para con por")
_INDEFINITE = word_set("a an un una")
_SMALL = 12
_LEAD_WORDS, _VERB_REACH = 16, 5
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
        points_back = passage.tokens.word(figure.first - 1) in _DEFINITE and figure.values[0] <= _SMALL
        plurals = [word for word in following if is_plural(word)]
        # Spanish may put a plural adjective first: "cinco buenas razones".
        is_a_list = _DISCOURSE.intersection(plurals[: 1 if passage.language == "en" else 2])
        if points_back or (is_a_list and not movement_of(passage, figure)):
            return True
    counts = figure.unit or claim.noun or figure.scale > 1
    return figure.worded and (figure.values[0] <= 1 or not (counts or figure.form == "ordinal"))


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
    """Supposed, or said of the writer or the reader."""
    words = claim.passage.words(range(claim.sentence.start, claim.clause.stop))
    return is_supposed(claim) or not _PERSONAL.isdisjoint(words)


def is_statistic(claim: Claim, evidence: DossierEvidence) -> bool:
    """A reader would ask where it comes from. The rounder the number, the more it must sound like a report."""
    figure = claim.figure
    if is_supposed(claim):
        return False
    if isinstance(figure, Date):
        day, is_topic = figure.values[0], claim.passage.kind in ("title", "heading") or figure.is_decade
        is_precise = bool(day.month and (day.year or day.day))
        is_event = not is_topic and (is_about_a_source(claim, evidence) or _dates_an_event(claim, day, evidence))
        return not is_aside(claim) and (is_precise or is_event)
    if figure.dimension == "clock" or figure.form in ("vague", "ordinal") or is_a_common_word(figure):
        return False
    if not is_aside(claim) and _is_said_of_a_source(claim, figure, evidence):
        return True
    return (_is_a_measured_share if figure.dimension == "percent" else _is_a_measurement)(claim, figure)


def _is_said_of_a_source(claim: Claim, figure: Amount, evidence: DossierEvidence) -> bool:
    """For a number that any tip could have, the source must be credited or be the subject."""
    passage, lead = claim.passage, _lead(claim)
    if figure.worded and figure.values[0] <= _SMALL and figure.dimension == "time":
        return False
    if any(credit.speakers for credit in credits_in(passage, claim.sentence, evidence)):
        return True
    if not _is_exact(figure) and claim.opening in _PREPOSITIONS:
        return False
    return bool(evidence.speakers_in(passage, lead)) or _follows_a_name_in(claim, evidence.named)


def _is_a_measured_share(claim: Claim, figure: Amount) -> bool:
    passage, moves = claim.passage, movement_of(claim.passage, figure)
    is_of_a_group = passage.counts(figure) and _PERSONAL.isdisjoint(passage.tokens.words[figure.stop : figure.stop + 2])
    if is_aside(claim) or figure.values[0] == 100:
        return _is_exact(figure) and (is_of_a_group or bool(moves))
    is_numbered = figure.form == "cardinal" or bool(figure.parts)
    has_moved = moves is not None and (moves.is_verb or passage.kind in FRONT_KINDS)
    return _is_exact(figure) or has_moved or (is_numbered and (is_of_a_group or _is_past(claim)))


def _is_a_measurement(claim: Claim, figure: Amount) -> bool:
    passage, moves, is_past = claim.passage, movement_of(claim.passage, figure), _is_past(claim)
    # "A shop that sells 8 million" is no shop in particular.
    if claim.opening in _INDEFINITE and not is_past:
        return False
    if abs(figure.values[0]) >= 10**6:
        return not (figure.worded and figure.values[0] == figure.scale)
    if is_aside(claim) or (figure.worded and figure.values[0] <= _SMALL * 2):
        return False
    if figure.dimension == "times":
        return bool(moves)
    counts, is_a_price = passage.counts(figure), figure.is_money and significant_digits(figure) > 2
    is_reported = bool(moves and moves.is_verb) or (is_past and bool(figure.unit or counts))
    return _is_exact(figure) and (is_a_price or is_reported or (counts and not figure.period))


def _is_exact(amount: Amount) -> bool:
    """Not one of the numbers that people choose for a tip or an example: 20, 45, 250, 5,000."""
    value = abs(amount.values[0])
    if amount.form != "cardinal" or amount.dimension == "percent":
        return amount.form == "cardinal" and value % 10 != 0 and value not in (1, 2, 3, 5, 15, 25, 75)
    digits = value.normalize().as_tuple().digits
    if value in _EVERYDAY or (len(digits) == 1 and (value < 100 or amount.unit)):
        return False
    return digits not in _ROUND


def _dates_an_event(claim: Claim, day: Day, evidence: DossierEvidence) -> bool:
    """`Acme moved in 2014`. A year close to a point's date may be its `last year`."""
    opens = claim.figure.first == claim.sentence.start + 1
    is_told = claim.passage.tokens.word(claim.figure.first - 1) in _BEFORE_A_YEAR
    is_told = is_told and _is_past(claim, claim.sentence if opens else None)
    is_named = any(name.sure for name in claim.passage.names_in(claim.sentence))
    return bool(day.year and is_told and is_named and evidence.years.isdisjoint(range(day.year - 1, day.year + 2)))


def _is_past(claim: Claim, stretch: range | None = None) -> bool:
    """A verb in the stretch, or else beside the figure, tells what happened. A tip is in the present."""
    passage, figure = claim.passage, claim.figure
    endings = _PAST_ENDINGS.get(passage.language, ())
    near = range(max(claim.clause.start, figure.first - _VERB_REACH), min(claim.clause.stop, figure.stop + _VERB_REACH))
    written = (
        passage.tokens.written(index).lower() for index in stretch or near if passage.tokens.word(index + 1) != "'"
    )
    return any(word in _PAST or (len(word) > 4 and word.endswith(endings) and word[-3:] != "eed") for word in written)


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


def _follows_a_name_in(claim: Claim, names: frozenset[str]) -> bool:
    return any(claim.passage.tokens.word(name.first) in names for name in claim.passage.names_in(_lead(claim)))


def _lead(claim: Claim) -> range:
    """The words before the figure that may say whose it is."""
    return range(max(claim.sentence.start, claim.figure.first - _LEAD_WORDS), claim.figure.first)
