"""A link that is given as a source must be the address of a point."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from content_audit.formats.document import GAP, Document, Link
from content_audit.gates.facts.reading.evidence import DossierEvidence, DossierQuote, Nearest
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.source_phrases import credits_in
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.gates.facts.tracing.standing import is_no_figure, is_ordinary_language
from content_audit.lang import word_lists
from content_audit.text.figures import Amount
from content_audit.text.figures.tokens import Phrases, word_set
from content_audit.text.folding import fold

_TRACKING = word_set("fbclid gclid mc_cid mc_eid ref ref_src si igshid")
_SHARED_HOSTS = (".github.com", ".gitlab.com", ".medium.com", ".x.com", ".linkedin.com", ".wikipedia.org")
_SOURCE_HEADINGS = word_lists.words("facts.links_source_headings")
_PURPOSES = Phrases(word_lists.table("facts.links_purposes", str))


class PageKey(NamedTuple):
    """What is left of a URL once the ways to write one page are set aside."""

    host: str
    path: str
    query: tuple[tuple[str, str], ...]

    @property
    def site(self) -> str:
        """On a host that anyone can publish on, one account."""
        shared = f".{self.host}".endswith(_SHARED_HOSTS)
        return "/".join((self.host, *self.path.lower().split("/")[1:3])) if shared else self.host


class SourceLink(NamedTuple):
    link: Link
    nearest: Nearest | None
    fault: Literal["missing", "unlisted"] | None = None


def address_of(url: str) -> PageKey | None:
    try:
        parts = urlsplit(url.strip() if "//" in url else f"//{url.strip()}")
        host = (parts.hostname or "").removeprefix("www.")
    except ValueError:
        return None
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    query = sorted(pair for pair in pairs if pair[0] not in _TRACKING and not pair[0].startswith("utm_"))
    return PageKey(host, unquote(parts.path).rstrip("/"), tuple(query)) if host else None


def addresses(evidence: DossierEvidence) -> dict[PageKey, DossierQuote]:
    """Those of the points, and those that their quotes spell out."""
    urls = (
        (url.rstrip('.,;:)»”"'), quote)
        for quote in reversed(evidence.quotes)
        for url in (word for word in quote.point.quote.split() if word.startswith(("http://", "https://", "www.")))
    )
    own = ((quote.point.url, quote) for quote in reversed(evidence.quotes) if quote.point.url)
    return {address: quote for url, quote in (*urls, *own) if (address := address_of(url))}


def trace_links(
    document: Document, passages: Sequence[Passage], evidence: DossierEvidence, free: Sequence[str]
) -> Iterator[SourceLink]:
    known, prefixes = addresses(evidence), [address for prefix in free if (address := address_of(prefix))]
    own = sorted((each for each in passages if each.block.source is document.source), key=lambda each: each.offset(0))
    starts, sites = [each.offset(0) for each in own], {address.site for address in known}
    for link in document.links:
        is_web = link.kind == "link" and link.target.lower().startswith(("http://", "https://", "//", "www."))
        if not is_web or GAP in link.target or not (address := address_of(link.target)):
            continue
        if quote := known.get(address):
            yield SourceLink(link, Nearest(quote, quote.sentences[0]))
        elif not any(_is_below(address, prefix) for prefix in prefixes):
            place = bisect_right(starts, link.end - 1) - 1
            if found := _untraced(link, address, document, own[place] if place >= 0 else None, evidence, sites):
                yield found


def _is_below(address: PageKey, prefix: PageKey) -> bool:
    return f".{address.host}".endswith(f".{prefix.host}") and f"{address.path}/".startswith(f"{prefix.path}/")


def _untraced(
    link: Link,
    address: PageKey,
    document: Document,
    passage: Passage | None,
    evidence: DossierEvidence,
    sites: set[str],
) -> SourceLink | None:
    """`passage` holds the link or, for a URL that stands alone, comes just before it."""
    text = document.source.text
    in_footnote = text.startswith("[^", text.rfind("\n", 0, link.start) + 1)
    purposes, keys = set[str](), frozenset[str]()
    if passage:
        inside = link.start < passage.block.span()[1]
        sentence = passage.sentence(passage.index_of_offset(link.start)) if inside else passage.sentences[-1]
        purposes, keys = _purposes(passage, sentence), passage.keys(sentence)
        if inside and _makes_a_claim(passage, sentence, evidence):
            purposes.add("source")
    if "invitation" in purposes or not (address.path or address.query):
        return None
    cites = "source" in purposes or in_footnote or address.site in sites
    return SourceLink(link, evidence.nearest(keys), "missing" if cites else "unlisted")


def _purposes(passage: Passage, sentence: range) -> set[str]:
    found = _PURPOSES.within(passage.tokens, sentence.start, sentence.stop)
    if passage.lead_in:
        found += _PURPOSES.within(passage.lead_in.tokens, passage.lead_in.sentences[-1].start)
    under_sources = fold(passage.block.section).strip(" :") in _SOURCE_HEADINGS
    return {purpose for purpose, _, _ in found} | ({"source"} if under_sources else set())


def _makes_a_claim(passage: Passage, sentence: range, evidence: DossierEvidence) -> bool:
    figures = (figure for figure in passage.figures_in(sentence) if not is_no_figure(passage, figure))
    if any(
        not figure.worded and not is_ordinary_language(Claim(passage, figure), None)
        for figure in figures
        if isinstance(figure, Amount)
    ):
        return True
    return any(credit.speakers or credit.is_named for credit in credits_in(passage, sentence, evidence))
