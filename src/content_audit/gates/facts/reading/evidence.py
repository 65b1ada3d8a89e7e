"""The dossier, read for what it can support: each point's figures, words and speaker."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from content_audit.core.config.facts import FactsConfig
from content_audit.core.messages import tr
from content_audit.core.result import Related
from content_audit.gates.facts.reading.prose import Prose
from content_audit.gates.facts.reading.speakers import Speaker
from content_audit.site.dossier import Dossier, DossierPoint, read_day
from content_audit.text.figures import Date, Day, Figure, Tokens
from content_audit.text.figures.relative import relative_dates
from content_audit.text.language import guess_locale

_T = TypeVar("_T")

_SHOWN_CHARACTERS = 300
_MOST_CANDIDATES = 60


class DossierQuote(Prose):
    def __init__(
        self, point: DossierPoint, locale: str, speaker: Speaker | None, aliases: Mapping[str, Sequence[str]]
    ) -> None:
        super().__init__(point.quote, guess_locale(point.quote, locale))
        self.point = point
        self.speaker = speaker
        self.dated = read_day(point.date or "")
        self._aliases = aliases

    @cached_property
    def own_keys(self) -> frozenset[str]:
        """Those of the speaker, who is the subject of a sentence that says `we`."""
        name = Prose(self.point.speaker or "", self.tokens.locale)
        return name.keys(name.whole)

    @cached_property
    def said_keys(self) -> frozenset[str]:
        return self.keys(self.whole)

    @cached_property
    def all_keys(self) -> frozenset[str]:
        return self.said_keys | self.own_keys

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every word and key by which the point can hold a name, those of its aliases included."""
        words = {*self.tokens.words, *Tokens(f"{self.point.speaker or ''} {self.point.url or ''}").words}
        words |= self.speaker.words if self.speaker else set()
        for name, others in self._aliases.items():
            spellings = [set(Tokens(spelling).words) for spelling in (name, *others)]
            if any(spelling <= words for spelling in spellings):
                words = words.union(*spellings)
        return frozenset(words) | self.all_keys

    @cached_property
    def calendar(self) -> list[Day]:
        """The dates that tell which year a day with none of its own belongs to."""
        written = (figure.values[0] for figure in self.figures if isinstance(figure, Date) and not figure.is_decade)
        return [day for day in (self.dated, *written) if day and day.year]

    @cached_property
    def facts(self) -> "list[Fact]":
        dateline = [Fact(self, Date(0, 0, (self.dated,)), is_dateline=True)] if self.dated else []
        # With no `date`, a quote may carry its own.
        said_on = self.dated or next((each for each in self.calendar if each.day), Day())
        return [Fact(self, each) for each in (*self.figures, *relative_dates(self.tokens, said_on))] + dateline

    def mentions(self, speaker: Speaker) -> bool:
        if self.speaker and not self.speaker.words.isdisjoint(speaker.words):
            return True
        return speaker.is_in(self, self.whole)


class Fact:
    """A figure that a point holds, in its quote or as its date."""

    def __init__(self, quote: DossierQuote, figure: Figure, *, is_dateline: bool = False) -> None:
        self.quote = quote
        self.figure = figure
        self.is_dateline = is_dateline

    @property
    def point(self) -> DossierPoint:
        return self.quote.point

    @property
    def text(self) -> str:
        if self.is_dateline:
            return self.point.date or ""
        return self.quote.tokens.written(self.figure.first, self.figure.stop)

    @cached_property
    def sentence(self) -> range:
        return self.quote.whole if self.is_dateline else self.quote.sentence(self.figure.first)

    @cached_property
    def clause(self) -> range:
        return self.quote.whole if self.is_dateline else self.quote.clause(self.figure)

    @cached_property
    def clause_keys(self) -> frozenset[str]:
        return self.quote.keys(self.clause)

    @cached_property
    def sentence_keys(self) -> frozenset[str]:
        return self.quote.keys(self.sentence)

    @cached_property
    def head_keys(self) -> frozenset[str]:
        """Those that come before every figure of its sentence, when its own clause has none there."""
        figures = self.quote.figures_in(self.sentence)
        has_its_own = self.quote.keys(range(self.clause.start, self.figure.first))
        return self.quote.keys(range(self.sentence.start, figures[0].first if figures and not has_its_own else 0))

    @cached_property
    def noun(self) -> frozenset[str]:
        return self.quote.noun(self.figure)


class Nearest(NamedTuple):
    quote: DossierQuote
    stretch: range


class _Index(Generic[_T]):
    """Keeps the cost of a look-up the same however large the dossier is."""

    def __init__(self, entries: Iterable[tuple[_T, Iterable[Hashable]]]) -> None:
        self.items: list[_T] = []
        self.places: dict[Hashable, list[int]] = defaultdict(list)
        for place, (item, keys) in enumerate(entries):
            self.items.append(item)
            for key in keys:
                self.places[key].append(place)

    def best(self, keys: Iterable[Hashable]) -> list[_T]:
        """The items that have most of the keys, in the dossier's order. All of them, if they are few."""
        if len(self.items) <= _MOST_CANDIDATES:
            return self.items
        counts = Counter(place for key in keys for place in self.places.get(key, ())[:_MOST_CANDIDATES])
        ranked = sorted(counts, key=lambda place: (-counts[place], -place))[: _MOST_CANDIDATES // 3]
        return [self.items[place] for place in sorted(ranked)]


class DossierEvidence:
    def __init__(self, dossier: Dossier, config: FactsConfig, locale: str) -> None:
        self.dossier = dossier
        names = {*config.aliases, *dossier.aliases}
        aliases = {name: (*config.aliases.get(name, ()), *dossier.aliases.get(name, ())) for name in sorted(names)}
        self.aliases = aliases
        named = dict.fromkeys(point.speaker for point in dossier.points if point.speaker)
        speakers = {name: Speaker(name, _aliases_of(name, aliases)) for name in named}
        self.speakers = list(speakers.values())
        # A source need not share the piece's region, so its separators are read without one.
        language = locale.partition("-")[0]
        self.quotes = [
            DossierQuote(point, language, speakers.get(point.speaker or ""), aliases) for point in dossier.points
        ]
        self.free_words = frozenset(Tokens(" ".join(config.names)).words)
        """Those of the names that need no point."""

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return self.free_words.union(*(quote.vocabulary for quote in self.quotes))

    @cached_property
    def named(self) -> frozenset[str]:
        """The words of the names that the quotes use."""
        names = ((quote, name) for quote in self.quotes for name in quote.names if name.sure)
        words = (word for quote, name in names for word in quote.words(name.stretch))
        return frozenset(words) - self.free_words

    @cached_property
    def years(self) -> frozenset[int | None]:
        """Those in which the points were said."""
        return frozenset(quote.dated.year for quote in self.quotes if quote.dated)

    @cached_property
    def _facts(self) -> _Index[Fact]:
        facts = (fact for quote in self.quotes for fact in quote.facts)
        return _Index((fact, chain(fact.sentence_keys | fact.quote.own_keys, _digits(fact.figure))) for fact in facts)

    @cached_property
    def _sentences(self) -> _Index[Nearest]:
        sentences = (Nearest(quote, sentence) for quote in self.quotes for sentence in quote.sentences)
        return _Index((each, each.quote.keys(each.stretch) | each.quote.own_keys) for each in sentences)

    @cached_property
    def _speakers(self) -> _Index[Speaker]:
        return _Index((speaker, speaker.spellings) for speaker in self.speakers)

    def quote(self, point_id: str) -> DossierQuote | None:
        return next((quote for quote in self.quotes if quote.point.id == point_id), None)

    def facts_near(self, figure: Figure, keys: frozenset[str]) -> list[Fact]:
        """Those that could bear on a figure, by its digits or by the words around it."""
        return list(dict.fromkeys((*self._facts.best(_digits(figure)), *self._facts.best([*keys, *_digits(figure)]))))

    def quotes_near(self, keys: frozenset[str]) -> list[DossierQuote]:
        return list(dict.fromkeys(each.quote for each in self._sentences.best(keys)))

    def speakers_in(self, prose: Prose, stretch: range) -> list[Speaker]:
        return [speaker for speaker in self._speakers.best(prose.words(stretch)) if speaker.is_in(prose, stretch)]

    def nearest(self, keys: frozenset[str]) -> Nearest | None:
        """The sentence of the dossier that shares most of those words."""
        sentences = self._sentences.best(keys)
        return max(sentences, key=lambda each: len(keys & (each[0].keys(each[1]) | each[0].own_keys)), default=None)

    def shown(self, quote: DossierQuote, stretch: range) -> Related:
        """The point beside a finding: its whole quote, or the sentence that matters in a long one."""
        point = quote.point
        text = point.quote if len(point.quote) <= _SHOWN_CHARACTERS else quote.written(stretch)
        credit = ", ".join(filter(None, (point.speaker, point.date)))
        label = tr("point") + f" {point.id}" + (f" ({credit})" if credit else "")
        return Related(label, self.dossier.path, self.dossier.lines[point.id], " ".join(text.split()))

    def shown_nearest(self, keys: frozenset[str]) -> tuple[Related, ...]:
        nearest = self.nearest(keys)
        return (self.shown(*nearest),) if nearest else ()


def _aliases_of(speaker: str, aliases: Mapping[str, Sequence[str]]) -> list[str]:
    words = set(Tokens(speaker).words)
    groups = ((name, *others) for name, others in aliases.items())
    return [each for group in groups if any(set(Tokens(name).words) <= words for name in group) for each in group]


def _digits(figure: Figure) -> Iterator[Hashable]:
    """The same for a number at any scale, and for a date and its year."""
    for value in figure.values:
        yield from (value, ("year", value.year)) if isinstance(value, Day) else [value.normalize().as_tuple().digits]
