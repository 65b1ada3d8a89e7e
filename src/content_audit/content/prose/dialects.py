"""Masks what site generators add to Markdown, so that a CommonMark parser sees only what readers see."""

import re

from content_audit.content.document import GAP, Link
from content_audit.content.prose import jsx, tags
from content_audit.content.prose.blocks import NOTHING
from content_audit.content.prose.indentation import dedent
from content_audit.content.prose.scanning import BLANK_LINE, Canvas, Found, compiled

_CODE_ELEMENTS = "pre|code|script|style|svg|math|kbd|samp|tt|PRE|CODE|SCRIPT|STYLE|Code|CodeBlock"
_CODE_TEMPLATES = frozenset(
    "highlight codeblock code sourcecode prism mermaid katex math latex plantuml chart goat "  # noqa: SIM905
    "javascript stylesheet schema".split()
)
_LINE_OPENER = r"[ \t]*+(?::::|!!! |\?\?\?\+? |=== [\"']|--8<-- |:  )"
_LINE_MARK = r"\s*+(--8<-- .*|:(?=  )|:::+ ?[\w-]*(?:\{[^{}\n]*\})?|(?:!!!|\?\?\?\+?) [\w -]*?(?=[\"'\n])|=== )"
# Finding one character is many times faster than searching for a pattern, and most pieces lack most of them.
_SIGNS = (
    ("{", r"\{(?:[{%:]| ?[#./]| ?[\w-]+=)"),
    ("<", rf"<(?:!--|-- |(?:{_CODE_ELEMENTS})[\s>])"),
    ("[[", r"\[\["),
    ("%", "%%"),
    ("$", r"\$[$\\]"),
    ("\\", r"\\\("),
    ("", rf"\n(?:import[ {{]|{_LINE_OPENER})"),
)
_OPENERS = rf"``*|~~~+|\\[\\`<{{\[$%(]|\{{|\[\[|%%|\$|\n(?:{_LINE_OPENER}|(?=import[ {{]|export ))"
_OPENERS_OF_CODE = rf"{_OPENERS}|<(?=!--|{_CODE_ELEMENTS})"
_OPENERS_OF_TAGS = f"{_OPENERS}|<"
_MODULE = (
    r"import\s*(?:[\w$*{][\w$*{},\s]{0,2000}?\bfrom\s*)?['\"]"
    r"|export\s+(?:(?:const|let|var)\s+(?:[\w$]+\s*[=:]|[{\[])|(?:async\s+)?function\b|class\s+[A-Z]|default\s|[{*])"
)
_BEFORE_FENCE = r"[ \t>]*+(?:(?:[-+*]|\d+[.)])[ \t]++)?(?:\{%-? ?raw ?-?%\})?"
_ATTRIBUTE_LIST = r"\{(?::[^{}\n]{0,300}|(?: ?(?:[#.][\w:-]++|[\w-]++=(?:\"[^\"\n]*+\"|[^\s{}]++))){1,20} ?)\}"
_SIMPLE_TAG = rf"<(?!(?:{_CODE_ELEMENTS})[\s>])/?[a-z]\w*+(?: [\w-]++=\"[^\"]*+\")*+ ?/?>"
_WIKILINK = r"\[\[([^\[\]|\n]{1,500})(?:\|([^\[\]\n]{0,1000}))?\]\](?![(\[])"
_PAGE = r"\W+(?:(?:rel)?ref\s+\"|(?:link|post_url)\s+(?=[^\s]+\s*-?%\}))([^\s\"{}=%]+)[\s\"%]"
# Each bracket that never closes is searched to the end of the text. Past a few, the rest are taken as prose.
_MAX_UNCLOSED = 20


def mask_body(text: str, base: int, found: Found) -> tuple[str, int]:
    """The text for the parser, and the source offset at which it starts."""
    is_mdx = found.source.path.lower().endswith(".mdx")
    lines = "\n" + text
    if not (is_mdx or any(sign in lines and compiled(pattern).search(lines) for sign, pattern in _SIGNS)):
        return text, base
    return _Masker(text, base, found, is_mdx=is_mdx, all_tags=is_mdx).run()


def mask_html(text: str, base: int, found: Found) -> tuple[str, int]:
    """An HTML block without its tags. What is left reads as Markdown, which is what writers put there."""
    return _Masker(text, base, found, is_mdx=False, all_tags=True).run()


class _Masker(Canvas):
    """Each reader takes an opener's offsets and returns where scanning goes on, or None if it opened nothing."""

    def __init__(self, text: str, base: int, found: Found, *, is_mdx: bool, all_tags: bool) -> None:
        super().__init__(text, base, found)
        self._is_mdx, self._all_tags = is_mdx, all_tags
        self._fences: list[tuple[int, int]] = []
        self._nesting: list[int] = []
        self._unclosed = 0

    def run(self) -> tuple[str, int]:
        readers = {
            "`": self._code,
            "~": self._code,
            "{": self._brace,
            "<": self._angle,
            "[": self._wikilink,
            "%": self._obsidian_comment,
            "$": self._math,
            "\\": self._math,
            "\n": self._line,
        }
        position = 0
        while opener := compiled(_OPENERS_OF_TAGS if self._all_tags else _OPENERS_OF_CODE).search(self.text, position):
            position = readers[opener[0][0]](*opener.span()) or opener.end()
        if not (self._all_tags or self._nesting):
            return self.masked(), self.base
        # Moving a fence's lines to the left could change where it ends.
        for start, end in self._fences:
            self.mask(start, end, " ")
        return dedent(self.masked(), None if self._all_tags else self._nesting), self.base

    def _code(self, start: int, end: int) -> int | None:
        mark = self.text[start:end]
        if len(mark) >= 3 and self._opens_fence(start, end):
            closing = rf"\n[ \t>]*+{mark}{mark[0]}*+[ \t]*+(?=\n|\Z|\{{%-? ?endraw)"
            if closer := self.next(closing, end) if len(mark) <= 20 else None:
                self._fences.append((start, closer.end()))
                return closer.end()
        if mark == "`" and (short := compiled(r"[^`\n]++`(?!`)").match(self.text, end)):
            return short.end()
        if mark[0] == "`" and len(mark) <= 20 and (closer := self.closer(f"`(?<!``){mark[1:]}(?!`)", end, BLANK_LINE)):
            return closer.end()
        return None

    def _opens_fence(self, start: int, end: int) -> bool:
        line = self.text.rfind("\n", max(0, start - 200), start) + 1
        if not (line and compiled(_BEFORE_FENCE).fullmatch(self.text, line, start)):
            return False
        return self.text[start] == "~" or not compiled(r"[^`\n]*+`").match(self.text, end)

    def _brace(self, start: int, end: int) -> int | None:
        text = self.text
        if opener := compiled(r"\{\{-? ?/\*|\{ ?/\*|\{#[\s-]|\{% ?#").match(text, start):
            closing = {"{{": r"\*/ ?-?\}\}", "{#": r"-?#\}", "{%": r"%\}"}.get(opener[0][:2], r"\*/\s?\}")
            return self._comment(opener, closing)
        if opener := compiled(r"\{\{[<%]|\{%").match(text, start):
            return self._template_tag(opener)
        if not self._is_mdx and text.startswith("{{", start) and (closer := self.closer(r"\}\}", end, BLANK_LINE)):
            is_site_root = compiled(r"\{\{ ?site\.(?:base)?url ?\}\}/").match(text, start)
            self._arguments(start, closer.end(), "")
            return self.mask(start, closer.end(), NOTHING if is_site_root else GAP)
        if attributes := compiled(_ATTRIBUTE_LIST).match(text, start):
            return self.hide(start, attributes.end())
        return self._expression(start) if self._is_mdx else None

    def _comment(self, opener: re.Match[str], closing: str, *, is_long: bool = True) -> int | None:
        """Only a comment that starts its line may cross a blank one."""
        start, end = opener.span()
        bounds = [BLANK_LINE, r"\Z"] if is_long and self.starts_line(start) else [BLANK_LINE]
        closer = self.closer(closing, end, *bounds)
        return self.comment(start, end, *closer.span()) if closer else None

    def _template_tag(self, opener: re.Match[str]) -> int | None:
        """A Hugo shortcode, or a tag of Liquid, Tera, Jinja or Nunjucks."""
        start, is_hugo = opener.start(), opener[0] != "{%"
        closer = self.closer(r"[>%]\}\}" if is_hugo else r"%\}", opener.end(), BLANK_LINE, re.escape(opener[0]))
        if not closer:
            return None
        end = closer.end()
        named = compiled(r"[\s-]*+([\w-]*)").match(self.text, opener.end())
        name = named[1] if named else ""
        if name == "comment" or name in _CODE_TEMPLATES:
            opening = rf"\{{\{{[<%]\s*{name}\b" if is_hugo else rf"\{{%-?\s*{name}\b"
            closing = rf"\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}" if is_hugo else rf"\{{%-?\s*end(?:{name})?\s*-?%\}}"
            if last := self.closer(closing, end, opening):
                return (
                    self.comment(start, end, *last.span()) if name == "comment" else self.hide(start, last.end(), GAP)
                )
        if name in ("raw", "endraw"):
            on_fence = self.text.startswith(("```", "~~~"), end) or self.text.endswith(("```", "~~~"), 0, start)
            return self.hide(start, end, "\n" if on_fence else NOTHING)
        if name in ("ref", "relref", "link", "post_url") and (page := compiled(_PAGE).match(self.text, start, end)):
            self.found.links.append(Link("wikilink", page[1], self.base + start, self.base + end))
        self._arguments(start, end, name)
        if self.fills_line(start, end):
            self._nests(end)
        return self.hide(start, end, GAP)

    def _arguments(self, start: int, end: int, name: str) -> None:
        tags.read_attributes(self.text[start:end], self.base + start, self.found, is_image=name in ("figure", "img"))

    def _nests(self, end: int) -> None:
        """What is indented straight below a tag is its content, not code."""
        if compiled(r"[ \t]*\n(?: {4}| *\t)").match(self.text, end):
            self._nesting.append(end)

    def _expression(self, start: int) -> int | None:
        if literal := compiled(r"\{ ?([\"'])((?:(?!\1)[^\\\n])*+)\1 ?\}").match(self.text, start):
            self.mask(start, literal.start(2), NOTHING)
            return self.mask(literal.end(2), literal.end(), NOTHING)
        if not (end := self._end_of(jsx.expression_end, start)):
            return None
        for child in compiled(r"(?<!=)>([^<>{}]++)</(?!code|pre|style|script)").finditer(self.text, start, end):
            tags.add_label(child[1], self.base + child.start(1), self.found)
        return self.hide(start, end, GAP)

    def _end_of(self, find: jsx.EndFinder, start: int) -> int | None:
        end = find(self.text, start) if self._unclosed < _MAX_UNCLOSED else None
        self._unclosed += end is None
        return end

    def _angle(self, start: int, end: int) -> int | None:
        text = self.text
        if self._all_tags and (layout := compiled(tags.LAYOUT).match(text, start)):
            return self._end_block(start, layout.end())
        if self._all_tags and (simple := compiled(_SIMPLE_TAG).match(text, start)):
            return self._tag(start, simple.end())
        if opener := compiled("<!--").match(text, start):
            after = self._comment(opener, "--!?>")
            if after is None and self.starts_line(start):
                self.found.unclosed.append((self.base + start, self.base + opener.end()))
                return self.mask(start, opener.end(), NOTHING)
            return after
        if element := compiled(rf"<({_CODE_ELEMENTS})(?=[\s>])(?![^<>]*/>)").match(text, start):
            name = element[1]
            if closer := self.closer(rf"</{name}\s*>", end, rf"<{name}[\s>]"):
                return self.hide(start, closer.end(), GAP)
        if not (self._all_tags and jsx.is_tag(text, start) and (stop := self._end_of(jsx.tag_end, start))):
            return None
        return self._tag(start, stop)

    def _tag(self, start: int, stop: int) -> int:
        tag = self.text[start:stop]
        tags.read_tag(tag, self.base + start, self.found)
        filler = tags.stand_in(tag)
        if filler == "\n":
            return self._end_block(start, stop)
        if filler == " " and not self.fills_line(start, stop):
            # A run of spaces at the start of a line would be indentation, and the line would be code.
            self.mask(start, stop - 1, NOTHING)
            return self.mask(stop - 1, stop, " ")
        return self.hide(start, stop, filler)

    def _end_block(self, start: int, end: int) -> int:
        return self.mask(start, end, " " * (end - start - 2) + "\n\n")

    def _wikilink(self, start: int, end: int) -> int | None:
        """Readers see the alias or, without one, the name of the note."""
        if not (link := compiled(_WIKILINK).match(self.text, start)):
            return None
        is_embed, target = self.text[start - 1] == "!", link[1].removesuffix("\\").strip()
        start -= is_embed
        self.found.links.append(
            Link("embed" if is_embed else "wikilink", target, self.base + start, self.base + link.end())
        )
        if is_embed:
            if link[2] and not compiled(r"[\dx ]+").fullmatch(link[2]):
                tags.add_label(link[2], self.base + link.start(2), self.found)
            return self.mask(start, link.end(), GAP)
        self.mask(start, link.start(2) if link[2] else link.start(1) + link[1].rfind("/") + 1, NOTHING)
        return self.mask(link.end() - 2, link.end(), NOTHING)

    def _obsidian_comment(self, start: int, end: int) -> int | None:
        opener = compiled(r"(?<!\S)%%").match(self.text, start)
        # Indented, it is more likely a line of code.
        return self._comment(opener, "%%", is_long=self.text[start - 1] == "\n") if opener else None

    def _math(self, start: int, end: int) -> int | None:
        """A lone dollar is money unless what it encloses starts with a TeX command."""
        if self.text.startswith("$$", start):
            opens = self.starts_line(start) or compiled(r"(?<!\S)\$\$[^\s$,.)]").match(self.text, start)
            closer = self.closer(r"\$\$", start + 2, BLANK_LINE) if opens else None
        else:
            closer = compiled(r"\$\\[^$\n]{1,300}\$|\\\((?=[^\n)]{0,300}[\\^_=][^)])[^\n]{1,300}?\\\)").match(
                self.text, start
            )
        return self.hide(start, closer.end(), GAP) if closer else None

    def _line(self, start: int, end: int) -> int | None:
        """A module, a MkDocs snippet, or what opens an admonition, a tab or a definition."""
        if end == start + 1:
            return self._module(end)
        if not (marker := compiled(_LINE_MARK).match(self.text, start)):
            return None
        if not marker[1].startswith(("::", "--")):
            self._nesting.append(marker.end())
        self._arguments(*marker.span(1), "")
        return self.hide(*marker.span(1))

    def _module(self, start: int) -> int | None:
        """Docusaurus reads `.md` as MDX too, and an import of a component gives that away."""
        if not compiled(_MODULE).match(self.text, start) or not (self._is_mdx or self.text[start] == "i"):
            return None
        if not (end := self._end_of(jsx.statement_end, start)):
            return None
        self._is_mdx = self._all_tags = True
        return self.mask(start, end, " ")
