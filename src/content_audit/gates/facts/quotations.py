"""Checks that each quotation in the piece is in the dossier, word for word."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from content_audit.gates.facts.reading.evidence import DossierEvidence, DossierQuote, Nearest
from content_audit.gates.facts.reading.passages import Extract, Passage
from content_audit.gates.facts.reading.prose import Prose
from content_audit.gates.facts.reading.source_phrases import credits_in, signature_at, signers
from content_audit.gates.facts.reading.speakers import Speaker
from content_audit.gates.facts.verbatim import parts_of, wordlike
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Tokens
from content_audit.text.language import ANY_FUNCTION_WORD, guess_locale
from content_audit.text.quotations import QuotationFinder

Fault = Literal["missing", "altered", "speaker", "unsure_speaker", "translated", "unsure_translation"]

_MARKED = re.compile(
    r"«([^«»]+)»|[“„]([^“”„]+)[”“]|(?<!\d)\"([^\"]+)\"|(?<!\w)['‘]((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’](?!\w)"
)
_NAMING = word_lists.words("facts.quotations_naming")
_JUDGING = word_lists.words("facts.quotations_judging")
_FIRST_PERSON = word_lists.words("facts.quotations_first_person")
_PRONOUNS = frozenset(("he", "she", "they"))
_TITLE_WORDS = 12
_PHRASE_WORDS = 4
_TAG_TOKENS = 8
"""`», justificó el Sindicato`, with whatever verb."""
_ALIKE = 0.6


class Quotation(NamedTuple):
    words: Extract
    nearest: Nearest | None
    fault: Fault | None = None


class _Said(NamedTuple):
    """Who the piece says it comes from."""

    speakers: Sequence[Speaker]
    by_someone: bool
    stranger: frozenset[str] = frozenset()
    """The words of a name that follows it, in place of any speaker's."""


def marked_spans(text: str) -> list[tuple[int, int]]:
    """The offsets of what stands between quotation marks."""
    return [found.span(found.lastindex or 0) for found in _MARKED.finditer(text)]


def trace_quotations(passages: Sequence[Passage], evidence: DossierEvidence) -> Iterator[Quotation]:
    for passage in passages:
        marked = [range(*map(passage.index_at, span)) for span in marked_spans(passage.tokens.text)]
        quotations = [(stretch, _said_in_line(passage, stretch, evidence)) for stretch in marked if stretch]
        if passage.quoted and (signed := signature_at(passage)):
            said = _said_in_block(passage, evidence)
            whole = len(marked) == 1 and marked[0].start == 1
            if whole and said.by_someone:
                quotations = [(marked[0], said)]
            elif not marked:
                quotations = [(range(signed), said)]
        yield from filter(None, (_trace(passage, stretch, said, evidence) for stretch, said in quotations))


def _said_in_line(passage: Passage, stretch: range, evidence: DossierEvidence) -> _Said:
    first, last = passage.sentence(stretch.start - 1), passage.sentence(min(stretch.stop + 1, len(passage.tokens) - 1))
    # A sentence may end inside the marks, and "…", she said" then starts another.
    if last != first and passage.tokens.is_capitalised(last.start) and last.start > stretch.stop:
        last = passage.sentence(stretch.stop - 1)
    sides = (range(first.start, max(first.start, stretch.start - 1)), range(stretch.stop, max(stretch.stop, last.stop)))
    credits = [credit for side in sides for credit in credits_in(passage, side, evidence)]
    speakers = [speaker for credit in credits for speaker in credit.speakers]
    # With no verb of saying, a name nearby is enough, except where the writer gives a view of their own.
    own_view = not _FIRST_PERSON.isdisjoint(passage.words(sides[0]))
    tag = _tag(passage, stretch, sides[1])
    if (
        not speakers
        and not any(credit.is_named for credit in credits)
        and not own_view
        and len(wordlike(passage.words(stretch))) >= _PHRASE_WORDS
    ):
        speakers = evidence.speakers_in(passage, sides[0]) or evidence.speakers_in(passage, tag)
    reported = [credit for credit in credits if credit.speakers or credit.is_named]
    # After `in`, `to` or `the`, a name says where it was said.
    names = (name for name in passage.names_in(tag) if passage.tokens.word(name.first - 1) not in ANY_FUNCTION_WORD)
    is_open = not speakers and _PRONOUNS.isdisjoint(passage.words(tag))  # In "she told BBC News", she speaks.
    stranger = frozenset(word for name in names for word in passage.words(name.stretch) if is_open)
    return _Said(speakers, bool(reported or speakers) or _is_a_verdict(passage, sides[0]), stranger)


def _tag(passage: Passage, stretch: range, after: range) -> range:
    """`, said Ada Brook`. With no verb, the name may be a book's author."""
    tag = after[:_TAG_TOKENS] if "," in passage.words(range(stretch.stop - 1, stretch.stop + 2)) else range(0)
    return tag if any(passage.key(index) and not passage.tokens.is_capitalised(index) for index in tag) else range(0)


def _is_a_verdict(passage: Passage, lead: range) -> bool:
    """`Ada Brook called it "…"`: someone is quoted, though the dossier may never have heard of them."""
    verb = next((index for index in lead if passage.tokens.word(index) in _JUDGING), None)
    return verb is not None and (
        passage.tokens.word(verb - 1) in ("he", "she")
        or any(name.sure for name in passage.names_in(range(lead.start, verb)))
    )


def _said_in_block(passage: Passage, evidence: DossierEvidence) -> _Said:
    lead_in, following = passage.lead_in, passage.following
    signed = signature_at(passage) < len(passage.tokens) or (following is not None and signature_at(following) == 0)
    introduced = lead_in is not None and lead_in.tokens.word(len(lead_in.tokens) - 1) == ":"
    if not signed and not (lead_in and introduced):
        return _Said((), False)
    speakers = signers(passage, evidence)
    credits = credits_in(lead_in, lead_in.sentences[-1], evidence) if lead_in else ()
    return _Said(speakers, signed or bool(speakers) or any(credit.is_named for credit in credits))


def _trace(passage: Passage, stretch: range, said: _Said, evidence: DossierEvidence) -> Quotation | None:
    parts = parts_of(passage.written(stretch))
    words = [word for part in parts for word in part]
    is_phrase = len(words) >= _PHRASE_WORDS
    if not words or not (is_phrase or said.speakers) or _is_title(passage, stretch):
        return None
    near = evidence.quotes_near(passage.keys(stretch))
    if holders := [quote for quote in near if _holds(quote, passage, stretch)]:
        right = [quote for quote in holders if _is_credited(quote, said, passage, stretch)]
        quote = (right or holders)[0]
        fault: Fault | None = None if right else "speaker"
        if right and all(_is_given_to_a_stranger(each, said, passage, stretch) for each in right):
            fault = "unsure_speaker"
        return Quotation(Extract(passage, stretch), Nearest(quote, quote.whole), fault if is_phrase else None)
    nearest = evidence.nearest(passage.keys(stretch))
    if nearest and is_phrase and _likeness(words, nearest) >= _ALIKE and (said.by_someone or len(words) > 5):
        return Quotation(Extract(passage, stretch), nearest, "altered")
    if not said.by_someone:
        return None
    return _as_translation(passage, stretch, said, evidence) or Quotation(Extract(passage, stretch), nearest, "missing")


def _holds(quote: DossierQuote, passage: Passage, stretch: range) -> bool:
    """`25%` and `twenty-five per cent` are the same words, said aloud."""
    pairs = [(quote.tokens.words, passage.written(stretch))]
    if passage.figures_in(stretch):
        pairs.append((Tokens(_in_digits(quote, quote.whole)).words, _in_digits(passage, stretch)))
    return any(QuotationFinder(wordlike(words)).in_order(parts_of(written)) for words, written in pairs)


def _in_digits(prose: Prose, stretch: range) -> str:
    parts, first = [], stretch.start
    for each in prose.figures_in(stretch):
        if isinstance(each, Amount) and each.form == "cardinal" and each.stop <= stretch.stop:
            unit = f"{each.unit.dimension} {each.unit.factor}" if each.unit else ""
            parts += [prose.written(range(first, each.first)), f"{each.values[0].normalize():f} {unit}"]
            first = each.stop
    return " ".join([*parts, prose.written(range(first, stretch.stop))])


def _is_credited(quote: DossierQuote, said: _Said, passage: Passage, stretch: range) -> bool:
    if not (speaker := quote.speaker) or not said.speakers:
        return True
    is_alike = any(each.includes(speaker) or speaker.includes(each) for each in said.speakers)
    is_relayed = any(each.is_in(quote, quote.whole) for each in said.speakers)
    return is_alike or is_relayed or speaker.is_in(passage, passage.sentence(stretch.start))


def _is_given_to_a_stranger(quote: DossierQuote, said: _Said, passage: Passage, stretch: range) -> bool:
    """It may be someone who speaks for the point's speaker, so it is only a doubt."""
    is_unknown = bool(said.stranger) and said.stranger.isdisjoint(quote.vocabulary)
    sentences = range(passage.sentence(stretch.start).start, passage.sentence(stretch.stop + 1).stop)
    return is_unknown and quote.speaker is not None and not quote.speaker.is_in(passage, sentences)


def _as_translation(passage: Passage, stretch: range, said: _Said, evidence: DossierEvidence) -> Quotation | None:
    keys, language = passage.keys(stretch), guess_locale(passage.written(stretch), passage.language)
    if not said.speakers and (start := passage.sentence(stretch.start).start):  # "…", he says.
        said = said._replace(speakers=evidence.speakers_in(passage, passage.sentence(start - 1)))
    foreign = [quote for quote in evidence.quotes_near(keys) if quote.language != language]
    foreign = [quote for quote in foreign if not said.speakers or any(map(quote.mentions, said.speakers))]
    if not foreign:
        return None
    source = max(foreign, key=lambda quote: len(keys & quote.all_keys))
    # Few words have a cognate, so one is enough where the piece names the point's speaker.
    close = len(keys & source.all_keys) >= (1 if said.speakers else len(keys) / 2)
    return Quotation(
        Extract(passage, stretch), Nearest(source, source.whole), "translated" if close else "unsure_translation"
    )


def _is_title(passage: Passage, stretch: range) -> bool:
    """The name of a work, a product or a button."""
    words = [passage.tokens.is_capitalised(index) for index in stretch if passage.key(index)]
    capitals = words.count(False) * 4 < len(words) or not words
    before = stretch.start - 2 - (passage.tokens.word(stretch.start - 2) in ("on", "en", "de"))
    return passage.tokens.word(before) in _NAMING or (capitals and len(stretch) <= _TITLE_WORDS)


def _likeness(words: Sequence[str], nearest: Nearest) -> float:
    from difflib import SequenceMatcher

    source = wordlike(nearest.quote.words(nearest.stretch))
    blocks = SequenceMatcher(None, words, source, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / len(words)
