"""Everything that code alone can say of a piece beside its dossier."""

from collections.abc import Iterator
from functools import cached_property

from content_audit.core.config.facts import FactsConfig
from content_audit.core.messages import tr
from content_audit.core.result import Finding, Location, Related, Severity
from content_audit.formats.document import Directive
from content_audit.gates.facts import rules
from content_audit.gates.facts.details import ClaimEntry, FactsDetails
from content_audit.gates.facts.links import SourceLink, trace_links
from content_audit.gates.facts.quotations import Quotation, trace_quotations
from content_audit.gates.facts.reading.evidence import DossierEvidence, Fact, Nearest
from content_audit.gates.facts.reading.passages import piece_locale, read_passages
from content_audit.gates.facts.reading.prose import Prose
from content_audit.gates.facts.tracing.trace import TracedFigure, trace_figures
from content_audit.gates.facts.unknown_names import unknown_names
from content_audit.site.dossier import Dossier, read_day
from content_audit.site.piece import Piece
from content_audit.text.figures import Amount
from content_audit.text.folding import fold
from content_audit.text.language import FUNCTION_WORDS

_FIGURE_RULES = {
    "missing": rules.UNSOURCED_FIGURE,
    "loose": rules.UNSOURCED_FIGURE,
    "changed": rules.CHANGED_FIGURE,
    "unit": rules.CHANGED_FIGURE,
    "rounding": rules.UNMARKED_ROUNDING,
    "hedge": rules.DROPPED_HEDGE,
    "subject": rules.OTHER_SUBJECT,
    "unsure_subject": rules.OTHER_SUBJECT,
    "unattributed": rules.UNATTRIBUTED,
}
_SEVERITIES: dict[str | None, Severity] = {
    "loose": "advice",
    "unlisted": "advice",
    "unsure_subject": "review",
    "unsure_translation": "review",
}
_QUOTATION_RULES = {
    "missing": rules.UNSOURCED_QUOTATION,
    "altered": rules.UNSOURCED_QUOTATION,
    "speaker": rules.MISATTRIBUTED_QUOTATION,
    "translated": rules.TRANSLATED_QUOTATION,
    "unsure_translation": rules.TRANSLATED_QUOTATION,
}


class CodeChecks:
    def __init__(self, piece: Piece, dossier: Dossier, config: FactsConfig) -> None:
        self.piece = piece
        self.config = config
        self.locale = piece_locale(piece)
        self.reads_words = self.locale.partition("-")[0] in FUNCTION_WORDS
        """Whether the grammar knows the piece's language."""
        self.passages = read_passages(piece, self.locale)
        self.evidence = DossierEvidence(dossier, config, self.locale)
        self._marks = [directive for directive in piece.document.directives if directive.verb == "own"]

    @cached_property
    def figures(self) -> list[TracedFigure]:
        return list(trace_figures(self.passages, self.evidence, read_day(self.piece.meta.date or "")))

    @cached_property
    def quotations(self) -> list[Quotation]:
        return list(trace_quotations(self.passages, self.evidence))

    @cached_property
    def links(self) -> list[SourceLink]:
        return list(trace_links(self.piece.document, self.passages, self.evidence, self.config.links))

    def mark_of(self, trace: TracedFigure) -> Directive | None:
        """The comment by which the writer answers for a figure that no point supports."""
        passage, figure = trace.claim.passage, trace.claim.figure
        if trace.fault is None or passage.block.source is not self.piece.document.source:
            return None
        marks = (mark for mark in self._marks if mark.reason and mark.start <= passage.offset(figure.first) < mark.end)
        return next((mark for mark in marks if _names_figure(mark, trace)), None)

    def findings(self) -> Iterator[Finding]:
        yield from (self._figure_finding(trace) for trace in self.figures if trace.fault)
        yield from (self._quotation_finding(quotation) for quotation in self.quotations if quotation.fault)
        for link in (link for link in self.links if link.fault):
            severity, related, url = _SEVERITIES.get(link.fault), self._shown(link.nearest), link.link.target
            yield rules.UNSOURCED_LINK.at(self._link_place(link), url, severity=severity, related=related, url=url)
        for name in unknown_names(self.passages, self.evidence):
            related = self.evidence.shown_nearest(name.passage.keys(name.passage.sentence(name.stretch.start)))
            yield rules.UNKNOWN_NAME.at(name.place, fold(name.text), related=related, name=name.text)
        used = {self.mark_of(trace) for trace in self.figures}
        yield from (rules.IDLE_OWN_MARK.at(mark.where, mark.argument) for mark in self._marks if mark not in used)

    def details(self) -> FactsDetails:
        """Each figure, quotation and source link with its place and its point, for the informe."""
        return {
            "dossier": self.evidence.dossier.path,
            "figures_traced": self.reads_words,
            "figures": [self.figure_entry(trace) for trace in self.figures],
            "quotations": [
                self._entry(each.words.text, each.words.place, each.fault, each.nearest) for each in self.quotations
            ],
            "links": [
                self._entry(each.link.target, self._link_place(each), each.fault, each.nearest) for each in self.links
            ],
        }

    def figure_entry(self, trace: TracedFigure) -> ClaimEntry:
        nearest = Nearest(trace.fact.quote, trace.fact.sentence) if trace.fact else None
        entry = self._entry(trace.claim.text, trace.claim.place, trace.fault, nearest)
        entry["kind"] = "amount" if isinstance(trace.claim.figure, Amount) else "date"
        if mark := self.mark_of(trace):
            entry["state"], entry["reason"] = "own", mark.reason
        return entry

    def _entry(self, text: str, place: Location, fault: str | None, nearest: Nearest | None) -> ClaimEntry:
        """Only what is traced has a point. A finding shows the nearest one of the rest."""
        traced = None if fault else nearest
        return ClaimEntry(
            text=text,
            path=place.path,
            line=place.line,
            column=place.column,
            state="traced" if traced else "untraced",
            point=traced.quote.point.id if traced else None,
            quote=self.evidence.shown(*traced).text if traced else None,
        )

    def _figure_finding(self, trace: TracedFigure) -> Finding:
        claim, fact = trace.claim, trace.fact
        facts = [each for each in (fact, trace.rival) if each]
        related = tuple(dict.fromkeys(self.evidence.shown(each.quote, each.sentence) for each in facts))
        related = related or self.evidence.shown_nearest(claim.keys)
        # The noun is part of the fault, so that an old "40 clinics" does not excuse a new "40 hospitals".
        key = " ".join((fold(claim.text), *sorted(claim.noun)))
        if mark := self.mark_of(trace):
            identity = f"{key}\0{mark.reason}"
            return rules.OWN_FIGURE.at(claim.place, identity, related=related, figure=claim.text, reason=mark.reason)
        hedge = fact.figure.hedge if fact and isinstance(fact.figure, Amount) else None
        return _FIGURE_RULES[trace.fault or ""].at(
            claim.place,
            key,
            severity=_SEVERITIES.get(trace.fault),
            related=related,
            figure=claim.passage.phrase(claim.figure) if trace.fault == "unit" else claim.text,
            point=fact.point.id if fact else "",
            source=_source_words(fact, trace) if fact else "",
            hedge=hedge.words if hedge else "",
            speaker=_speaker(fact.point.speaker if fact else None),
        )

    def _quotation_finding(self, quotation: Quotation) -> Finding:
        point = quotation.nearest.quote.point if quotation.nearest else None
        return _QUOTATION_RULES[quotation.fault or ""].at(
            quotation.words.place,
            fold(quotation.words.text),
            severity=_SEVERITIES.get(quotation.fault),
            related=self._shown(quotation.nearest),
            quotation=quotation.words.text,
            point=point.id if point else "",
            speaker=_speaker(point.speaker if point else None),
        )

    def _shown(self, nearest: Nearest | None) -> tuple[Related, ...]:
        return (self.evidence.shown(*nearest),) if nearest else ()

    def _link_place(self, link: SourceLink) -> Location:
        return self.piece.document.source.locate(link.link.start, link.link.end)


def _names_figure(mark: Directive, trace: TracedFigure) -> bool:
    named = Prose(mark.argument, trace.claim.passage.tokens.locale).figures
    return not mark.argument or any(set(figure.values) & set(trace.claim.figure.values) for figure in named)


def _source_words(fact: Fact, trace: TracedFigure) -> str:
    if trace.fault == "unit":
        return fact.quote.phrase(fact.figure)
    # The two may be written alike and differ in a scale that is said once: "de 96 a 71 millones".
    return fact.quote.written(fact.clause) if fact.text == trace.claim.text else fact.text


def _speaker(name: str | None) -> str:
    return name or tr("the source")
