"""A piece's text with another title or another body, and everything else as it was."""

from content_audit.formats.document import Document
from content_audit.formats.read_document import read_document


def rewritten(document: Document, content: str, title: object) -> Document:
    """Takes a model's body and title. Its front matter is dropped: a rewrite does not choose its own exam."""
    written = _reread(document, document.source.revealed(content))
    edited = with_body(document, written.source.written[0 if written.problem else written.body_start :])
    title = written.meta.title or title
    title = document.source.revealed(title) if isinstance(title, str) else title
    is_in_body = edited.title and not edited.meta.title
    return with_title(edited, title) if isinstance(title, str) and title.strip() and not is_in_body else edited


def with_body(document: Document, body: str) -> Document:
    text, start = document.source.written, document.body_start
    head = text[:start] + text[start : len(text) - len(text[start:].lstrip("\n"))]
    head += "\n" if head and not head.endswith("\n") else ""
    tail = text[len(text.rstrip("\n")) :] if text[start:].strip() else "\n"
    # With no front matter before it, a body that opens with `---` would become one.
    edited = _reread(document, head + body.strip("\n") + tail)
    return edited if head or not edited.body_start else _reread(document, "---\n---\n" + edited.source.written)


def with_title(document: Document, title: str) -> Document:
    """A title that the piece keeps in its first heading is replaced there. Raises `AuditError`."""
    title = " ".join(title.split())
    if title == document.title:
        return document
    if document.title and not document.meta.title and not document.problem:
        return _reread(document, _with_heading(document, title))
    from content_audit.formats.front_matter_editing import Front

    front = Front(document)
    front.set_title(title)
    return _reread(document, front.text)


def _with_heading(document: Document, title: str) -> str:
    text = document.source.written
    low, high = next(block for block in document.blocks if block.level == 1).span()
    low, high = text.rfind("\n", 0, low) + 1, (text + "\n").find("\n", high)
    return f"{text[:low]}{'# ' if text[low:].lstrip().startswith('#') else ''}{title}{text[high:]}"


def _reread(document: Document, text: str) -> Document:
    return read_document(document.path, text.encode("utf-8", "replace"))
