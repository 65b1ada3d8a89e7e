"""What kind of figure it is, by its form: `54.7 %` is a statistic, `wait 20 minutes` is not, `step 2` is no figure."""

from content_audit.gates.facts.reading.evidence import DossierEvidence
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.source_phrases import credits_in
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.gates.facts.tracing.identifiers import LONGEST_LIST, follows_a_name, is_identifier, is_label
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Date, Day, Figure
from content_audit.text.figures.tokens import Phrases, is_plural

_DISCOURSE = word_lists.words("facts.standing_discourse")
_IDIOMS = Phrases({True: word_lists.words("facts.standing_idioms")})
_DEFINITE = word_lists.words("facts.standing_definite")
_PERSONAL = word_lists.words("facts.standing_personal")
_SUPPOSING = Phrases(word_lists.table("facts.standing_supposing", str))
_SMALL = 12
_LEAD_WORDS = 16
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
        if points_back or _DISCOURSE.intersection(plurals[: 1 if passage.language == "en" else 2]):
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
    # "For a team of ten, that is $960": a case is set up, and then priced.
    before = passage.words(range(sentence.start, claim.figure.first))
    case = range(sentence.start, sentence.start + before.index(",")) if "," in before else range(0)
    is_a_price = isinstance(claim.figure, Amount) and claim.figure.is_money and claim.figure.scale == 1
    if is_a_price and before[1:2] in (["a"], ["an"], ["un"], ["una"]) and passage.figures_in(case[2:] or range(0)):
        return True
    return any(
        reach == "sentence" or "," not in passage.words(range(stop, claim.figure.first))
        for reach, _, stop in _SUPPOSING.within(passage.tokens, sentence.start, claim.figure.first)
    )


def is_aside(claim: Claim) -> bool:
    """Supposed, or said of the writer or the reader."""
    words = claim.passage.words(range(claim.sentence.start, claim.clause.stop))
    return is_supposed(claim) or not _PERSONAL.isdisjoint(words)


def is_statistic(claim: Claim, evidence: DossierEvidence, follows_a_point: bool) -> bool:
    """A reader would ask where it comes from. Tips and examples use small or round numbers; measurements do not."""
    figure = claim.figure
    if is_supposed(claim):
        return False
    if isinstance(figure, Date):
        day, is_topic = figure.values[0], claim.passage.kind in ("title", "heading") or figure.is_decade
        is_precise = bool(day.month and (day.year or day.day))
        return not is_aside(claim) and (is_precise or (not is_topic and is_about_a_source(claim, evidence)))
    value = abs(figure.values[0])
    if figure.dimension == "percent" and (figure.form != "share" or max(figure.parts, default=0) > 2):
        return not (is_aside(claim) and (value % 5 == 0 or value == 1) and not claim.noun) and value != 100
    if figure.dimension == "clock" or figure.form in ("vague", "ordinal"):
        return False
    digits = len(value.normalize().as_tuple().digits)
    if is_aside(claim):
        return value > 1000 and bool(claim.noun or digits > 2)
    is_a_count = claim.noun and not (figure.unit or figure.period)
    if (value > 1000 and (digits > 1 or value >= 10**6)) or (value > 100 and is_a_count):
        return True
    # Right after a point's figure, a price or a measure is most often the writer's own sum.
    is_exact = digits > 1 and value not in _EVERYDAY and value % 25 != 0
    if is_exact and (claim.noun or not follows_a_point):
        return True
    if figure.dimension == "times" and not figure.worded:
        return True
    is_slight = figure.worded and value <= (_SMALL if figure.dimension == "time" else 2) and figure.dimension != "times"
    return not is_slight and (is_about_a_source(claim, evidence) or _follows_a_name_in(claim, evidence.named))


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
