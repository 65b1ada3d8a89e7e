"""A piece's text with another title or another body, and everything else as it was."""

import json
import re

from content_audit.content.document import Document
from content_audit.content.reading import read_document
from content_audit.errors import AuditError
from content_audit.messages import tr


def rewritten(document: Document, content: str, title: object) -> Document:
    """Takes a model's body and title. Its front matter is dropped: a rewrite does not choose its own exam."""
    written = _reread(document, content)
    edited = with_body(document, written.source.text[0 if written.problem else written.body_start :])
    title = written.meta.title or title
    is_in_body = edited.title and not edited.meta.title
    return with_title(edited, title) if isinstance(title, str) and title.strip() and not is_in_body else edited


def with_body(document: Document, body: str) -> Document:
    text, start = document.source.text, document.body_start
    head = text[:start] + text[start : len(text) - len(text[start:].lstrip("\n"))]
    head += "\n" if head and not head.endswith("\n") else ""
    tail = text[len(text.rstrip("\n")) :] if text[start:].strip() else "\n"
    # With no front matter before it, a body that opens with `---` would become one.
    edited = _reread(document, head + body.strip("\n") + tail)
    return edited if head or not edited.body_start else _reread(document, "---\n---\n" + edited.source.text)


def with_title(document: Document, title: str) -> Document:
    title = " ".join(title.split())
    if title == document.title:
        return document
    edited = _reread(document, _retitled(document, title))
    if edited.problem or (document.meta.title and edited.title != title) or not edited.title:
        raise AuditError(
            tr(
                "the title cannot be replaced as it is written", "no se puede sustituir el título tal como está escrito"
            ),
            fix=tr("Write it on one line.", "Escríbelo en una sola línea."),
            path=document.path,
            line=document.where("title").line,
        )
    return edited


def _retitled(document: Document, title: str) -> str:
    text, start = document.source.text, document.body_start
    # A JSON string is a string in YAML and TOML too.
    quoted = json.dumps(title, ensure_ascii=False)
    key_line = sum(len(line) + 1 for line in text.split("\n")[: document.where("title").line - 1])
    key = re.compile(r"""(?i)t[ií]t(?:le|ulo)["']?[ \t]*[:=]""").search(text, key_line, start)
    if "title" not in document.meta.lines:
        key = None if document.title else re.compile(r"(?im)^t[ií]t(?:le|ulo):").search(text, 0, start)
    if key:
        written = [block.span()[1] for block in document.blocks if block.kind == "title"]
        rest = re.compile(r"""\s*["']+|""" if written else r"[^\n,}]*").match(
            text, written[0] if written else key.end()
        )
        return f"{text[: key.end()]} {quoted}{text[rest.end() if rest else key.end() :]}"
    if document.title:
        low, high = next(block for block in document.blocks if block.level == 1).span()
        low, high = text.rfind("\n", 0, low) + 1, (text + "\n").find("\n", high)
        return f"{text[:low]}{'# ' if text[low:].lstrip().startswith('#') else ''}{title}{text[high:]}"
    if not start:
        return f"---\ntitle: {quoted}\n---\n\n{text}"
    if opening := re.match(r"\s*(---|\+\+\+)[ \t]*\n(?!\s*\{)", text):
        return f"{opening[0]}title{':' if opening[1] == '---' else ' ='} {quoted}\n{text[opening.end() :]}"
    return f"{text[:start]}\n# {title}\n{text[start:]}"


def _reread(document: Document, text: str) -> Document:
    return read_document(document.path, text.encode("utf-8", "replace"))
