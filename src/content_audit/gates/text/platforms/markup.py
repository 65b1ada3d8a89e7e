"""What a platform makes of a text: what its readers see, and the marks that it would refuse or show as they are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pyromark

from content_audit.core.messages import tr
from content_audit.text.timecode import clock

_MIN_CHAPTERS = 3
_MIN_CHAPTER_S = 10


class Fault(NamedTuple):
    start: int
    end: int
    kind: str
    """Which fault this is, in no language."""
    problem: str
    fix: str
    is_refused: bool = False


class Shown(NamedTuple):
    text: str
    origins: list[int] | None = None
    """The offset in the sent text of each character. None when they are the same text."""
    entities: tuple[int, ...] = ()
    """Where each formatted stretch starts in the sent text."""
    faults: tuple[Fault, ...] = ()


class Writer:
    """Collects a `Shown`."""

    def __init__(self) -> None:
        self.entities: list[int] = []
        self.faults: list[Fault] = []
        self._parts: list[str] = []
        self._origins: list[int] = []

    def add(self, text: str, origin: int) -> None:
        self._parts.append(text)
        self._origins += range(origin, origin + len(text))

    def refuse(self, start: int, end: int, kind: str, problem: str, fix: str) -> None:
        self.faults.append(Fault(start, end, kind, problem, fix, is_refused=True))

    def shown(self) -> Shown:
        return Shown("".join(self._parts).rstrip(), self._origins, tuple(self.entities), tuple(self.faults))


def plain(text: str) -> Shown:
    return Shown(text, faults=tuple(_stray_markdown(text)))


def _stray_markdown(text: str) -> Iterator[Fault]:
    marks = r"(?m)\*\*[^\s*][^*\n]{0,300}\*\*|!?\[[^\[\]\n]{1,300}\]\((?!urn:)[^\s()]+\)|^#{1,6} (?=\w)|^```|<!--"
    if found := re.search(marks, text):
        yield Fault(
            *found.span(),
            "markdown",
            tr("Markdown is not formatted there, so readers will see its marks"),
            tr("Write plain text and bare URLs."),
        )


def markdown(text: str) -> Shown:
    """A body whose Markdown becomes the platform's own formatting, as Telegram's does."""
    writer, data = Writer(), text.encode()
    byte = offset = 0
    numbers: list[int | None] = []
    for event, span in pyromark.events_with_range(text, options=pyromark.Options.ENABLE_STRIKETHROUGH):
        kind, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        if kind != "End" and span["start"] > byte:
            byte, offset = span["start"], offset + len(data[byte : span["start"]].decode())
        name, details = next(iter(value.items())) if isinstance(value, dict) else (value, None)
        if kind == "Code" or (kind == "Start" and name not in ("Paragraph", "List", "Item", "HtmlBlock")):
            writer.entities.append(offset)
        if (kind, name) == ("Start", "List"):
            numbers.append(details)
        elif (kind, name) == ("End", "List"):
            numbers.pop()
        writer.add(_visible(kind, name, numbers), offset)
    writer.faults += _beyond_telegram(text)
    return writer.shown()


def _visible(kind: str, name: object, numbers: list[int | None]) -> str:
    if kind in ("Text", "Code"):
        return str(name)
    if kind in ("Html", "InlineHtml"):
        return re.sub(r"<[^<>]*>", "", str(name))
    if (kind, name) == ("Start", "Item"):
        if (number := numbers[-1]) is None:
            return "• "
        numbers[-1] = number + 1
        return f"{number}. "
    if kind == "End":
        return {"Paragraph": "" if numbers else "\n\n", "Heading": "\n\n"}.get(
            str(name), "\n" if name in ("Item", "List", "CodeBlock") else ""
        )
    return "\n" if kind in ("SoftBreak", "HardBreak") else ""


def _beyond_telegram(text: str) -> Iterator[Fault]:
    unsupported = r"!\[[^\[\]\n]*\]\(|^ *\|? *:?-{3,}:? *\||<(?:br|p|div|img|ul|ol|li|table|h[1-6])\b[^<>]*>"
    for found in re.finditer(rf"(?ms)^```.*?(?:^```|\Z)|`[^`\n]*`|({unsupported})", text):
        if found[1]:
            yield Fault(
                *found.span(),
                "unsupported",
                tr("a message has no tables, inline images or HTML layout"),
                tr("Use paragraphs and lists, and attach the image."),
            )
            return


def linkedin(text: str) -> Shown:
    faults = list(_stray_markdown(text))
    allowed = r"\\.|#\w+|@\[[^\[\]]*\]\(urn:[^()]*\)|\{hashtag\|[^{}]*\}"
    reserved = (found for found in re.finditer(rf"{allowed}|([\\|{{}}@\[\]()<>#*_~])", text) if found[1])
    if found := next(reserved, None):
        problem = tr("through the API, an unescaped `{found}` may cut the post short", found=found[0])
        fix = tr("Unless your publishing tool does so, put a backslash before each of `\\|{}@[]()<>#*_~`.")
        faults.append(Fault(*found.span(), "reserved", problem, fix))
    return Shown(text, faults=tuple(faults))


def youtube(text: str) -> Shown:
    return Shown(text, faults=(*_stray_markdown(text), *_chapters(text)))


def _chapters(text: str) -> Iterator[Fault]:
    marks = list(re.finditer(r"(?m)^[ \t*•(-]*+(?:(\d{1,2}):)?(\d{1,3}):([0-5]\d)\b(?!:).*", text))
    if len(marks) < 2:
        return
    times = [int(mark[1] or 0) * 3600 + int(mark[2]) * 60 + int(mark[3]) for mark in marks]
    early = next((n for n in range(1, len(times)) if times[n] - times[n - 1] < _MIN_CHAPTER_S), 0)
    if times[0] or early or len(marks) < _MIN_CHAPTERS:
        at = 0 if times[0] else early
        yield Fault(
            *marks[at].span(),
            "chapters",
            tr("the chapters will not show (see {time})", time=clock(times[at])),
            tr(
                "List {min_chapters} or more, in order, from 00:00 and {min_chapter_s} s or more apart.",
                min_chapters=_MIN_CHAPTERS,
                min_chapter_s=_MIN_CHAPTER_S,
            ),
        )
