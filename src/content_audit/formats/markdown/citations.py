"""Pandoc's citations and cross-references, which the page replaces with other words."""

from content_audit.formats.document import GAP, Block
from content_audit.formats.markdown.blocks import edited
from content_audit.formats.markdown.scanning import compiled

_KEY = r"(?<![\w@])-?@(?:\w++(?:[:.#$%&+?<>~/-]\w++)*+|\{[^{}]{1,200}+\})"
_PAGES = r"(?:,? (?:[^\W\d_]{1,8}+\.? |§+ ?)?\d++(?:(?:[-–]++|, )\d++)*+)?"
_ONLY_KEYS = rf"\[{_KEY}{_PAGES}(?:; ?{_KEY}{_PAGES})*+\]"


def without_citations(block: Block, *, is_pandoc: bool) -> Block:
    """Outside brackets, `@name` is a citation only for Pandoc. Elsewhere it is a person."""
    block = edited(block, ((*found.span(), GAP) for found in compiled(_ONLY_KEYS).finditer(block.text)))
    in_brackets = rf"{_KEY}{_PAGES}(?=[^\[\]]{{0,200}}+\])"
    keys = compiled(f"{in_brackets}|{_KEY}" if is_pandoc else in_brackets).finditer(block.text)
    return edited(block, ((*found.span(), GAP) for found in keys))
