"""A post as its readers will see it. Every tag comes from here, and none from the writer."""

import pyromark
from markupsafe import Markup, escape

from content_audit.posts.post import Post
from content_audit.reports.labels import plain

_TAGS = {
    "Paragraph": "p",
    "Heading": "h4",
    "BlockQuote": "blockquote",
    "CodeBlock": "pre",
    "HtmlBlock": "pre",
    "Item": "li",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "del",
    "Link": "u",
    "Image": "i",
    "Table": "table",
    "TableHead": "tr",
    "TableRow": "tr",
    "TableCell": "td",
}
_OPTIONS = pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_TABLES


def preview(post: Post) -> Markup:
    if post.markup == "markdown":
        return formatted(post.text, keeps_lines=post.platform is not None)
    return Markup('<p class="lines">{}</p>').format(lines(post.shown_text))


def lines(text: str) -> Markup:
    return escape("\n".join(map(plain, text.split("\n"))))


def formatted(markdown: str, *, keeps_lines: bool = False) -> Markup:
    """A link is not live, and shows its address: the ok covers that too."""
    parts: list[str] = []
    closing: list[str] = []
    for event in pyromark.events(markdown, options=_OPTIONS):
        kind, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        name, details = next(iter(value.items())) if isinstance(value, dict) else (value, None)
        if kind == "Start":
            start, end = _tags(str(name), details)
            parts.append(start)
            closing.append(end)
        elif kind == "End":
            parts.append(closing.pop())
        elif kind == "Code":
            parts.append(f"<code>{lines(str(name))}</code>")
        elif kind in ("SoftBreak", "HardBreak", "Rule"):
            parts.append("<hr>" if kind == "Rule" else "<br>" if keeps_lines or kind == "HardBreak" else " ")
        else:
            parts.append(lines(str(name)))
    return Markup("".join(parts))


def _tags(name: str, details: object) -> tuple[str, str]:
    if name == "List":
        return (f'<ol start="{details}">', "</ol>") if isinstance(details, int) else ("<ul>", "</ul>")
    tag, after = _TAGS.get(name, "span"), ""
    if isinstance(details, dict) and details.get("dest_url") and details["link_type"] not in ("Autolink", "Email"):
        after = f" <small>({lines(details['dest_url'])})</small>"
    return f"<{tag}>", f"</{tag}>{after}"
