"""What was meant to be removed before publishing. Each pattern is tried only on a piece that has its cue words."""

import re
from collections.abc import Iterator

from content_audit.core.result import Finding
from content_audit.formats.document import Document
from content_audit.gates.text import rules
from content_audit.gates.text.assistant import assistant_remarks
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.lang import word_lists
from content_audit.text.cues import present
from content_audit.text.folding import BREAK, fold
from content_audit.text.patterns import Span, without_overlaps

_REST = r"\b[^\[\]\0]{0,120}"
# In folded text. An instruction alone, such as `[Insert]`, may be the name of a key.
_BRACKETED = (
    rf"\[ ?(?:faltan? (?!de\b)\w+{_REST}|(?:dato|cifra|fuente|cita|enlace|link)s? pendientes?{_REST}"
    rf"|(?:por|sin) (?:confirmar|completar|verificar) (?:dato|cifra|fuente){_REST}"
    rf"|(?:insertar|inserta|insert) (?!key\b|mode\b)\w+{_REST}"
    rf"|{word_lists.any_of('placeholders.add')} (?:\w+ )?"
    rf"{word_lists.any_of('placeholders.things_to_add')}s?{_REST}"
    r"|(?:your|company|product|brand|client|author) name(?: here)?"
    r"|(?:tu nombre|nombre del? (?:la |tu )?(?:empresa|producto|marca))(?: aqui)?"
    rf"|{word_lists.any_of('placeholders.things_here')} {word_lists.any_of('placeholders.here')}"
    r"|pendiente de (?:confirmar|completar|verificar)"
    r"|(?:todo|fixme|tk|tbd|pendiente|placeholder):[^\[\]\0]{0,120}|tk|tbd)\]"
)
_KEY_OR_BUTTON = rf"{word_lists.any_of('placeholders.before_a_button')}(?: \w{{2,3}})? \[\Z"
# As written: these are markers only in capitals.
_SHOUTED = (
    rf"\[ ?{word_lists.any_of('placeholders.shouted')}{_REST}\]"
    r"|\bFALTAN? DATOS?\b(?! [A-ZÁÉÍÓÚ])"
)
_TASK = rf" (?i:{word_lists.any_of('placeholders.tasks')})\b"
# Inside a sentence, the marker stands for a value: "The price is TODO", "Venue: TODO".
_AS_A_VALUE = rf"(?i)(?:\b{word_lists.any_of('placeholders.before_a_value')} |\w: |[$€£])$"
_AN_EXAMPLE = rf"(?i)(?:\b{word_lists.any_of('placeholders.before_an_example')},? |(?://|#) ?)$"
_ENDS_A_PHRASE = r"[.…]*$|[.;!] |%|, (?![A-Z]{3})"
_COMMIT = r"\b(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{7,40}\b|[#!]\d{2,}\)|^\[\ufffc\]"
_LOREM = (
    r"\blorem ipsum(?:,? (?:dolor|dolor,? sit amet)\b)+|(?:(?<=\0)|(?<=[.:!?] )|(?<=\0 ))lorem ipsum(?=[.…]*(?:\0|$))"
    r"|\blorem ipsum(?= lorem ipsum)|\bdolor sit amet,? consectetur"
)


def leftovers(passages: JoinedProse, document: Document) -> Iterator[Finding]:
    for rule, spans in (
        (rules.PLACEHOLDER, _placeholders(passages, document)),
        (rules.LOREM_IPSUM, _lorem_ipsum(passages, document)),
        (rules.ASSISTANT_REMARK, assistant_remarks(passages)),
    ):
        for start, end in without_overlaps(list(spans)):
            if not _is_cited(passages.text, start):
                words = passages.text[start:end]
                yield rule.at(passages.locate(start, end), fold(words), words=words)


def _is_cited(text: str, start: int) -> bool:
    """Straight after an opening quotation mark, words are being talked about. Brackets are a gap even there."""
    return text[start] != "[" and text[start - 1] in "\"“«‘'" and not text[start - 2 : start - 1].isalnum()


def _placeholders(passages: JoinedProse, document: Document) -> Iterator[Span]:
    text = passages.text
    # Most brackets hold something else, and then the rest of the text need not be folded.
    is_likely = "[" in text and re.search(_BRACKETED, fold(" ".join(re.findall(r"\[[^\[\]\0]*+\]", text))))
    for found in re.finditer(_BRACKETED, passages.folded.text) if is_likely else ():
        start, end = found.span()
        if not (
            found.string.startswith(" button", end)
            or re.search(_KEY_OR_BUTTON, found.string[max(0, start - 20) : start + 1])
        ):
            yield passages.folded.span(start, end)
    if present(("FALTA",), text) or ("[" in text and re.search(r"\[ ?[A-Z]{4}", text)):
        yield from (found.span() for found in re.finditer(_SHOUTED, text))
    if passages.may_have("tbd") or passages.may_have("xxx"):
        # Alone, these are a date still to be set, or a Roman numeral.
        yield from (found.span() for found in re.finditer(rf"\b(?:TBD|XXX)(?=:{_TASK})", text))
    if present(("TODO", "FIXME", "TK"), text):
        folded = passages.folded.text
        is_english = _count(folded, "the and is of to") > _count(folded, "de la que el y en lo es")
        defines_tk = bool(re.search(r"\b[Tt]\w+ [Kk]\w+ \(TK\)", text))
        for found in re.finditer(r"\b(?:TODO|FIXME|(?:TK)+)\b", text):
            is_defined = defines_tk and found[0] == "TK"
            if not is_defined and _is_marker(found, is_english) and not _is_only_named(found, passages, document):
                yield found.span()


def _is_only_named(found: re.Match[str], passages: JoinedProse, document: Document) -> bool:
    """Said aloud, the name of a section, or part of a link's text or of a commit's title."""
    block, at = passages.block_at(found.start())
    if block.kind == "cue" or (block.kind == "item" and re.search(_COMMIT, block.text)):
        return True
    following = passages.blocks[passages.starts.index(found.start() - at) + 1 :][:1]
    if block.level and block.text == found[0] and following and not following[0].level:
        return True  # The heading of a list of plans.
    offset, text = block.offset(at), document.source.text
    inside = (link for link in document.links if link.kind == "link" and link.start <= offset < link.end)
    return any(not text.startswith(f"[{found[0]}]", link.start) for link in inside)


def _count(text: str, words: str) -> int:
    return sum(text.count(f" {word} ") for word in words.split())


def _is_marker(found: re.Match[str], is_english: bool) -> bool:
    """In Spanish, `TODO` is also "everything" said loudly. In English it is also a noun, which is no marker."""
    before = found.string[max(0, found.start() - 20) : found.start()].rpartition(BREAK)[2]
    after = found.string[found.end() : found.end() + 30].partition(BREAK)[0]
    if found[0].startswith("TK"):
        is_a_name = re.match(r"[/_-]\w| ?\d| [A-Z]\w", after) or before.endswith(("/", "-", "_", "."))
        return found[0] != "TK" or not is_a_name
    if found[0] == "TODO" and not is_english and before.endswith(("? ", "! ", ". ")) and not after.strip(".…"):
        return False
    opens = not before.strip() or bool(re.search(r"(?:[.!;] |[(<{*])$", before))
    if opens and (re.match(r"\s*[:)>}]|\(\w+\)|[.…]*$", after) or re.match(rf"(?: [-–—])?{_TASK}", after)):
        return True
    if after.startswith(":") and re.match(_TASK, after[1:]) and not re.search(_AN_EXAMPLE, before):
        return True
    if found[0] == "TODO" and not is_english:
        return False
    return bool(re.search(_AS_A_VALUE, before) and re.match(_ENDS_A_PHRASE, after))


def _lorem_ipsum(passages: JoinedProse, document: Document) -> Iterator[Span]:
    """The filler itself, not its name: a piece may well say that a mock-up used lorem ipsum."""
    if passages.may_have("lorem ipsum") or passages.may_have("dolor sit amet"):
        folded = passages.folded
        spans = (folded.span(*found.span()) for found in re.finditer(_LOREM, folded.text))
        # One finding for each block of filler is enough.
        blocks = {span[0] - passages.block_at(span[0])[1]: span for span in reversed(list(spans))}
        # A page that shows the same words as source code is showing what that code looks like.
        examples = (markup for markup in document.markup if markup.kind == "code_block")
        code = _letters(" ".join(document.source.text[markup.start : markup.end] for markup in examples))
        yield from (span for at, span in blocks.items() if _letters(passages.block_at(at)[0].text) not in code)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))
