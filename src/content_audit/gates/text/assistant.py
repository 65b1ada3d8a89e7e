"""What a chat assistant says around its answer, pasted along with it. All patterns are for folded text.

Writers also say "here is" and "I hope this helps". The mark of an assistant is that it hands over, or offers
to change, the very text that is being read.
"""

import re
from collections.abc import Iterator

from content_audit.formats.document import Block
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.lang import word_lists
from content_audit.text.cues import present
from content_audit.text.folding import Folded, fold
from content_audit.text.patterns import Span

_ASSENTS = tuple(word_lists.words("assistant.assents"))
_HANDOVERS = tuple(word_lists.words("assistant.handovers"))
_ASSENT = rf"¡?{word_lists.any_of('assistant.assents')}(?: thing| question| que si)?[!,.:—] ?(?:[^.!?]{{0,60}}[.!] )?"
_HANDOVER = rf"(?:{word_lists.any_of('assistant.handovers')}|te (?:presento|dejo|comparto)|i've (?:written|drafted))\b"
_HANDOVER += r"(?! (?:my|our|mi|nuestr[oa]) )"
_WORK = word_lists.any_of("assistant.works") + r"\b"
_REWORKED = (
    r"(?:(?:revised|rewritten|polished|edited|improved|shortened|expanded|seo-optimized|\d+-word) "
    rf"(?:{_WORK}|version of (?:your|the) (?:text|{_WORK}))"
    rf"|draft (?:of|for) your {_WORK}|borrador (?:de|para) tu {_WORK}"
    rf"|(?:{_WORK}|version|texto) (?:revisad|reescrit|corregid|mejorad|optimizad|solicitad)[oa]"
    rf"|{_WORK}[^.!?]{{0,60}}(?:you (?:asked for|requested)|que (?:me )?(?:pediste|has pedido|solicitaste)))"
)
_PREAMBLE = rf"{_ASSENT}{_HANDOVER}[^.!?:]{{0,60}}?\b{_WORK}"
_FIRST_LINE = (
    rf"{_ASSENT}{_HANDOVER}[^.!?:]{{0,60}}?\b(?:{_WORK}|(?:texto?|version|tweet|tuit|script|summary|resumen)\b)"
    rf"|¡?(?:sure|certainly|absolutely|claro|por supuesto)! {_HANDOVER}[^.!?]*:$"
    r"|¡?(?:sure|certainly|claro|por supuesto)[,!] (?:here(?: you go|'s an?| is an?)|aqui (?:lo )?tienes)\b[^.!?]*:$"
    rf"|{_ASSENT}i'd be (?:happy|glad) to"
    rf"|{_HANDOVER}[^.!?]{{0,40}}?\b{_REWORKED}"
)
# A person writes this too, but then a link or a quotation follows, and not the piece's own heading.
_BEFORE_A_HEADING = rf"{_HANDOVER} (?:an?|the|your|una?|el|tu) (?:\w+ )?(?!newsletter|boletin){_WORK}[^.!?]{{0,120}}:$"
# Only a person asks readers to answer.
_TO_READERS = word_lists.any_of("assistant.to_readers")
_EDITS = r"(?:changes|adjustments|revisions|edits|tweaks|(?:shorter|longer|different|more \w+) (?:version|tone))"
_EDIT = (
    r"(?:adjust|revise|tweak|shorten|rewrite|rephrase|refine|tailor|adapt|translate|expand (?:it|this|on any|any)"
    r"|make (?:it|this|any)|turn (?:it|this)"
    r"|(?:add|create|write|draft|generate|suggest) (?:an?|some|more) (?:\w+ ){0,2}"
    r"(?:version|section|conclusion|title|headline|meta description|summary|call to action|example)s?)"
)
_EDITAR = (
    r"(?:(?:ajust|adapt|acort|reescrib|reformul|tradu[cz]c?|resum)(?:e|a|ar|ir)(?:l[oa])?"
    r"|(?:lo|la) (?:amplie|haga|convierta)"
    r"|(?:ampliar|hacer|convertir)l[oa]|amplie (?:algun|el|la)\w*|(?:cambie|cambiar) el tono"
    r"|(?:haga|hacer|prepar|gener|escrib|añad|agreg|redact)\w* (?:tambien )?(?:una?|otra) "
    r"(?:version|seccion|conclusion|resumen))"
)
_SIGN_OFF = (
    rf"\b(?:(?:would you like|do you want|want|if you(?:'d| would)? (?:like|want|need)) me to (?:also )?{_EDIT}"
    rf"|if you(?:'d| would)? (?:like|want|prefer),? i can (?:also )?{_EDIT}"
    rf"|let me know if you(?:'d| would)? (?:like|want|need) (?:an?y? )?(?:\w+ )?{_EDITS}"
    rf"|(?:quieres|deseas|necesitas|prefieres|te gustaria) que (?:te )?(?:l[oa] )?{_EDITAR}"
    rf"|si (?:lo )?(?:quieres|deseas|necesitas|prefieres),? (?:tambien )?puedo {_EDITAR}"
    r"|(?:avisame|dime|hazmelo saber) si (?:necesitas|quieres|deseas) (?:algun|mas|otro) (?:ajuste|cambio)s?"
    r"|si (?:necesitas|quieres|deseas) (?:algun|mas|otro) (?:ajuste|cambio)s?, (?:dimelo|avisame|hazmelo saber)"
    r"|is there anything else i can (?:help|assist) you with|hay algo mas en (?:lo )?que (?:te )?pueda ayudar(?:te)?"
    r"|i can't (?:assist|help) with (?:that|this) request|no puedo ayudar(?:te)? con (?:esa|esta) solicitud)\b"
)
_SIGN_OFF_CUES = (
    *(" me to ", "i can", "let me know"),
    *("s que ", "gustaria que", "pueda ", "puedo ", "si necesitas", "si quieres", "si deseas"),
)
_SIGN_OFF_WORDS = ("me to", "let me know", "i can", "que", "si", "puedo")
"""Each sign-off has one of these as whole words."""
_ANYWHERE = {
    "as an ai": r"\bas an ai(?: language model| assistant| model)?, i\b",
    "as a large language": r"\bas a large language model, i\b",
    "as of my ": r"\bas of my (?:last |latest )?(?:knowledge|training) (?:update|cutoff|cut-off)",
    "modelo de lenguaje": r"\b(?:como|soy un) modelo de lenguaje(?: de [\w ]{2,25})?,? (?:y )?no (?:puedo|tengo)",
    "oaicite": r":?contentreference\[oaicite:\d+\]|\[oaicite:\d+\]",
}
# These cues are parts of words.
_CITATIONS = {
    "turn0": r"(?:cite\W?)?turn\d+(?:search|news|view)\d+",
    "†": r"【\d+(?::\d+)?†[^】]{0,80}】",
}
_MAY_ASSENT = re.compile(f"(?i)¡?{word_lists.any_of('assistant.assents')}")
_LAST_BLOCKS = 3


def assistant_remarks(passages: JoinedProse) -> Iterator[Span]:
    """A block quotation may cite an assistant, and a transcript is what a person said."""
    patterns = [pattern for cue, pattern in _ANYWHERE.items() if passages.may_have(cue) and cue in passages.folded.text]
    patterns += [pattern for cue, pattern in _CITATIONS.items() if cue in passages.unusual_words]
    for pattern in patterns:
        spans = (passages.folded.span(*found.span()) for found in re.finditer(pattern, passages.folded.text))
        yield from (span for span in spans if _is_own(passages.block_at(span[0])[0]))
    body, apart = [], []
    for block, start in zip(passages.blocks, passages.starts, strict=True):
        if block.kind == "paragraph" and not block.quoted:
            body.append((block, start))
        elif block.kind in ("description", "post"):
            apart.append((block, start))
    for block, start in body[:1] + apart:
        following = passages.blocks[passages.starts.index(start) + 1 :][:1]
        pattern = f"{_FIRST_LINE}|{_BEFORE_A_HEADING}" if following and following[0].level else _FIRST_LINE
        yield from _search(pattern, (*_ASSENTS, *_HANDOVERS), block, start, opening=True)
    for block, start in body:
        if _MAY_ASSENT.match(block.text):
            yield from _search(_PREAMBLE, _ASSENTS, block, start, opening=True)
    for block, start in body[-_LAST_BLOCKS:] + apart if any(map(passages.may_have, _SIGN_OFF_WORDS)) else ():
        for span in _search(_SIGN_OFF, _SIGN_OFF_CUES, block, start, opening=False):
            if not re.search(_TO_READERS, fold(block.text)):
                yield span


def _is_own(block: Block) -> bool:
    return not block.quoted and block.kind != "cue"


def _search(pattern: str, cues: tuple[str, ...], block: Block, offset: int, *, opening: bool) -> Iterator[Span]:
    text = fold(block.text)
    is_likely = text.lstrip("¡").startswith(cues) if opening else present(cues, text)
    if is_likely and (found := (re.match if opening else re.search)(pattern, text)):
        start, end = Folded(block.text).span(*found.span())
        yield offset + start, offset + end
