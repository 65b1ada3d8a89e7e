"""Which figures are claims. Step numbers, list counts and versions are not, and neither is `one of the reasons`."""

from enum import Enum

from content_audit.content.figures import Amount, Date, Day, Figure
from content_audit.content.figures.tokens import Phrases, word_set
from content_audit.gates.facts.passages import Passage
from content_audit.gates.facts.prose import Prose, is_plural
from content_audit.gates.facts.subjects import is_listed


class Standing(Enum):
    LABEL = "label"
    """It numbers or names something."""
    FAINT = "faint"
    """Ordinary language, unless a point gives another value for the same thing: `the two plans`, `at 10:30`."""
    LOOSE = "loose"
    """A claim when it is said of a source or on its word: `four offices`, `half of them`, `doubled`."""
    CLAIM = "claim"


_LABELS = word_set(
    "step steps paso pasos chapter chapters capitulo capitulos part parte episode episodio ep season temporada "
    "section seccion apartado figure figura fig table tabla page pages pagina paginas p pp pag line linea item point "
    "punto option opcion phase fase stage etapa level nivel tier lesson leccion module modulo tip consejo truco rule "
    "regla question pregunta exercise ejercicio example ejemplo slide diapositiva card tarjeta annex anexo appendix "
    "article articulo art volume volumen vol issue version versions versiones v release build port puerto room sala "
    "aula route ruta top round ronda myth mito mistake error reason razon idea day dia week semana number numero num "
    "# ° § http code codigo status ley decreto reglamento directiva tel telefono phone calle"
)
_DISCOURSE = word_set(
    "ideas questions reasons ways tips steps things mistakes lessons keys rules points parts examples options tricks "
    "takeaways signs habits myths principles thoughts notes caveats checks sections chapters paragraphs words "
    "observations recommendations suggestions conclusions strategies approaches alternatives considerations criteria "
    "factors kinds types pitfalls scenarios details doubts "
    "preguntas razones motivos maneras formas modos consejos pasos cosas lecciones claves reglas puntos partes "
    "ejemplos opciones trucos senales habitos mitos principios reflexiones notas matices comprobaciones secciones "
    "apartados capitulos parrafos palabras observaciones recomendaciones sugerencias conclusiones estrategias "
    "enfoques alternativas consideraciones criterios factores tipos aprendizajes pautas escenarios detalles dudas"
)
_PRESENTING = Phrases(
    {
        True: "here are, here is, here's, below, following, this post, this article, this guide, this video, let's, "
        "we'll cover, i'll, aqui van, aqui tienes, estos son, estas son, te dejo, te cuento, te propongo, veremos, "
        "veamos, repasamos, a continuacion, este articulo, esta guia, este video, esta entrada, siguientes"
    }
)
_SUPPOSING = Phrases(
    {
        "sentence": "imagine, suppose, say you, let's say, picture a, what if, imagina, imaginate, imaginemos, supon, "
        "supongamos, pongamos, digamos que, y si",
        "clause": "if you, if your, if i, si tienes, si tu, si eres, si llevas, si solo tienes, si te, si necesitas",
    }
)
_ADVISING = word_set(
    "take spend give set try pick choose write start block wait ask list tomate toma dedica dedicale dale reserva "
    "prueba elige escoge escribe apunta empieza espera pide piensa haz anota"
)
_IDIOMS = Phrases(
    {
        True: "24/7, 24x7, 1:1, 50/50, 80/20, mil gracias, mil veces, mil y una, a thousand times, a million times, "
        "thanks a million, a hundred times, cien veces, million-dollar question, pregunta del millon, 360°, "
        "180 grados, 180 degrees, think twice, dos veces, 100% sure, 100 % seguro, 100 % segura"
    }
)
_READING_TIME = Phrases({True: "read, reading time, de lectura, tiempo de lectura, lectura de"})
_DEFINITE = word_set("the these those both my your los las estos estas esos esas mis tus otros otras other")
_SUBJECT_MARKS = word_set("a an the el la un una")
_PERSONAL = word_set("i my me we our you your yo mi mis hemos nos nuestro nuestra llevo llevamos tengo tu tus te")
_LISTED_AT_THE_START = word_set("errores errors fallos problemas problems causas causes ventajas benefits")
_LONGEST_LIST = 30


def standing(prose: Prose, figure: Figure, written_on: Day | None = None) -> Standing:
    if isinstance(figure, Date):
        return _of_date(prose, figure, written_on)
    if _is_idiom(prose, figure) or (figure.unit is None and figure.scale == 1 and _is_label(prose, figure)):
        return Standing.LABEL
    if _is_supposed(prose, figure):
        return Standing.LABEL
    if figure.form == "ordinal":
        return Standing.FAINT
    if figure.dimension == "clock":
        return Standing.LOOSE
    return _of_words(prose, figure) if figure.worded else Standing.CLAIM


def _of_date(prose: Prose, date: Date, written_on: Day | None) -> Standing:
    day = date.values[0]
    if not day.month and (_follows_a_name(prose, date) or prose.tokens.word(date.first - 1) in ("©", "#", "/")):
        return Standing.FAINT if prose.tokens.is_word(date.first - 1) else Standing.LABEL
    is_today = written_on and all(part in (None, own) for part, own in zip(day, written_on, strict=True))
    return Standing.FAINT if is_today or not (day.year or day.day) else Standing.CLAIM


def _of_words(prose: Prose, amount: Amount) -> Standing:
    tokens, value = prose.tokens, amount.values[0]
    if amount.form == "share":
        return Standing.CLAIM if amount.parts and amount.parts[1] > 2 else Standing.LOOSE
    if amount.form == "vague" or (amount.dimension == "times" and value <= 10):
        return Standing.LOOSE
    if amount.dimension in ("money", "percent") and value > 1:
        return Standing.CLAIM
    if value <= 1:
        return Standing.FAINT
    counts = amount.unit or prose.noun(amount)
    if value > 12 and not is_personal(prose, amount):
        return Standing.CLAIM if counts or value >= 100 else Standing.LOOSE
    return Standing.LOOSE if counts and tokens.word(amount.first - 1) not in _DEFINITE else Standing.FAINT


def is_personal(prose: Prose, figure: Figure) -> bool:
    """Whether the figure is said of the writer or the reader."""
    return not _PERSONAL.isdisjoint(prose.words(range(prose.sentence(figure.first).start, prose.clause(figure).stop)))


def _is_idiom(prose: Prose, amount: Amount) -> bool:
    tokens = prose.tokens
    nearby = _IDIOMS.within(tokens, amount.first - 2, amount.stop)
    if any(first <= amount.first and amount.stop <= stop for _, first, stop in nearby):
        return tokens.word(amount.stop) not in ("mas", "menos", "faster", "more") and not amount.period
    before = amount.first - (tokens.word(amount.first - 1) == ":")
    reading = _READING_TIME.at(tokens, amount.stop) or _READING_TIME.before(tokens, before)
    decade = (
        tokens.word(amount.stop - 1) == "s" and tokens.word(amount.first).endswith("0") and _is_decade(prose, amount)
    )
    return amount.dimension == "time" and bool(reading or decade)


def _is_decade(prose: Prose, amount: Amount) -> bool:
    before = prose.tokens.word(amount.first - 1)
    return amount.values[0] >= 1000 or before in ("the", "'", "their", "his", "her", "early", "late", "-")


def _is_label(prose: Prose, amount: Amount) -> bool:
    if amount.form != "cardinal" or (amount.hedge and amount.hedge.sure):
        return False
    return _numbers_something(prose, amount) or _is_version(prose, amount) or _counts_a_list(prose, amount)


def _numbers_something(prose: Prose, amount: Amount) -> bool:
    tokens, first, stop = prose.tokens, amount.first, amount.stop
    before = first - 1 - (tokens.word(first - 1) == "." and len(tokens.word(first - 2)) <= 4)
    if tokens.word(before) in ("and", "y", "to", "-", ",", "a", "al", "of", "de", "/") and tokens.is_digits(before - 1):
        earlier = prose.figures_in(range(before - 1, before))  # "steps 2 and 3", "part 1 of 4"
        listed = len(prose.figures_in(range(max(0, before - 12), before))) < 6
        if listed and earlier and isinstance(earlier[0], Amount) and _numbers_something(prose, earlier[0]):
            return not _counts(prose, amount) or tokens.word(before) != ","
    if tokens.word(before) in _LABELS or (tokens.word(before) == "no" and before == first - 2):
        return tokens.word(before) == "top" or not _counts(prose, amount)
    if tokens.word(before) in ("anos", "siglo") or tokens.word(first).startswith("00"):
        return True
    if tokens.word(first - 1) in ("[", "(") and tokens.word(stop) in ("]", ")") and amount.values[0] < 10:
        return True
    enumerates = tokens.word(stop) in (".", ")", ":", "/", "-", "—", ",") and amount.values[0] <= _LONGEST_LIST
    opens = first == prose.sentence(first).start or (first == 2 and tokens.word(1) == "/")
    in_cell = isinstance(prose, Passage) and prose.kind == "cell"
    return (
        opens
        and amount.values[0] % 1 == 0
        and (enumerates or first == 2)
        and not in_cell
        and not _hyphened(prose, stop)
    )


def _hyphened(prose: Prose, index: int) -> bool:
    return prose.tokens.word(index) == "-" and prose.tokens.glued(index + 1)


def _counts(prose: Prose, amount: Amount) -> bool:
    """Whether a plural noun follows. An English verb ends in `s` too, so there the noun must be a known one."""
    word = prose.tokens.word(amount.stop)
    if not is_plural(word) or not prose.key(amount.stop):
        return False
    next_is_object = prose.tokens.word(amount.stop + 1) in _SUBJECT_MARKS or prose.tokens.is_digits(amount.stop + 1)
    known = is_listed(prose.key(amount.stop)) and not next_is_object and amount.values[0] > 12
    return prose.language != "en" or known or amount.values[0] >= 100


def _is_version(prose: Prose, amount: Amount) -> bool:
    tokens = prose.tokens
    if amount.worded or not tokens.word(amount.first).replace(".", "").isdecimal():
        return False
    if tokens.word(amount.stop) == "." and tokens.word(amount.stop + 1) == "x":
        return True
    if _hyphened(prose, amount.first - 1) and tokens.glued(amount.first - 1) and tokens.is_word(amount.first - 2):
        return True
    dotted = "." in tokens.word(amount.first) and amount.values[0] < 1000
    if dotted and isinstance(prose, Passage) and prose.kind == "heading" and amount.first == 0:
        return True
    return _follows_a_name(prose, amount, even_first=dotted) and (dotted or not _counts(prose, amount))


def _follows_a_name(prose: Prose, figure: Figure, *, even_first: bool = False) -> bool:
    index = figure.first - 1
    if not prose.tokens.is_capitalised(index) or not prose.key(index):
        return False
    if isinstance(prose, Passage) and prose.is_title_case and is_listed(prose.key(index)):
        return False
    written = prose.tokens.written(index)
    marked = index != prose.sentence(index).start or written[1:] != written[1:].lower()
    return (
        marked
        or even_first
        or not (is_listed(prose.key(index)) or (prose.noun(figure) and _is_noun_after(prose, figure)))
    )


def _is_noun_after(prose: Prose, figure: Figure) -> bool:
    following = range(figure.stop, figure.stop + (3 if prose.language == "en" else 1))
    return prose.language != "en" or any(
        is_plural(prose.tokens.word(index)) and is_listed(prose.key(index)) for index in following
    )


def _counts_a_list(prose: Prose, amount: Amount) -> bool:
    tokens, value = prose.tokens, amount.values[0]
    if value > _LONGEST_LIST or value % 1:
        return False
    following = tokens.words[amount.stop : amount.stop + 3]
    nouns = [word for word in following if is_plural(word) or word in _DISCOURSE or not word.isalpha()][:2]
    sentence = prose.sentence(amount.first)
    if _DISCOURSE.intersection(nouns[:1] if prose.language == "en" else nouns):
        return amount.worded or amount.first == sentence.start or not _names_someone(prose, sentence, amount)
    if amount.first == sentence.start and _LISTED_AT_THE_START.intersection(nouns) and not amount.hedge:
        return tokens.word(sentence.stop - 1) != "." or "que" in following or "that" in following
    if _PRESENTING.within(tokens, max(sentence.start, amount.first - 5), amount.first):
        return True
    if not isinstance(prose, Passage):
        return False
    if prose.kind in ("title", "heading") and not any(map(prose.key, range(amount.first))):
        return bool(nouns) and not _names_someone(prose, range(amount.first), amount)
    return sentence.stop == len(tokens) and value == _items_after(prose)


def _names_someone(prose: Prose, sentence: range, amount: Amount) -> bool:
    """ "Acme ships 12 rules" is about Acme, where "12 rules for writing" is about the piece."""
    title_case = isinstance(prose, Passage) and prose.is_title_case
    names = prose.names_in(range(sentence.start, amount.first))
    return not title_case and any(name.sure for name in names)


def _items_after(passage: Passage) -> int:
    count, item = 0, passage.following
    while item and item.kind == "item" and item.lead_in is passage:
        count, item = count + 1, item.following
    return count


def _is_supposed(prose: Prose, amount: Amount) -> bool:
    """A figure that the reader is asked to imagine, or told to try."""
    tokens, sentence = prose.tokens, prose.sentence(amount.first)
    start = sentence.start + (not tokens.is_word(sentence.start))
    before = tokens.words[start : amount.first]
    if supposed := _SUPPOSING.at(tokens, start):
        return supposed[0] == "sentence" or ("," not in before and len(before) <= 6)
    return (
        tokens.word(start) in _ADVISING
        and len(before) <= 3
        and amount.dimension in (None, "time")
        and amount.values[0] <= 60
    )
