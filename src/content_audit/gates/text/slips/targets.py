"""Addresses that cannot work, whatever the site holds, and pictures with no alt text."""

import re
from collections.abc import Iterator

from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.formats.document import GAP, Document, Link
from content_audit.gates.text.slips import rules

_ASSISTANTS = (
    r"chatgpt(?:\.com)?|(?:chat\.)?openai(?:\.com)?|perplexity(?:\.ai)?|copilot\.com|claude\.ai|gemini|grok\.com"
)
_TRACKING = rf"([?&]|&amp;)((?:utm_source|referrer)=(?:{_ASSISTANTS}))(?![\w-]|\.\w)(&amp;|&)?"
_PLACEHOLDER = (
    r"(?:https?://)?(?:TODO|TBD|FIXME|XXX+|(?:[A-Z]+_)*(?:LINK|URL|ENLACE)(?:_[A-Z]+)*|\?+)|https?://(?:www\.?)?"
    r"|url|enlace|(?i:(?:insert|add|your)[-_]\w*[-_]?(?:link|url)\S*|(?:link|url|enlace)[-_](?:here|aqu[ií]))"
)
_MISTYPED = (
    r"(?i)(?:https?:/{1,2}\s*)?(?:h?h?t{1,3}p{1,2}s{0,2}|htts|hptts?|htpts?|https?\ws?|http[^\x00-\x7f]s)(?::/{1,3}|;//|//|::?//|:(?=www\.))"
    r"(?=[\w-]+\.\w)"
)
_PLAIN = re.compile(r"https?://[\w-]+\.[\w./#?=&%+~@:-]*[\w/=]|/[\w/.#-]*")
_FEW_PICTURES = 2
_FILE_NAME = r"(?i)[\w ()-]+\.(?:png|jpe?g|gif|webp|svg)|alt[ -]text|image|imagen"


def target_slips(document: Document) -> Iterator[Finding]:
    source = document.source
    yield from _missing_alt(document)
    for link in document.links:
        if link.kind in ("link", "image") and not _PLAIN.fullmatch(link.target):
            written = source.text[link.start : link.end]
            if written.startswith(("[", "![")) and written.endswith(")") and (fault := _fault(link.target, written)):
                where = source.locate(link.start, link.end)
                yield rules.MALFORMED_LINK.at(where, link.target or written, problem=fault[0], replacement=fault[1])
            elif written.startswith("[") and (finding := _mixed_up_reference(link, written, document)):
                yield finding
    if "=" in source.text and ("utm_source=" in source.text or "referrer=" in source.text):
        yield from _tracking(document)


def _mixed_up_reference(link: Link, written: str, document: Document) -> Finding | None:
    """An inline link's parentheses around a label, or around a definition's address."""
    source, target = document.source, link.target
    if written.endswith(f"]({target})") and re.fullmatch(r"[\w-]+", target) and f"\n[{target}]: " in source.text:
        problem = tr("`{label}` is a label, so it goes in square brackets", label=target)
        fix = tr("Write it as `[text][label]`.")
        return rules.MALFORMED_LINK.at(source.locate(link.start, link.end), target, problem=problem, fix=fix)
    if target.startswith("(http") and (at := source.text.find(f"]: {target}")) >= 0:
        where, problem = source.locate(at + 3, at + 3 + len(target)), tr("its address has stray punctuation")
        fix = tr("Remove the parentheses around the address.")
        return rules.MALFORMED_LINK.at(where, target, problem=problem, fix=fix)
    return None


def _fault(target: str, written: str) -> tuple[str, str | None] | None:
    """What is wrong with an inline link, and the link as it was meant."""
    text, _, address = written[:-1].rpartition("](")
    if not address.strip():
        return (tr("it has no address"), None) if text.strip("![") else None
    if target not in address:  # A template makes it.
        return None
    if re.fullmatch(_PLACEHOLDER, target):
        return tr("its address is a placeholder"), None
    if re.match(r"(?i)file:/|[a-z]:[\\/]|/(?:Users|home)/\w+/(?:Desktop|Documents|Downloads)", target):
        return tr("its address is a file on the writer's machine"), None
    if re.fullmatch(r"\[https?://\S+", text) and re.fullmatch(r"[\w-]+", target) and target not in text:
        return tr("its text and its address have changed places"), f"[{target}]({text[1:]})"
    if re.fullmatch(r"[\w.+-]+@[\w-]+(?:\.[a-z]+)*\.(?!png|jpe?g|gif|svg|webp|mdx?|html)[a-z]+", target):
        return tr("an e-mail address needs `mailto:`"), f"{text}](mailto:{address})"
    if (scheme := re.match(_MISTYPED, target)) and scheme[0].lower() not in ("http://", "https://"):
        right = "https://" if "s" in scheme[0].lower() else "http://"
        return tr("the start of its address is mistyped"), f"{text}]({address.replace(scheme[0], right, 1)})"
    if re.match(r"""[\[("'“‘](?:https?:/)?/|https?://[^?#]*(?:,|["”\]])$""", target):
        return tr("its address has stray punctuation"), None
    if re.match(r"https?://(?!localhost)[a-z][a-z-]+/\w", target) and target.split("/")[2] not in text:
        return tr("its address has no domain ending, such as `.com`"), None
    return None


def _tracking(document: Document) -> Iterator[Finding]:
    source = document.source
    for found in re.finditer(_TRACKING, source.text):
        if not any(each.start <= found.start() < each.end for each in document.markup if each.kind.startswith("code")):
            where, kept = source.locate(*found.span()), found[1] if found[3] else ""
            yield rules.TRACKING_MARK.at(where, found[2], mark=found[2], replacement=kept)


def _missing_alt(document: Document) -> Iterator[Finding]:
    """A piece with many such pictures is told once."""
    pictures = [link for link in document.links if link.kind == "image" and _lacks_alt(link, document)]
    is_many = len(pictures) > _FEW_PICTURES
    others = " " + tr("Nor have {count} more pictures.", count=len(pictures) - 1) if is_many else ""
    for picture in pictures[:1] if is_many else pictures:
        # A template makes part of the address, and the parser has blanked that part.
        target = document.source.text[picture.start : picture.end] if GAP in picture.target else picture.target
        name = target[:80].partition(";base64")[0]
        yield rules.MISSING_ALT.at(document.source.locate(picture.start, picture.end), name, target=name, others=others)


def _lacks_alt(picture: Link, document: Document) -> bool:
    """Only Markdown's pictures and `<img>`: a theme's own component may take its alt text from anywhere."""
    text = document.source.text
    if text.startswith("![", picture.start):
        alt = text[picture.start + 2 : picture.end].partition("]")[0].strip()
        has_attribute = re.compile(r"\{[^{}]*alt=").match(text, picture.end)
        return not has_attribute and (not alt or bool(re.fullmatch(_FILE_NAME, alt)))
    opening = text.rfind("<", 0, picture.start)
    tag = text[opening : text.find(">", picture.end)]
    is_img = re.match(r"(?i)<img\s[^>]*$", text[max(0, opening) : picture.start])
    return bool(is_img) and not re.search(r"(?i)[\s:\"']alt\b|aria-|role=|\{\s*\.\.\.", tag)
