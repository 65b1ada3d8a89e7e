"""Each text that a piece sends to a platform, against that platform's rules."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import Text, did_you_mean, tr
from content_audit.core.result import Finding, Location
from content_audit.formats.document import Block, Document
from content_audit.gates.base import Job
from content_audit.gates.text import rules
from content_audit.gates.text.platforms import markup, telegram
from content_audit.gates.text.platforms.catalog import Limit, Platform, load_platforms
from content_audit.gates.text.platforms.counting import COUNTERS
from content_audit.gates.text.platforms.markup import Shown

_READERS: dict[str, Callable[[str], Shown]] = {
    "plain": markup.plain,
    "markdown": markup.markdown,
    "linkedin": markup.linkedin,
    "youtube": markup.youtube,
    "telegram-html": telegram.read_html,
    "telegram-markdownv2": telegram.read_markdown_v2,
}
_UNITS = {
    "characters": Text("characters"),
    "graphemes": Text("characters"),
    "bytes": Text("bytes of UTF-8"),
    "weighted": Text("characters (a link counts 23, an emoji 2)"),
    "mastodon": Text("characters (a link counts 23)"),
    "emoji-bytes": Text("characters (an emoji counts its bytes)"),
    "links": Text("different links"),
    "hashtags": Text("hashtags"),
    "mentions": Text("mentions"),
    "entities": Text("formatted stretches"),
}
_COUNTED_THINGS = ("links", "hashtags", "mentions", "entities")
_PARTS = {"title": Text("The title"), "tags": Text("The list of tags")}
_THE_TEXT = Text("The text")


class PlatformCount(NamedTuple):
    line: int
    platform: str
    what: str
    """Empty for the length of the text."""
    used: int
    limit: int


class Length(NamedTuple):
    limit: Limit
    used: int
    unit: str
    """In the run's language."""


def judge_posts(document: Document, platforms: dict[str, Platform]) -> Iterator[Finding]:
    for key, platform, post, shown in _posts(document, platforms):
        for name, limit in platform.limits.items():
            yield from _over(f"{key} {name}", limit, platform, post, shown, document)
        yield from _faults(key, platform, post, shown, document)


def platform_counts(job: Job) -> Iterator[PlatformCount]:
    """How much of each limit the piece uses, for an editor to show."""
    document = job.piece.document
    if job.outcomes["text"].error or not (document.meta.audit.platforms or document.posts):
        return
    for _, platform, post, shown in _posts(document, load_platforms(job.config.text.platforms, job.site.policy)):
        where = post.locate(0, 1) if post.kind == "post" else document.where("audit.platforms")
        for name, limit in platform.limits.items():
            is_length = limit.of in ("text", "source") and limit.unit not in _COUNTED_THINGS
            if count := sum(cost for _, cost in _costs(limit, post, shown, document)):
                yield PlatformCount(where.line, platform.name, "" if is_length else name, count, limit.max)


def lengths(platform: Platform, text: str, document: Document, *, is_literal: bool) -> list[Length]:
    """How much of each limit a text takes that is about to be sent for this document."""
    post = _body(document, platform.name)._replace(text=text)
    shown = Shown(text) if is_literal else _READERS[platform.markup](text)
    return [
        Length(limit, sum(cost for _, cost in _costs(limit, post, shown, document)), str(_UNITS[limit.unit]))
        for limit in platform.limits.values()
    ]


def shown_text(markup_name: str, text: str) -> str:
    return _READERS[markup_name](text).text


def has_markdown(text: str) -> bool:
    return bool(markup.plain(text).faults)


def _posts(document: Document, platforms: dict[str, Platform]) -> Iterator[tuple[str, Platform, Block, Shown]]:
    """A platform with a text of its own gets that, and not the body."""
    own = {_key(post.section) for post in document.posts}
    listed = dict.fromkeys(_key(name) for names in document.meta.audit.platforms for name in names.split(","))
    for post in (*document.posts, *(_body(document, key) for key in listed if key not in own)):
        if (key := _key(post.section)) not in platforms:
            raise _unknown(post, document, list(platforms))
        platform = platforms[key]
        is_literal = post.kind == "post" and platform.markup == "markdown"
        yield key, platform, post, Shown(post.text) if is_literal else _READERS[platform.markup](post.text)


def _key(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def _body(document: Document, platform: str) -> Block:
    body = document.source.text[document.body_start :].lstrip()
    return Block("paragraph", body.rstrip(), document.source, [0], [len(document.source.text) - len(body)], platform)


def _costs(limit: Limit, post: Block, shown: Shown, document: Document) -> list[tuple[int, int]]:
    # YouTube puts quotes around a tag that has a space, and counts them.
    tags = ",".join(f'"{tag}"' if " " in tag else tag for tag in document.meta.tags)
    # The line break that ends a YAML block is not part of the post.
    text = {"text": shown.text, "source": post.text, "title": document.title, "tags": tags}[limit.of].rstrip("\n")
    return [(at, 1) for at in shown.entities] if limit.unit == "entities" else list(COUNTERS[limit.unit](text))


def _over(
    key: str, limit: Limit, platform: Platform, post: Block, shown: Shown, document: Document
) -> Iterator[Finding]:
    costs = _costs(limit, post, shown, document)
    totals = list(accumulate(cost for _, cost in costs))
    if not totals or totals[-1] <= limit.max:
        return
    overflow = next(at for (at, _), total in zip(costs, totals, strict=True) if total > limit.max)
    if limit.of == "text" and shown.origins and limit.unit != "entities":
        overflow = shown.origins[overflow]
    yield (rules.PLATFORM_LIMIT if limit.confirmed else rules.UNCONFIRMED_LIMIT).at(
        document.where(limit.of) if limit.of in _PARTS else _from(post, overflow),
        key,
        part=_PARTS.get(limit.of, _THE_TEXT),
        platform=platform.name,
        count=totals[-1],
        amount=totals[-1],
        unit=_UNITS[limit.unit],
        limit=limit.max,
        excess=totals[-1] - limit.max,
    )


def _from(post: Block, start: int) -> Location:
    end = len(post.text.rstrip("\n"))
    return post.locate(min(start, end - 1), end)


def _faults(key: str, platform: Platform, post: Block, shown: Shown, document: Document) -> Iterator[Finding]:
    seen = set()
    for fault in shown.faults:
        if fault.kind not in seen:
            seen.add(fault.kind)
            rule = rules.PLATFORM_MARKUP if fault.is_refused else rules.PLATFORM_FORMATTING
            where = post.locate(fault.start, fault.end)
            yield rule.at(where, f"{key} {fault.kind}", platform=platform.name, problem=fault.problem, fix=fault.fix)
    sends_title = any(limit.of == "title" for limit in platform.limits.values())
    for char in platform.forbidden:
        places = [post.locate(at, at + 1)] if (at := post.text.find(char)) >= 0 else []
        places += [document.where("title")] if sends_title and char in document.title else []
        name = f"`{char}`" if char.isprintable() else f"U+{ord(char):04X}"
        for where in places:
            problem = tr("{name} is not allowed", name=name)
            yield rules.PLATFORM_MARKUP.at(where, f"{key} {char}", platform=platform.name, problem=problem)


def _unknown(post: Block, document: Document, known: list[str]) -> AuditError:
    name = post.section
    listed = tr("Use one of {known}, or define it in the file that `text.platforms` names.", known=", ".join(known))
    return AuditError(
        tr("the limits of the platform `{name}` are not known", name=name),
        fix=did_you_mean(name, known) or listed,
        path=document.path,
        line=document.where(f"audit.posts.{name}" if post.kind == "post" else "audit.platforms").line,
    )
