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
from content_audit.gates.facts.restatements import Restatement, find_restatements
from content_audit.gates.facts.tracing.standing import is_a_common_word, is_strictly_a_claim
from content_audit.gates.facts.tracing.trace import trace_figures
from content_audit.gates.facts.tracing.traced_figure import TracedFigure
from content_audit.gates.facts.unknown_names import unknown_names
from content_audit.site.dossier import Dossier, read_day
from content_audit.site.piece import Piece
from content_audit.text.figures import Amount
from content_audit.text.folding import fold
from content_audit.text.language import FUNCTION_WORDS

_FIGURE_RULES = {
    "missing": rules.UNSOURCED_FIGURE,
    "minor": rules.MINOR_FIGURE,
    "number": rules.NUMBER_ONLY,
    "changed": rules.CHANGED_FIGURE,
    "unit": rules.CHANGED_FIGURE,
    "rounding": rules.UNMARKED_ROUNDING,
    "hedge": rules.DROPPED_HEDGE,
    "direction": rules.REVERSED_DIRECTION,
    "sum": rules.WRONG_SUM,
    "subject": rules.OTHER_SUBJECT,
    "unattributed": rules.UNATTRIBUTED,
}
_QUOTATION_RULES = {
    "missing": rules.UNSOURCED_QUOTATION,
    "altered": rules.UNSOURCED_QUOTATION,
    "speaker": rules.MISATTRIBUTED_QUOTATION,
    "unsure_speaker": rules.MISATTRIBUTED_QUOTATION,
    "translated": rules.TRANSLATED_QUOTATION,
    "unsure_translation": rules.TRANSLATED_QUOTATION,
}
_STATES = {None: "traced", "number": "number_only", "minor": "minor"}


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
        """A judge replaces those whose doubt it clears."""
        return trace_figures(self.passages, self.evidence, read_day(self.piece.meta.date or ""))

    @cached_property
    def quotations(self) -> list[Quotation]:
        return list(trace_quotations(self.passages, self.evidence))

    @cached_property
    def restatements(self) -> list[Restatement]:
        """A judge removes those that it finds in their point."""
        return find_restatements(self.passages, self.evidence)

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

    def doubt_severity(self) -> Severity:
        """For what is missing, and so cannot be shown to be wrong."""
        return "block" if self.config.strict else "review"

    def findings(self) -> Iterator[Finding]:
        altered = {each.words.passage: each.words.stretch for each in self.quotations if each.fault == "altered"}
        faults: dict[object, list[TracedFigure]] = {}
        for trace in (trace for trace in self.figures if trace.fault):
            claim = trace.claim
            # One slip may touch two figures: both ends of a change, or all that a sentence fails to attribute.
            shared = trace.fault in ("unattributed", "direction", "minor")
            key = (claim.passage, claim.sentence, trace.fault, trace.fact and trace.fact.quote, self._severity(trace))
            is_noise = is_a_common_word(claim.figure) or (trace.fault == "number" and trace.is_slight)
            is_noise = is_noise and key[-1] == "advice" and not self.mark_of(trace)
            if not is_noise and claim.figure.first not in altered.get(claim.passage, ()):
                faults.setdefault(key if shared and not self.mark_of(trace) else claim, []).append(trace)
        yield from map(self._figure_finding, faults.values())
        yield from (self._quotation_finding(quotation) for quotation in self.quotations if quotation.fault)
        yield from map(self._restatement_finding, self.restatements)
        for link in (link for link in self.links if link.fault):
            severity = self.doubt_severity() if link.fault == "missing" else "advice"
            related, url = self._shown(link.nearest), link.link.target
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
                self._entry(each.words.text, each.words.place, None if each.fault else each.nearest)
                for each in self.quotations
            ],
            "links": [
                self._entry(each.link.target, self._link_place(each), None if each.fault else each.nearest)
                for each in self.links
            ],
        }

    def figure_entry(self, trace: TracedFigure) -> ClaimEntry:
        fact = trace.fact if trace.fault in (None, "number") else None
        whole = fact and (fact.quote.whole if trace.sum else fact.sentence)
        entry = self._entry(trace.claim.text, trace.claim.place, Nearest(fact.quote, whole) if fact and whole else None)
        entry["state"] = _STATES.get(trace.fault, "untraced") if fact or trace.fault else "no_claim"
        entry["kind"] = "amount" if isinstance(trace.claim.figure, Amount) else "date"
        if fact and trace.sum:
            entry["sum"] = trace.sum
        if trace.cleared_because is not None:
            entry["cleared_by_judge"], entry["reason"] = True, trace.cleared_because
        if mark := self.mark_of(trace):
            entry["state"], entry["reason"] = "own", mark.reason
        return entry

    def _entry(self, text: str, place: Location, traced: Nearest | None) -> ClaimEntry:
        """Only what is traced has a point. A finding shows the nearest one of the rest."""
        entry = ClaimEntry(
            text=text,
            path=place.path,
            line=place.line,
            column=place.column,
            end_line=place.end_line,
            end_column=place.end_column,
            state="traced" if traced else "untraced",
            point=traced.quote.point.id if traced else None,
            quote=self.evidence.shown(*traced).text if traced else None,
        )
        if traced:
            entry["point_line"] = self.evidence.dossier.lines[traced.quote.point.id]
        return entry

    def _severity(self, trace: TracedFigure) -> Severity:
        if trace.is_contradiction:
            return "block"
        if trace.fault == "minor":
            return "block" if self.config.strict and is_strictly_a_claim(trace.claim, self.evidence) else "advice"
        if trace.fault == "number" or (trace.is_slight and not self.config.strict):
            return "advice"
        return "review" if trace.fault in ("subject", "direction") else self.doubt_severity()

    def _figure_finding(self, traces: list[TracedFigure]) -> Finding:
        trace, severity = traces[0], self._severity(traces[0])
        claim, fact = trace.claim, trace.fact
        facts = [each for each in (fact, trace.rival) if each]
        related = tuple(dict.fromkeys(self.evidence.shown(each.quote, each.sentence) for each in facts))
        if not related and severity != "advice":
            related = self.evidence.shown_nearest(claim.keys)
        # The noun is part of the fault, so that an old "40 clinics" does not excuse a new "40 hospitals".
        claims = (each.claim for each in traces)
        key = " ".join(word for each in claims for word in (fold(each.text), *each.passage.stored_noun(each.figure)))
        if mark := self.mark_of(trace):
            identity = f"{key}\0{mark.reason}"
            return rules.OWN_FIGURE.at(claim.place, identity, related=related, figure=claim.text, reason=mark.reason)
        hedge = fact.figure.hedge if fact and isinstance(fact.figure, Amount) else None
        figures = "”, “".join(each.claim.text for each in traces) if trace.fault == "minor" else claim.text
        return _FIGURE_RULES["missing" if trace.fault == "minor" and severity == "block" else trace.fault or ""].at(
            claim.place,
            key,
            severity=severity,
            related=related,
            figure=claim.passage.phrase(claim.figure) if trace.fault == "unit" else figures,
            point=fact.point.id if fact else "",
            source=_source_words(fact, trace) if fact else "",
            hedge=hedge.words if hedge else "",
            speaker=_speaker(fact.point.speaker if fact else None),
            sum=trace.sum,
        )

    def _quotation_finding(self, quotation: Quotation) -> Finding:
        point = quotation.nearest.quote.point if quotation.nearest else None
        doubts: dict[str | None, Severity] = {
            "missing": self.doubt_severity(),
            "unsure_translation": "review",
            "unsure_speaker": "review",
        }
        return _QUOTATION_RULES[quotation.fault or ""].at(
            quotation.words.place,
            fold(quotation.words.text),
            severity=doubts.get(quotation.fault),
            related=self._shown(quotation.nearest),
            quotation=quotation.words.text,
            point=point.id if point else "",
            speaker=_speaker(point.speaker if point else None),
        )

    def _restatement_finding(self, restatement: Restatement) -> Finding:
        words, (quote, clause), fault = restatement
        related, source = self._shown(Nearest(quote, quote.sentence(clause.start))), quote.written(clause).rstrip(".,")
        rule = rules.NEGATED_CLAIM if fault == "negated" else rules.OVERSTATED_CLAIM
        return rule.at(words.place, fold(words.text), related=related, point=quote.point.id, source=source)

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
    return fact.quote.written(fact.clause) if fact.text == trace.claim.text or trace.fault == "direction" else fact.text


def _speaker(name: str | None) -> str:
    return name or tr("the source")
