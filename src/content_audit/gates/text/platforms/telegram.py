"""The two parse modes of Telegram's Bot API. One fault in either makes it refuse the whole message."""

import html
import re

from content_audit.core.messages import tr
from content_audit.gates.text.platforms.markup import Shown, Writer

_TAGS = (
    *("a", "b", "strong", "i", "em", "s", "strike", "del", "u", "ins", "code", "pre", "blockquote"),
    *("tg-spoiler", "tg-emoji", "tg-time", "span"),
)
_HTML = (
    r"<(/?)([a-zA-Z][\w-]*+)((?:\"[^\"]*+\"|'[^']*+'|[^<>])*+)>"
    r"|(&(?:lt|gt|amp|quot|#\d{1,7}|#x[0-9a-fA-F]{1,6});)|<|&|[^<&]+"
)
_ESCAPED = r"\\[\x01-\x7e]"
_MARKDOWN_V2 = (
    rf"(?ms)(?P<escaped>{_ESCAPED})"
    rf"|```(?:[^\s`]++\n|\n)?(?P<pre>(?:{_ESCAPED}|[^`])*+)```|`(?P<code>(?:{_ESCAPED}|[^`])*+)`"
    r"|(?P<quote>^(?:\*\*)?>)|(?P<mark>\|\||__|[*_~]|!?\[)"
    rf"|(?P<close>\](?:\((?:{_ESCAPED}|[^)\n])*+\))?)"
    r"|(?P<reserved>[()`>#+=|{}.!-])|."
)


def read_html(text: str) -> Shown:
    writer = Writer()
    opened: list[re.Match[str]] = []
    for token in re.finditer(_HTML, text):
        name = (token[2] or "").lower()
        if token[0] == "<" or (name and not _is_supported(name, token)):
            listed = ", ".join(_TAGS[:-1])
            fix = tr("Use only {listed}, and write `<` as `&lt;`.", listed=listed)
            writer.refuse(*token.span(), name, tr("`{token}` is not supported", token=token[0]), fix)
        elif not name:
            writer.add(html.unescape(token[0]) if token[4] else token[0], token.start())
        elif not token[1]:
            opened.append(token)
            writer.entities.append(token.start())
        elif not opened or opened.pop()[2].lower() != name:
            _unmatched(writer, token)
    for token in opened:
        _unmatched(writer, token)
    return writer.shown()


def _is_supported(name: str, tag: re.Match[str]) -> bool:
    return name in _TAGS and (name != "span" or bool(tag[1]) or "tg-spoiler" in tag[3])


def read_markdown_v2(text: str) -> Shown:
    writer = Writer()
    opened: list[re.Match[str]] = []
    in_quotation = False
    for token in re.finditer(_MARKDOWN_V2, text):
        kind, innermost = token.lastgroup, opened[-1][0] if opened else ""
        in_quotation = kind == "quote" or (in_quotation and token[0] != "\n")
        if kind in ("pre", "code"):
            writer.entities.append(token.start())
            writer.add(re.sub(r"\\([\x01-\x7e])", r"\1", token[kind]), token.start(kind))
        elif (kind == "close" and innermost.endswith("[")) or (token[0] == innermost and "[" not in innermost):
            opened.pop()
        elif token[0] == "||" and in_quotation and text[token.end() : token.end() + 1] in ("", "\n"):
            continue  # It makes the quotation expandable.
        elif kind == "mark":
            opened.append(token)
            writer.entities.append(token.start())
        elif kind in ("reserved", "close"):
            mark = token[0][0]
            problem = tr("`{mark}` is reserved in MarkdownV2", mark=mark)
            writer.refuse(token.start(), token.start() + 1, mark, problem, tr("Write `\\{mark}`.", mark=mark))
        elif kind != "quote":
            writer.add(token[0][-1], token.start())
    for token in opened:
        _unmatched(writer, token)
    return writer.shown()


def _unmatched(writer: Writer, mark: re.Match[str]) -> None:
    writer.refuse(
        *mark.span(),
        "unmatched",
        tr("`{mark}` has no partner", mark=mark[0]),
        tr("Close each mark, innermost first, or escape it."),
    )
