"""What the auditor reads, and where in it a run of words is found."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import Literal, NamedTuple

from content_audit.core.result import Location
from content_audit.formats.document import GAP, Block, Document
from content_audit.gates.audit.parts import title_of
from content_audit.site.piece import Piece
from content_audit.text.quotations import QuotationFinder
from content_audit.text.sentences import spans_between_stops
from content_audit.text.source import Source
from content_audit.text.words import WORD, plain_word, words_of

Origin = Literal["title", "body", "transcript", "context"]

_EMBEDDED_DATA = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{100,}")
_ADDRESS_OR_TAG = re.compile(r"(?<=\])(?:\([^()]*\)|\[[^][]*\])|</?[A-Za-z][^<>]*>")
_MOST_OCCURRENCES = 50
_FEWEST_SPOKEN_WORDS = 3
SPOKEN = "[as in the transcript]"


class LocatedQuote(NamedTuple):
    """Words that were found in the material."""

    origin: Origin
    where: Location
    source: Source
    span: tuple[int, int]
    folded: tuple[str, ...]
    sentences: tuple[str, ...]
    """The folded sentences that it touches."""

    @property
    def words(self) -> int:
        return len(self.folded)


class _Word(NamedTuple):
    text: str
    block: Block
    start: int
    end: int
    sentence: str


class _Layer:
    """Blocks as one run of words, so that a quotation may cross from a cue or a paragraph to the next."""

    def __init__(self, origin: Origin, blocks: Iterable[Block]) -> None:
        self.origin = origin
        self.sentences: Counter[str] = Counter()
        self._words = [word for block in blocks for word in self._read(block)]
        self.finder = QuotationFinder([word.text for word in self._words])

    def _read(self, block: Block) -> Iterator[_Word]:
        for sentence in spans_between_stops(block.text):
            found = [(plain_word(word[0]), *word.span()) for word in WORD.finditer(block.text, *sentence)]
            if key := " ".join(text for text, _, _ in found):
                self.sentences[key] += 1
            yield from (_Word(text, block, start, end, key) for text, start, end in found)

    def quote(self, index: int, length: int) -> LocatedQuote:
        words = self._words[index : index + length]
        first, source = words[0], words[0].block.source
        last = next(word for word in reversed(words) if word.block.source is source)
        start, end = first.block.span(first.start, first.end), last.block.span(last.start, last.end)
        span = (start[0], end[1] if end[1] > start[0] else start[1])
        where = source.locate(*span)._replace(time_s=first.block.locate(first.start, first.end).time_s)
        sentences = tuple(dict.fromkeys(word.sentence for word in words))
        return LocatedQuote(self.origin, where, source, span, tuple(word.text for word in words), sentences)


class AuditText:
    def __init__(
        self, document: Document, cues: Sequence[Block] = (), context: Sequence[Source] = (), *, trial: bool = False
    ) -> None:
        self.trial = trial
        self.document = document
        self.cues = cues
        self.context = context
        self.title = title_of(document.blocks)

    @classmethod
    def of(cls, piece: Piece, *, trial: bool = False) -> "AuditText":
        return cls(piece.document, [block for block in piece.blocks if block.kind == "cue"], piece.context, trial=trial)

    @cached_property
    def body(self) -> str:
        """The Markdown that the auditor is shown: no front matter, and no comments, which readers never see."""
        return "".join(self.document.source.text[start:end] for start, end in self._shown).strip()

    @cached_property
    def _shown(self) -> list[tuple[int, int]]:
        text, position, shown = self.document.source.text, self.document.body_start, []
        hidden = [(comment.start, comment.end) for comment in self.document.comments]
        for start, end in sorted([*hidden, *(found.span() for found in _EMBEDDED_DATA.finditer(text))]):
            if start > position:
                shown.append((position, start))
            position = max(position, end)
        return [*shown, (position, len(text))]

    @cached_property
    def _layers(self) -> list[_Layer]:
        source = self.document.source
        prose = [block for block in self.document.blocks if block is not self.title and block.kind != "post"]
        markdown = [line for span in self._shown for line in _lines(source, *span)]
        return [
            _Layer("title", filter(None, [self.title])),
            _Layer("body", prose),
            _Layer("transcript", self.cues),
            # The Markdown itself, for a quotation of code or one that kept a link's address.
            _Layer("body", markdown),
            # And as a reader sees it, for one that has both code and a link.
            _Layer("body", map(_without_addresses, markdown) if any(GAP in block.text for block in prose) else ()),
            _Layer("context", (line for file in self.context for line in _lines(file, 0, len(file.text)))),
        ]

    @cached_property
    def sentences(self) -> Counter[str]:
        """How often each folded sentence of the piece appears."""
        counted: Counter[str] = Counter()
        for layer in self._layers:
            if layer.origin != "context":
                counted |= layer.sentences
        return counted

    def find(self, words: Sequence[str], origins: Sequence[Origin]) -> list[LocatedQuote]:
        """Every place of the words, in the first of `origins` that has them."""
        for layer in self._among(origins) if words else ():
            if found := layer.finder.places(words):
                return [layer.quote(index, len(words)) for index in found[:_MOST_OCCURRENCES]]
        return []

    def find_all(self, words: Sequence[str], origins: Sequence[Origin]) -> list[LocatedQuote]:
        """Every place of the words in all of `origins`, in prose and in code."""
        places: dict[tuple[str, int], LocatedQuote] = {}
        for layer in self._among(origins) if words else ():
            for index in layer.finder.places(words)[:_MOST_OCCURRENCES]:
                quote = layer.quote(index, len(words))
                places.setdefault((quote.source.path, quote.span[0]), quote)
        return list(places.values())

    def without_speech(self, text: str) -> str:
        """A script, less the sentences that the transcript has word for word. Any other text stays whole."""
        if not self.cues:
            return text
        (transcript,) = self._among(["transcript"])
        parts = [line[start:end] for line in text.splitlines(True) for start, end in spans_between_stops(line)]
        words = [words_of(part) for part in parts]
        spoken = [len(each) >= _FEWEST_SPOKEN_WORDS and bool(transcript.finder.places(each)) for each in words]
        if 2 * sum(map(len, compress(words, spoken))) <= sum(map(len, words)):
            return text
        kept = "".join(SPOKEN if said else part for part, said in zip(parts, spoken, strict=True))
        return re.sub(rf"(?:\s*{re.escape(SPOKEN)})+\s*", f"\n{SPOKEN}\n", kept).strip()

    def longest_shared(self, words: Sequence[str], origins: Sequence[Origin]) -> LocatedQuote | None:
        """The longest run of the words that the material has too."""
        best: LocatedQuote | None = None
        for layer in self._among(origins):
            for start in range(len(words)):
                index, length = max(layer.finder.runs(words[start:]), key=lambda run: run[1], default=(0, 0))
                if length > (best.words if best else 0):
                    best = layer.quote(index, length)
                if start + length == len(words):
                    break
        return best

    def is_code(self, quote: LocatedQuote) -> bool:
        blocks = (markup for markup in self.document.markup if markup.kind == "code_block")
        return quote.source is self.document.source and any(b.start <= quote.span[0] < b.end for b in blocks)

    def _among(self, origins: Sequence[Origin]) -> list[_Layer]:
        return [layer for origin in origins for layer in self._layers if layer.origin == origin]


def _without_addresses(line: Block) -> Block:
    return line._replace(text=_ADDRESS_OR_TAG.sub(lambda found: " " * len(found[0]), line.text))


def _lines(source: Source, start: int, end: int) -> Iterator[Block]:
    for line in re.compile(r".+").finditer(source.text, start, end):
        yield Block("paragraph", line[0], source, [0], [line.start()])
