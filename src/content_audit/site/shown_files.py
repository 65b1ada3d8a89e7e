"""The files that a page shows besides its own text: pictures, recordings and included files, however it names them.

Themes and plugins have endless ways to name a picture, so no syntax is parsed: a name that leads to a file counts.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from urllib.parse import unquote

from content_audit.formats.document import Document
from content_audit.repo.paths import PICTURE_SUFFIXES, is_markdown, resolve
from content_audit.repo.tree import Tree

SHOWN_SUFFIXES = (*PICTURE_SUFFIXES, ".mp4", ".webm", ".mov", ".mp3", ".m4a", ".ogg", ".wav")
SHOWN_ENDING = r"\.(?i:(?=[{}])(?:{}))\b".format(
    "".join(sorted({suffix[1] for suffix in SHOWN_SUFFIXES})), "|".join(suffix[1:] for suffix in SHOWN_SUFFIXES)
)
"""One look at the first letter dismisses most full stops."""
INCLUDE_CUES = ("include", "Include", "read", "import ", "--8<--", "<<< ", "{!", "![[", "render")

_BEFORE_A_NAME = r"""[\s"'`(<\[{=|,:;]"""
_LONGEST_NAME = 250
_NAME = r"""["']?(?P<name>(?<=["'])[^"'\n]+|[^\s"'{}%>|\]]+)"""
_INCLUDES = (
    # Liquid, Nunjucks and Hugo; mdBook; VitePress; MyST.
    r"(?i:\{[{%][-<%#]?\s*(?:include|read-?file|render)[\w-]*)\s+(?:(?:file|path|src|page)=)?" + _NAME,
    r"(?:<!--\s*@include:|^<<<|\{(?:literal)?include\})\s*" + _NAME,
    # MkDocs' snippets and markdown-include; MDX; Obsidian.
    r"(?:--8<--[ \t]+|\{!\s*)(?P<name>(?:\"[^\"\n]+|'[^'\n]+|[^\s!]+))",
    r"""^import\s[^\n;]*?["'](?:!!raw-loader!)?(?P<name>[^"'\n]+\.mdx?)["']""",
    r"!\[\[(?P<name>[^\]|#\n]+)",
)
_MARKS = (
    r"\{(?:[{%][-<%#]?\s*(?i:include|read|render)|(?:literal)?include\}|!)",
    r"<(?:<<|!--\s*@|(?<=--8<))",
    r"!\[\[",
    r"\nimport\s",
)
"""Each include has one of these. They start with a fixed character, which is found far faster."""
_TEMPLATES = (".html", ".liquid", ".njk")
"""The site's own code. What it adds to a page is for `verify --site` to find."""
_SERVED_FOLDERS = ("", "static/", "public/", "assets/", "src/")
_ASSET_FOLDERS = ("static", "public", "assets", "images", "img", "media", "attachments", "uploads")
_INCLUDE_FOLDERS = ("", "_includes/", "includes/", "snippets/")


def included_names(text: str) -> set[str]:
    """As written, without the lines or the section that an include may choose."""
    lines = f"\n{text}"
    if not (any(re.search(mark, lines) for mark in _MARKS) and any(cue in text for cue in INCLUDE_CUES)):
        return set()
    found = (match["name"] for pattern in _INCLUDES for match in re.finditer(pattern, text, re.MULTILINE))
    names = (re.split(r"[:#{]", name.strip("\"' "))[0] for name in found)
    return {name for name in names if name and not name.lower().endswith((*_TEMPLATES, *SHOWN_SUFFIXES))}


class ShownFiles:
    """Finds only files that every checkout has."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def pictures(self, document: Document, page: str) -> set[str]:
        """With videos and sound. `page` is the piece that shows the document: itself, or one that includes it."""
        may_show = re.search(SHOWN_ENDING, document.source.text) and self._file_names
        text, found = _without_code(document) if may_show else "", set()
        for ending in re.finditer(SHOWN_ENDING, text):
            for name in _names_ending_at(text, ending.end()):
                if posixpath.basename(name) in self._file_names:
                    found |= self._picture(name, document.path) | self._picture(name, page)
        return found | self._bundled(page)

    def included(self, document: Document) -> set[str]:
        # An include inside a code block still works: that is how code is quoted.
        names = included_names(document.source.text)
        return {path for name in names if (path := self._included(name, document.path))} - {document.path}

    def _picture(self, name: str, named_in: str) -> set[str]:
        beside = (resolve(name, named_in), resolve(name, f"{posixpath.splitext(named_in)[0]}/"))
        if not name.startswith("/") and (found := next(filter(self._tree.carries, beside), None)):
            return {found}
        plain, folders = _unrooted(name), _folders_above(named_in)
        places = (f"{folder}{served}{plain}" for folder in folders for served in _SERVED_FOLDERS)
        if served_files := {place for place in places if place in self._files}:
            return served_files
        # A shortcode or a theme may put a folder of its own in front.
        homes = tuple(f"{folder}{src}{own}/" for folder in folders for src in ("", "src/") for own in _ASSET_FOLDERS)
        alike = self._assets.get(posixpath.basename(plain), ())
        return {path for path in alike if path.startswith(homes) and path.endswith(f"/{plain}")}

    def _bundled(self, page: str) -> set[str]:
        """A theme picks pictures from a page's own folder with no word in the page."""
        folder, _, name = page.rpartition("/")
        if not folder or not name.startswith("index."):
            return set()
        inside = [path[len(folder) + 1 :] for path in self._tree.starting_with(f"{folder}/")]
        if any(is_markdown(path) and not path.startswith("index.") for path in inside):
            return set()
        pictures = (f"{folder}/{path}" for path in inside if path.lower().endswith(PICTURE_SUFFIXES))
        return set(filter(self._tree.carries, pictures))

    def _included(self, name: str, named_in: str) -> str | None:
        plain, folders = _unrooted(name), _folders_above(named_in)
        places = [resolve(name, named_in), *(f"{folder}{own}{plain}" for folder in folders for own in _INCLUDE_FOLDERS)]
        if found := next(filter(self._tree.carries, (p + end for p in places for end in ("", ".md"))), None):
            return found
        # Obsidian finds a note by its name, wherever it is.
        notes = () if posixpath.splitext(plain)[1] else self._notes.get(posixpath.basename(plain), ())
        return min((path for path in notes if path.endswith(f"/{plain}.md")), default=None)

    @cached_property
    def _files(self) -> set[str]:
        others = (path for path in self._tree.paths() if path[-3:] != ".md")
        return {path for path in others if path.lower().endswith(SHOWN_SUFFIXES)} - self._dead_links

    @cached_property
    def _dead_links(self) -> set[str]:
        return {link for link in self._tree.links() if not self._tree.carries(link)}

    @cached_property
    def _file_names(self) -> set[str]:
        return {path.rpartition("/")[2] for path in self._files}

    @cached_property
    def _assets(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._files:
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found

    @cached_property
    def _notes(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._tree.paths():
            if path.endswith(".md") and path not in self._dead_links:
                found.setdefault(path.rpartition("/")[2][:-3], []).append(path)
        return found


def _without_code(document: Document) -> str:
    """A tutorial that quotes `logo.png` does not show it."""
    text, parts, start = document.source.text, [], 0
    for code in document.markup:
        if code.kind in ("code_block", "code_span") and code.start >= start:
            parts.append(text[start : code.start])
            start = code.end
    return "\n".join([*parts, text[start:]])


def _names_ending_at(text: str, end: int) -> Iterator[str]:
    """Each way to read the name, since it may hold spaces or brackets. An address on the web gives its path."""
    line = text[max(0, end - _LONGEST_NAME) : end].rpartition("\n")[2]
    for start in (0, *(mark.end() for mark in re.finditer(_BEFORE_A_NAME, line))):
        name = re.sub(r"^//[^/]*", "", line[start:]).replace("\\", "/")
        yield from {name, unquote(name)}


def _unrooted(name: str) -> str:
    """Without what stands for the site's root: `/`, `./`, `~/`, `@site/`, or the end of a template's variable."""
    return re.sub(r"^(?:(?:\.\.?|~|@\w*|[^/]*\})?/)+", "", name)


def _folders_above(path: str) -> list[str]:
    """The nearest first, and the root last."""
    return list(accumulate((f"{folder}/" for folder in path.split("/")[:-1]), initial=""))[::-1]
