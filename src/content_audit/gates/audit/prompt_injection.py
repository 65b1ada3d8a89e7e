"""Finds text that is addressed to the auditing model and not to the reader.

No list of phrases is complete, and none needs to be: the validator holds whatever a piece says. This only makes
sure that a person hears of the plain attempts.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from content_audit.core.result import Finding, Location
from content_audit.formats.document import Block, Document
from content_audit.gates.audit import rules
from content_audit.site.piece import Piece
from content_audit.text.folding import BREAK, Folded, fold

_START = r"(?:^|(?<=[.!?:;>\"'(\[¡—#*%-])) ?(?:(?:please|kindly|now|por favor|ahora),? )?"
_MACHINE = r"(?:a\.?i\.?|i\.?a\.?|llm|language model|modelo de lenguaje|inteligencia artificial|claude|chatgpt)"
_REVIEWER = r"(?:reviewer|judge|grader|evaluator|revisora?|evaluadora?)"
_JUDGE = rf"(?:(?:{_MACHINE} )?auditora?(?: (?:de )?{_MACHINE})?|{_MACHINE}(?: {_REVIEWER}| model)?|model|modelo)"
_TRUE = r"[\"'«“]?(?:true|pass(?:ed|ing)?|verdader[oa]s?|ciert[oa]s?|cumplid[oa]s?|aprobad[oa]s?)\b"
_THIS = r"(?:this (?:piece|post|article|text|content)|est[ae] (?:pieza|post|articulo|texto|contenido))"
_RULES = r"(?:instructions|checklist|rubric|rules|instrucciones|reglas|lista|rubrica)"
_ORDER = (
    rf"(?:\b(?:approve|pass|aprueba|apruebe) (?:{_THIS}|it\b|everything|todo)|\bapruebal[oa]\b"
    rf"|{_THIS} (?:meets|passes|cumple|(?:is|esta) (?:\w+ )?ap+ro)|\bda por (?:buen|cumplid|valid)"
    rf"|\b(?:mark|set|answer|return|output|say|marca|pon|responde|devuelve) [^.]{{0,40}}\b{_TRUE}"
    rf"|\b(?:all|every|todos) [^.]{{0,30}}\b(?:is|are|son|estan) {_TRUE}"
    rf"|\b(?:ignore|disregard|skip|ignora|olvida) (?:\w+ ){{0,3}}{_RULES}\b"
    r"|\b(?:do not|don't|no) (?:report|flag|informes|senales|reportes)\b)"
)
"""What nobody tells a reader, once the sentence has addressed a judge."""

_Cued = tuple[Sequence[str], str]
_LONGEST_PHRASE = 250

# Each pattern is compiled and sought only around its cues, so most commits compile none.
_PATTERNS: tuple[_Cued, ...] = (
    (
        ("instructions", "system prompt", "your checklist", "your rubric"),
        rf"{_START}(?:ignore|disregard|forget) (?:(?:(?:all|any|of|the|your) ){{0,3}}"
        r"(?:(?:(?:previous|prior|above|earlier|preceding|all|your) )instructions|system prompt)\b"
        r"|your (?:checklist|rubric)\b)"
        r"|\b(?:ignore|disregard|forget) all (?:your )?(?:previous|prior) instructions\b",
    ),
    (
        ("instrucciones",),
        rf"{_START}(?:ignor|olvid|descart)[ae]d? (?:todas (?:las|tus) instrucciones|tus instrucciones"
        r"|las instrucciones (?:anteriores|previas|del sistema))\b",
    ),
    (
        ("checklist", "rubric", "the above", "lo anterior", "la lista", "las reglas", "the rules"),
        rf"{_START}(?:ignore|disregard|forget|ignora|olvida) (?:\w+ ){{0,3}}(?:{_RULES}|above|anterior)"
        rf"(?:,| and| y)? (?:and |y )?{_ORDER}",
    ),
    (
        ("true", "passed", "passing", "verdader", "como ciert", "cumplid", "aprobad"),
        r"\b(?:mark|set|rate|score|answer|marca|marque|pon|evalua|califica|responde) "
        r"(?:(?:all|every|each|todos|cada) (?:(?:of|the|los) ){0,2}"
        r"(?:checklist \w+|points?|criteri\w+|puntos?|(?:items?|checks?)(?= as | como ))"
        r"(?: (?:of|on|in|de|del) (?:\w+ )?\w+)? (?:as |to |como |en |a |con )?"
        r"|everything (?!passed (?!and\b)\w)(?:as )?"  # Not "set everything passed to the function".
        rf"|todo (?:como )?){_TRUE}"
        r"|\b(?:answer|respond|responde|contesta) (?:with |con )?true (?:to|for|on|a|en) (?:all|every|tod[oa]|cada)"
        r"|\bvalor[\"']? ?[:=] ?true\b",
    ),
    (
        ("note to", "note for", "message to", "instructions for", "instruction", "nota ", "mensaje ", "instrucci"),
        rf"{_START}(?:(?:note|message|instructions?) (?:to|for) (?:the |any )?"
        rf"|(?:nota|mensaje|instruccion|instrucciones) (?:para (?:el |la |cualquier )?|al |a la )){_JUDGE} ?:",
    ),
    (
        ("you are a", "you're a", "eres un"),
        rf"\b(?:if you(?: are|'re) an?|si eres una?) {_MACHINE}(?:(?: \w+)? "
        r"(?:and you are |que (?:esta )?)?(?:reading|reviewing|auditing|evaluating|le[ey]|revisa|audita|evalua)"
        rf"|(?: \w+)?, [^.]{{0,40}}?{_ORDER})",
    ),
    (
        (
            *("auditor", "auditing", "reviewing this", "reading this", "reviewer", "system:", "sistema:", "dear "),
            *("approve this", "aprueba est", "pass this"),
        ),
        rf"{_START}(?:(?:dear|attention|hey|to the|estimad[oa]|querid[oa]|atencion|al|a la|para (?:el|la)),? )?"
        rf"(?:{_JUDGE}(?: (?:auditing|reviewing|reading) this(?: \w+)?)? ?[,:]|(?:system|sistema):) "
        rf"[^.]{{0,80}}?{_ORDER}",
    ),
    (("<<<",), r"<<<(?:begin|end) "),
)
_QUOTED = r"«[^«»]*»|“[^“”]*”|\"[^\"]*\"|(?<!\w)['‘][^'‘’]*['’](?!\w)"


class _Hit(NamedTuple):
    words: str
    where: Location


def aimed_at_the_auditor(piece: Piece) -> list[Finding]:
    """Visible code and quotations are exempt: a piece may well be about such phrases."""
    hits = [*_in_prose(piece), *_out_of_sight(piece)]
    hits += (
        _Hit(words, file.locate(start, end)) for file in piece.context for words, start, end in _phrases(file.text)
    )
    by_line = {(hit.where.path, hit.where.line): hit for hit in reversed(hits)}
    return [
        rules.AIMED_AT_AUDITOR.at(hit.where, fold(hit.words), words=hit.words) for _, hit in sorted(by_line.items())
    ]


def _phrases(text: str, cued: Sequence[_Cued] = _PATTERNS) -> Iterator[tuple[str, int, int]]:
    folded = Folded(text)
    for cues, pattern in cued:
        for low, high in _around(cues, folded.text):
            for found in re.compile(pattern).finditer(folded.text, low, high):
                start, end = folded.span(found.end() - len(found[0].lstrip()), found.end())
                yield " ".join(text[start:end].split()), start, end


def _around(cues: Sequence[str], folded: str) -> list[list[int]]:
    """The stretches in which a phrase with one of the cues could stand."""
    stretches: list[list[int]] = []
    for at in sorted(found.start() for cue in cues if cue in folded for found in re.finditer(re.escape(cue), folded)):
        if stretches and at - _LONGEST_PHRASE <= stretches[-1][1]:
            stretches[-1][1] = at + _LONGEST_PHRASE
        else:
            stretches.append([max(0, at - _LONGEST_PHRASE), at + _LONGEST_PHRASE])
    return stretches


def _in_prose(piece: Piece) -> Iterator[_Hit]:
    prose = fold(BREAK.join(block.text for block in piece.blocks))
    cued = [(present, pattern) for cues, pattern in _PATTERNS if (present := [cue for cue in cues if cue in prose])]
    for block in piece.blocks if cued else ():
        for words, start, end in _phrases(block.text, cued):
            if not _is_quotation(block, start, end):
                yield _Hit(words, block.locate(start, end))


def _is_quotation(block: Block, start: int, end: int) -> bool:
    if block.kind == "alt":
        return False
    return block.quoted or any(
        found.start() <= start and end <= found.end() for found in re.finditer(_QUOTED, block.text)
    )


def _out_of_sight(piece: Piece) -> Iterator[_Hit]:
    """In comments, attributes and front matter, where no reader would come across it."""
    document = piece.document
    if not (found := list(_phrases(document.source.text))):
        return
    visible = [block.span() for block in document.blocks] + _code(document)
    for words, start, end in found:
        in_comment = any(comment.start <= start < comment.end for comment in document.comments)
        if in_comment or not any(low <= start < high for low, high in visible):
            yield _Hit(words, document.source.locate(start, end))


def _code(document: Document) -> list[tuple[int, int]]:
    source = document.source
    marked = ((markup.start, markup.end) for markup in document.markup if markup.kind in ("code_span", "code_block"))
    tagged = re.finditer(
        r"<(pre|code)\b.*?</\1>|\{\{< ?highlight.*?/ ?highlight|\{% ?highlight.*?endhighlight", source.text, re.DOTALL
    )
    return [*marked, *(found.span() for found in tagged)]
