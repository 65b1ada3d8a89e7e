"""Where a text gives its source: `according to Acme`, `dice la empresa`, a signature under a quotation."""

from collections.abc import Iterator
from typing import NamedTuple

from content_audit.gates.facts.reading.evidence import DossierEvidence
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.prose import Prose
from content_audit.gates.facts.reading.speakers import Speaker
from content_audit.gates.facts.reading.word_keys import is_listed
from content_audit.lang import word_lists
from content_audit.text.figures.tokens import Phrases, Tokens, conjugated, is_plural, word_set

_CUES = Phrases(
    {
        "before_source": "according to, in the words of, data from, figures from, numbers from, reported by, "
        "claimed by, said by, stated by, published by, cited by, measured by, citing, source:, sources:, "
        "if you believe, to hear, going by, a tenor de, fiamos de, de creer a, segun, de acuerdo con, de acuerdo a, "
        "a juicio de, a decir de, en palabras de, datos de, cifras de, cifra de, calculos de, estimacion de, "
        "estimaciones de, fuente:, fuentes:, si creemos a, hacemos caso a, declarado por, declarada por, "
        "anunciado por, anunciada por, publicado por, publicados por, facilitados por",
        "says": "says, said, say, saying, claimed, claiming, stated, asserts, asserted, insists, insisted, boasts, "
        "boasted, touts, touted, advertises, announces, announced, told, tell, tells, writes, wrote, argues, argued, "
        "maintains, stresses, emphasises, emphasizes, contends, believes, guarantees, thinks, reckons, admits, "
        "admitted, acknowledges, explains, explained, warns, warned, concludes, concluded, declares, declared, "
        "expects, expecting, hopes, forecasts, predicts, espera, esperan, preve, preven, "
        "promised, puts it, found that, finds that, calls it, describes, described, "
        "dice, dicen, dijo, dijeron, dicho, decia, afirmado, asegurado, anunciado, sostiene, sostienen, sostuvo, "
        "advierte, advierten, advirtio, concluye, concluyen, concluyo, defiende, defienden, se atribuye, le atribuye, "
        "lo resume, resume asi, cuenta que, cuentan que, cifra en, cifra el, cifra la, cifran, habla de, hablan de, "
        "se jacta, cree que, creen que, "
        + conjugated(
            "afirmar, asegurar, declarar, anunciar, presumir, prometer, reconocer, explicar, escribir, senalar, "
            "subrayar, insistir, reportar, comunicar, informar de, informar que, indicar que, apuntar que, "
            "calcular que, estimar que, admitir que, destacar que, situar, calificar, describir, alardear, recalcar, "
            "garantizar, considerar que, argumentar, alegar"
        ),
        "may_say": "pitch, points to, promise, claims, claim, reports, report, reported, states, estimates, "
        "estimated, notes, noted, promises, cites, quotes, puts, credits, measured, rates, counts, counted, "
        "is right, is correct, "
        "is to be believed, tiene razon, calls, called, llama, adds, added, cifra, estima, anade, attributes, "
        "calculates, suggests, indicates, atribuye, calcula un, calcula una, calcula en, indica, apunta, informa, "
        "destaca, recoge, publica, exhibe, reivindica, promesa",
        "own": "self-reported, vendor-reported, company-reported, a claimed, autorreportado, autodeclarado, "
        "a su decir, en sus palabras",
        "evidence": "figures, numbers, data, test, tests, testing, benchmark, benchmarks, measurements, account, "
        "telling, analysis, estimate, count, survey, study, evaluation, results, metrics, datos, cifras, prueba, "
        "pruebas, medicion, mediciones, calculos, cuentas, analisis, encuesta, estudio, evaluacion, resultados, "
        "metricas",
        "per": "per, para",
    }
)
_STAND_INS = word_lists.words("facts.source_phrases_stand_ins")
_PARTICULAR = word_lists.words("facts.source_phrases_particular")
_OUTSIDERS = word_lists.words("facts.source_phrases_outsiders")
_BETWEEN = word_lists.words("facts.source_phrases_between") | word_set("'")
_BEFORE_A_VERB = word_lists.words("facts.source_phrases_before_a_verb") | word_set(",")
_BEFORE_AN_INVERSION = word_lists.words("facts.source_phrases_before_an_inversion")
_OURS = word_lists.words("facts.source_phrases_ours")
_IN_HOUSE = word_lists.words("facts.source_phrases_in_house")
_MADE_BY = Phrases({True: word_lists.words("facts.source_phrases_made_by")})
_ALSO_PRODUCTS = word_lists.words("facts.source_phrases_also_products")
_FRAMES = word_lists.words("facts.source_phrases_frames")
_SHOWING = word_lists.words("facts.source_phrases_showing") | word_set(", :")
_ARTICLES = word_set("the el la los las")
_POSSESSIVES = word_set("his her its their su sus")
_QUOTATION_ENDS = word_set('. ! ? … " ” »')
_SOURCE_WORDS = 8
_SIGNATURE_WORDS = 16


class Credit(NamedTuple):
    """One place where a sentence gives its source."""

    speakers: list[Speaker]
    """Those of the dossier that it names."""
    is_stranger: bool = False
    """It names someone else, or nobody in particular: `according to experts`."""
    is_named: bool = False
    """It is someone in particular, unlike in `people say`."""


def credits_in(prose: Prose, stretch: range, evidence: DossierEvidence) -> Iterator[Credit]:
    for cue, first, stop in _CUES.within(prose.tokens, stretch.start, stretch.stop):
        if credit := _read_cue(prose, stretch, cue, range(first, stop), evidence):
            yield credit


def has_a_word_of_saying(prose: Prose, stretch: range) -> bool:
    """Whoever it is that says it."""
    tokens = prose.tokens
    for index in stretch:
        before = tokens.word(index - 1)
        # "Its makers claim" has a verb, where "insurance claims" has a noun.
        is_a_noun = is_plural(tokens.word(index)) and bool(prose.key(index - 1) or before == "s")
        is_a_noun = is_a_noun and tokens.word(index - 2) != "the"
        forms = (Tokens(tokens.word(index) + ending) for ending in ("", "s"))
        cues = {found[0] for form in forms if (found := _CUES.at(form, 0))}
        if "says" in cues or ("may_say" in cues and not is_a_noun) or ("evidence" in cues and before in _POSSESSIVES):
            return True
    return False


def _read_cue(prose: Prose, stretch: range, cue: str, words: range, evidence: DossierEvidence) -> Credit | None:
    tokens, first, stop = prose.tokens, words.start, words.stop
    after = _until_pause(prose, range(stop, min(stretch.stop, stop + _SOURCE_WORDS)))
    if cue == "own":
        return None if tokens.word(first - 1) in _OURS else Credit([])
    if cue == "evidence":
        return _whose_evidence(prose, first, evidence)
    if cue == "before_source":
        return _credit(prose, after, evidence)
    if cue == "per":
        # "Per Acme, …" and "Para Acme, …", but not "per user" or "built para Acme".
        apart = not tokens.is_word(first - 1) and tokens.word(after.stop) in (",", ".", ")") and len(after) <= 3
        credit = _credit(prose, after, evidence)
        return credit if apart and not credit.is_stranger else None
    that = tokens.word(stop) in ("that", "que")
    inverted = tokens.word(first - 1) in _BEFORE_AN_INVERSION or (
        first > stretch.start and not tokens.is_word(first - 1)
    )
    if inverted and not that and (credit := _credit(prose, after, evidence)).speakers:
        return credit if cue == "says" or evidence.speakers_in(prose, after[:2]) else None
    second_verb = tokens.word(first - 1) in ("and", "y")  # "The insurer grew and says…"
    if cue == "says" or that or (second_verb and tokens.word(first) in ("report", "reports", "claim", "claims")):
        follows = inverted and not that and 0 < len(after) <= 4 and tokens.word(first - 1) != "que"
        subject = after if follows else _subject(prose, stretch, first)
        # "The insurer says" stands for a source, and "which says a lot" for none.
        described = tokens.word(subject.start) in _ARTICLES and (len(subject) == 2 or second_verb)
        credit = _credit(prose, subject, evidence)
        if cue == "says" and described and not credit.is_named and _OUTSIDERS.isdisjoint(prose.words(subject)):
            return credit._replace(is_stranger=False)
        return credit if (cue == "says" or not credit.is_stranger) and tokens.word(first - 1) != "which" else None
    return _by_its_neighbour(prose, first, evidence)


def _whose_evidence(prose: Prose, noun: int, evidence: DossierEvidence) -> Credit | None:
    """`Acme's tests`, `en pruebas de la propia Acme` and `an internal study`, but not `our own tests`."""
    tokens = prose.tokens
    if _OURS.intersection(tokens.words[max(0, noun - 2) : noun]):
        return None
    if _IN_HOUSE.intersection((tokens.word(noun - 1), tokens.word(noun + 1))):
        return Credit([])
    # "Las pruebas de Acme tardan 3 s" are a product, where "en las pruebas de Acme" are a source.
    framed = _FRAMES.intersection(tokens.words[max(0, noun - 4) : noun])
    if link := _MADE_BY.at(tokens, noun + 1):
        speakers = evidence.speakers_in(prose, range(link[1], link[1] + 1))
        return Credit(speakers) if speakers and framed else None
    introduces = is_plural(tokens.word(noun)) and tokens.word(prose.sentence(noun).stop - 1) == ":"
    speaks = framed or introduces or tokens.word(noun + 1) in _SHOWING
    # "Acme's headline numbers" has a word between the owner and the noun.
    described = prose.key(noun - 1) and tokens.word(noun - 2) in ("s", "'", "its", "their")
    return _by_its_neighbour(prose, noun - bool(described), evidence) if speaks else None


def _by_its_neighbour(prose: Prose, index: int, evidence: DossierEvidence) -> Credit | None:
    """`Claims` and `reports` are nouns too, so they credit only the source that stands right before them."""
    tokens = prose.tokens
    subject = next((before for before in range(index - 1, -1, -1) if tokens.word(before) not in _BETWEEN), -1)
    speakers = evidence.speakers_in(prose, range(max(0, subject), subject + 1))
    if tokens.word(index) in ("adds", "added", "anade") and tokens.is_word(index + 1) | tokens.is_digits(index + 1):
        return None
    possessed = tokens.word(index - 1) in ("s", "its", "their")
    if possessed and tokens.word(index) in _ALSO_PRODUCTS and tokens.word(index + 1) not in _SHOWING:
        return None
    return Credit(speakers) if speakers or tokens.word(subject) in _STAND_INS else None


def _until_pause(prose: Prose, stretch: range) -> range:
    pauses = (index for index in stretch if prose.tokens.word(index) in (",", ";", ":", ")"))
    return range(stretch.start, next(pauses, stretch.stop))


def _subject(prose: Prose, sentence: range, verb: int) -> range:
    """The words before a verb, back to the pause before them, and further if they hold no subject."""
    for index in range(verb - 2, sentence.start - 1, -1):
        if prose.tokens.word(index) in (",", ";", ":", "(", "—") and prose.tokens.word(verb - 1) != ",":
            near = range(index + 1, verb)
            if prose.keys(near) or _STAND_INS.intersection(prose.words(near)):
                return near
    return range(sentence.start, verb)


def _credit(prose: Prose, source: range, evidence: DossierEvidence) -> Credit:
    if speakers := evidence.speakers_in(prose, source):
        return Credit(speakers)
    words = set(prose.words(source))
    names = prose.names_in(source)
    named = any(name.sure or (len(source) <= 2 and not is_listed(prose.key(name.first))) for name in names)
    if named or words & _OUTSIDERS:
        return Credit([], is_stranger=True, is_named=named)
    # "Según el plan" means "depending on the plan", and "se dice" credits nobody. Spanish may leave the subject out.
    unsaid = words <= _BEFORE_A_VERB
    speaks = unsaid or words & (_STAND_INS | _PARTICULAR) or _CUES.within(prose.tokens, source.start, source.stop)
    return Credit([], is_stranger=not speaks, is_named=bool(words & _PARTICULAR))


def signers(quotation: Passage, evidence: DossierEvidence) -> list[Speaker]:
    """The speakers that a block quotation is put down to, in the line that introduces it or after a dash."""
    places: list[tuple[Prose, range]] = [(quotation, range(signature_at(quotation), len(quotation.tokens)))]
    if quotation.lead_in and quotation.lead_in.kind != "heading":
        places.append((quotation.lead_in, quotation.lead_in.sentences[-1]))
    if quotation.following and signature_at(quotation.following) == 0:
        places.append((quotation.following, quotation.following.whole))
    return [speaker for prose, stretch in places for speaker in evidence.speakers_in(prose, stretch)]


def signature_at(prose: Prose) -> int:
    """Where `— Ada Lovelace` starts. The length of the text when it is not signed."""
    tokens = prose.tokens
    for index in range(max(0, len(tokens) - _SIGNATURE_WORDS), len(tokens)):
        after_an_end = index == 0 or tokens.word(index - 1) in _QUOTATION_ENDS
        if tokens.word(index) in ("—", "-", "―") and after_an_end and tokens.is_capitalised(index + 1):
            return index
    return len(tokens)
