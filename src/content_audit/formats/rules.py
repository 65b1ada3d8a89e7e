"""Advice that comes from reading a file. The text gate reports it."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

LEGACY_ENCODING = Rule(
    "legacy-encoding",
    "text",
    "advice",
    summary=Text("The file is not UTF-8"),
    why=Text(
        "Bytes that are not UTF-8 are read as Windows-1252, which is what older Windows editors save. Most site "
        "generators assume UTF-8, and would garble the accents."
    ),
    message=Text("The file is not UTF-8, so it was read as Windows-1252."),
    fix=Text("Save it as UTF-8."),
)

REPEATED_KEY = Rule(
    "repeated-key",
    "text",
    "advice",
    summary=Text("A front matter key is repeated"),
    why=Text(
        "Some site generators keep the last value and others refuse the file. Repeating a key that content-audit "
        "reads, such as `title`, is an error instead."
    ),
    message=Text("The key `{name}` is repeated."),
    fix=Text("Keep one of the two."),
)

UNCLOSED = Rule(
    "unclosed-markup",
    "text",
    "advice",
    summary=Text("A code block or a comment never ends"),
    why=Text(
        "On the published page, everything after it is code or is hidden. The text after an open comment is still "
        "checked; the text after an open code fence is code, and is not."
    ),
    message=Text("`` {mark} `` is never closed, so it takes in the rest of the piece."),
    fix=Text("Close it where it should end."),
)
