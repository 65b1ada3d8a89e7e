"""The figures, dates, names, quotations and links of a rewrite that are in nothing the model was given."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from content_audit.core.result import Finding
from content_audit.features.rewrite.gaps import MARK
from content_audit.formats.document import GAP, Block, Document
from content_audit.gates.audit import INVENTED_FACT
from content_audit.gates.facts import is_an_honest_rounding
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Date, Day, Tokens, find_figures, find_names
from content_audit.text.folding import fold
from content_audit.text.language import guess_locale
from content_audit.text.quotations import QuotationFinder
from content_audit.text.words import words_of

_QUOTED = re.compile(r'«([^«»]+)»|“([^“”]+)”|"([^"]+)"')
_OMISSION = re.compile(r"…|\.\.\.")
_NUMBERED = word_lists.words("facts.identifiers_numbered")
_FEWEST_QUOTED_WORDS = 4
_MOST_IN_A_TURN_OF_PHRASE = 3
"""As in "two ways" or "the three of us", which claim nothing."""


class Given:
    """What a rewrite may draw on."""

    def __init__(self, texts: Iterable[str], declared_locale: str | None) -> None:
        self._texts = [text for text in texts if text.strip()]
        self._declared = declared_locale
        self._amounts: set[tuple[Decimal, str | None]] = set()
        self._roundable: list[Amount] = []
        self._days: set[Day] = set()
        for text in self._texts:
            locale = guess_locale(text, declared_locale)
            for figure in (each for line in text.split("\n\n") for each in find_figures(Tokens(line, locale))):
                self._learn(figure)
        words = [word for text in self._texts for word in words_of(text)]
        self._vocabulary = frozenset(letters for text in self._texts for letters in _letters(text))
        self._finder = QuotationFinder(words)

    def _learn(self, figure: Amount | Date) -> None:
        if isinstance(figure, Date):
            self._days.update(figure.values)
            self._amounts.update((Decimal(day.year), None) for day in figure.values if day.year)
            return
        self._roundable.append(figure)
        self._amounts.update((value, unit) for value in figure.values for unit in (figure.dimension, None))
        self._amounts.update((part, None) for part in figure.parts)

    def inventions_in(self, document: Document) -> list[Finding]:
        """The first use of each."""
        locale = guess_locale(" ".join(block.text for block in document.blocks), self._declared)
        places = [
            (block.text[start:end], block.locate(start, end))
            for block in document.blocks
            for start, end in self._new_in(block, locale, document)
        ]
        links = (link for link in document.links if "://" in link.target)
        places += [
            (link.target, document.source.locate(link.start, link.end))
            for link in links
            if not any(link.target.partition("://")[2].partition(GAP)[0].rstrip("/") in text for text in self._texts)
        ]
        first = {fold(words): (words, where) for words, where in reversed(places)}
        found = (INVENTED_FACT.at(where, key, words=words) for key, (words, where) in first.items())
        return sorted(found, key=lambda finding: (finding.line, finding.column))

    def _new_in(self, block: Block, locale: str, document: Document) -> Iterator[tuple[int, int]]:
        text = MARK.sub(lambda found: " " * len(found[0]), block.text)
        tokens = Tokens(text, locale)
        for figure in find_figures(tokens):
            is_given = self._has_date(figure) if isinstance(figure, Date) else self._has_amount(figure)
            if not is_given and not (isinstance(figure, Amount) and _claims_nothing(figure, tokens, block, document)):
                yield tokens.span(figure.first, figure.stop)
        for name in () if _is_title_case(block) else find_names(tokens):
            if name.sure and not self._vocabulary.issuperset(_letters(tokens.written(name.first, name.stop))):
                yield tokens.span(name.first, name.stop)
        quoted = (
            [(0, len(text))] if block.quoted else [each.span(each.lastindex or 0) for each in _QUOTED.finditer(text)]
        )
        yield from (span for span in quoted if not self._has_quotation(text[slice(*span)]))

    def _has_amount(self, amount: Amount) -> bool:
        is_exact = any((value, amount.dimension) in self._amounts for value in amount.values)
        return is_exact or any(is_an_honest_rounding(amount, given) for given in self._roundable)

    def _has_date(self, date: Date) -> bool:
        """It may say less than a date that was given, and never more."""
        years = (Decimal(day.year) for day in date.values if day.year and not day.month)
        is_a_number = any((year, None) in self._amounts for year in years)
        pairs = (zip(day, known, strict=True) for day in date.values for known in self._days)
        return is_a_number or any(all(part in (None, given) for part, given in pair) for pair in pairs)

    def _has_quotation(self, quotation: str) -> bool:
        parts = [words for words in map(words_of, _OMISSION.split(quotation)) if words]
        return sum(map(len, parts)) < _FEWEST_QUOTED_WORDS or all(map(self._finder.places, parts))


def _letters(text: str) -> list[str]:
    """A name may end where a word does not, as in "ARMv7"."""
    return re.findall(r"[^\W\d_]+", fold(text))


def _claims_nothing(amount: Amount, tokens: Tokens, block: Block, document: Document) -> bool:
    """A turn of phrase, the number of a step, or a count of the piece's own steps."""
    value = amount.values[0]
    if amount.form == "ordinal" and (amount.worded or block.kind == "heading"):
        return True
    if amount.worded and amount.form == "cardinal" and value <= (1 if amount.unit else _MOST_IN_A_TURN_OF_PHRASE):
        return True
    headings, items = (sum(each.kind == kind for each in document.blocks) for kind in ("heading", "item"))
    is_a_step = block.kind == "heading" and value <= headings
    if (label := tokens.word(amount.first - 1)) in _NUMBERED:
        labelled = sum(len(re.findall(rf"\b{re.escape(label)} \d", fold(each.text))) for each in document.blocks)
        is_a_step |= value <= max(headings, items, labelled)
    return amount.unit is None and (is_a_step or (block.kind in ("title", "heading") and value in (headings, items)))


def _is_title_case(block: Block) -> bool:
    """Capitals then say nothing about names."""
    long_words = [word for word in block.text.split() if len(word) > 3 and word[0].isalpha()]
    return block.kind in ("title", "heading") and len(long_words) > 1 and all(word[0].isupper() for word in long_words)
