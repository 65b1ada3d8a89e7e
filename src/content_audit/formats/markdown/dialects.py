"""Masks what site generators add to Markdown, so that a CommonMark parser sees only what readers see."""

import re
from functools import cached_property

from content_audit.formats.document import GAP, Link, Markup
from content_audit.formats.markdown import components, jsx, tags, templates
from content_audit.formats.markdown.blocks import NOTHING
from content_audit.formats.markdown.grid_tables import read_grid_table
from content_audit.formats.markdown.scanning import BLANK_LINE, END_OF_LINE, Canvas, Found, compiled, dedent
from content_audit.repo.paths import PANDOC_SUFFIXES

_CODE_ELEMENTS = "pre|code|script|style|svg|math|kbd|samp|tt|PRE|CODE|SCRIPT|STYLE|Code|CodeBlock"
_INLINE_CODE_ELEMENTS = ("code", "kbd", "samp", "tt", "CODE")
_ADMONITION = r"(?:!!!|\?\?\?\+?) ?(?=\w)"
_LINE_OPENER = (
    rf"[ \t]*+(?:::|(?:[-*] ++|\d++\. ++)?{_ADMONITION}|===[!+]* [\"']|--8<--|: |/// \w"
    r"|\+[-=:+]{2}|\([\w:./ -]++\)=|#[a-z]|%(?!%))"
)
_COLON_FENCE = rf"\n[ \t]*+(::++) ?([\w-]*+)(?:(\[)[^\[\]\n]*+\])? ?({components.BRACES})?"
_MYST_SIGN = r"(?:```|:::)\{[a-z][\w:-]*+\}|\{[a-z][\w:-]*+\}`|\n\([\w:./ -]++\)=\n"
_LINE_MARK = (
    r"\s*+(?:[-*] ++|\d++\. ++)?(--8<--(?: .*|(?:\n.+){1,50}?\n[ \t]*--8<--)|:(?= )"
    r"|\([\w:./ -]++\)=(?=\s*?\n)|\+\+\+(?: \{.*\})?(?=\n)"
    rf"|{_ADMONITION}(?:[\w -]+(?=\")|[\w-]+(?= ?['\n]| inline))?|===[!+]* |/// [\w-]+(?: \||(?=\n)))"
)
_PROSE_FENCE = r"ad-[\w-]+| ?\{=html\}|\{raw\} html|mdx-code-block"
_FIRST_RELEASE_FENCE = r"ad-|\{(?:note|tip|hint|important|warning|caution|danger|attention|seealso|admonition)\}"
# Finding one character is many times faster than searching for a pattern, and most pieces lack most of them.
_SIGNS = (
    ("{", r"\{(?:[{%:=-]| ?[#./]| ?[\w-]++(?:[=:]|\}`| [\w:-]++=)|(?<==\{)|(?<=[`~]{3}\{)|(?<=``` \{))"),
    ("```mdx-", "```"),
    ("```ad-", "```"),
    ("<", rf"<(?:!--|--|(?:{_CODE_ELEMENTS})[\s>]|[^<>\n]*+>\n```)"),
    ("[", r"\[\["),
    ("%", "%%"),
    ("$", r"\$(?:\$|[^\s$][^$\n]*+\$)"),
    ("\\", r"\\(?:\(|\[\n|begin)"),
    ("|", r"\|[^|`\n]*+`[^|`\n]*+\|"),
    ("\n", rf"\n(?=[ie\s:!?=/*\d(+-])(?:import[ {{]|export |{_LINE_OPENER})"),
)
_COMPONENT = r"[A-Z][\w.]*+(?:\s++[\w-]++=\"[^\"]*+\")*+\s++[\w-]++=\{"
"""A tag with an expression for a value, which a CommonMark parser would print."""
# Code with no bar in it needs no mask, and is too common to call a reader for.
_OPENERS = (
    r"`(?P<plain_code>[^`\n|]++`(?!`))|``*|~~~+|\\(?:[\\`<{\[$%(]|begin)|\{|\[\[|%%|\$"
    rf"|\n(?=[ie \t:!?=/*\d(+#%-])(?:{_LINE_OPENER}|(?=import[ {{]|export ))"
)
_OPENERS_OF_CODE = rf"{_OPENERS}|<(?=!--|{_CODE_ELEMENTS}|{_COMPONENT})"
_OPENERS_OF_TAGS = f"{_OPENERS}|<"
_DISPLAY_MATH = {"$$": r"\$\$", "\\[": r"\\\]", "\\begin": r"\\end\{\w+\*?\}"}
# As in Pandoc, the dollars hug what they enclose. Words or an amount make them money, unless TeX comes first.
_INLINE_MATH = (
    r"(?<![\w$])\$(?![^$\\\n]{0,300}?[^\W\d_]{2} [^\W\d_]{2})"
    r"(?:[^\s\d$.,;:)/-]|\d(?=[^$\n]{0,300}(?:\^|\\\w)))[^$\n`]{0,300}+(?<!\s)\$(?![\w({])"
    r"|\\\((?=[^\n)]{0,300}[\\^_=][^)])[^\n]{1,300}?\\\)"
)
_BEFORE_FENCE = r"[ \t>]*+(?:(?:[-+*]|\d+[.)])[ \t]++)?(?:\{%-? ?raw ?-?%\})?"
_ATTRIBUTE = r"[#.][\w:./-]++|:?[\w.-]++=(?:\"[^\"]{0,2000}+\"|'[^']{0,2000}+'|[^\s{}]++)"
# Words with no value, as in `:button{block to="/"}`, count only where the list is attached to something.
_ATTRIBUTE_LIST = (
    rf"\{{(?:(?:\s*+(?:{_ATTRIBUTE})){{1,20}}+ ?|:[^{{}}\n]{{0,300}}|-|=\w++)\}}"
    rf"|(?<=[\w\])])\{{(?=[^{{}}=]{{0,100}}+=[\"'])(?:\s*+(?:{_ATTRIBUTE}|[\w-]++)){{1,20}}+ ?\}}"
)
_SIMPLE_TAG = rf"<(?!(?:{_CODE_ELEMENTS})[\s>])/?[a-z]\w*+(?: [\w-]++=\"[^\"]*+\")*+ ?/?>"
_WIKILINK = r"\[\[([^\[\]|\n]{1,500})(?:\|([^\[\]\n]{0,1000}))?\]\](?![(\[])"
# Each bracket that never closes is searched to the end of the text. Past a few, the rest are taken as prose.
_MAX_UNCLOSED = 20


def mask_body(text: str, base: int, found: Found) -> tuple[str, int]:
    """The text for the parser, and the source offset at which it starts."""
    is_mdx = found.source.path.lower().endswith(".mdx")
    lines = "\n" + text
    signs = (compiled(pattern).search(lines, at) for sign, pattern in _SIGNS if (at := lines.find(sign)) >= 0)
    if not (is_mdx or any(signs)):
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
        self._closing_fences: set[int] = set()
        self._unclosed = 0
        self._has_components = False
        """Nuxt's, in which indentation is nesting and `#name` opens a slot."""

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
            position = opener.end() if opener.lastgroup else readers[opener[0][0]](*opener.span()) or opener.end()
        is_flat = self._all_tags or self._has_components
        if not (is_flat or self.nesting):
            return self.masked(), self.base
        # Moving a fence's lines to the left could change where it ends.
        for fence in self._fences:
            self._blank_code(*fence)
        return dedent(self.masked(), None if is_flat else self.nesting), self.base

    def _code(self, start: int, end: int) -> int | None:
        mark = self.text[start:end]
        if start in self._closing_fences:
            return self.mask(start, end, " ")
        if len(mark) >= 3 and self._opens_fence(start, end):
            closing = rf"\n[ \t>]*+{mark}{mark[0]}*+[ \t]*+(?=\n|\Z|\{{%-? ?endraw)"
            if closer := self.next(closing, end) if len(mark) <= 20 else None:
                return self._fence(start, end, *closer.span())
        if mark == "`" and (short := compiled(r"[^`\n]++`(?!`)").match(self.text, end)):
            # Only some generators end a table's cell at a bar inside code.
            if "|" in short[0] and compiled(r"\| *+[^|\n]*+\Z").search(self.text, max(0, start - 200), start):
                self.found.markup.append(Markup("code_span", self.base + start, self.base + short.end()))
                return self.mask(start, short.end(), GAP)
            return short.end()
        if mark[0] == "`" and len(mark) <= 20 and (closer := self.closer(f"`(?<!``){mark[1:]}(?!`)", end, BLANK_LINE)):
            return closer.end()
        return None

    def _fence(self, start: int, inner_start: int, inner_end: int, end: int) -> int:
        if body := self._prose_in_fence(inner_start, inner_end):
            self._closing_fences.add(self.text.index(self.text[start], inner_end))
            if not compiled(_FIRST_RELEASE_FENCE).match(self.text, inner_start):
                self.found.directives.append((self.base + start, self.base + end))
            return self.hide(start, body)
        if self.text.endswith(">\n", 0, start) and not self._all_tags:
            # Straight below a tag, the parser would miss the opening fence and take the closing one for it.
            return self._blank_code(start, end)
        self._fences.append((start, end))
        return end

    def _prose_in_fence(self, start: int, end: int) -> int | None:
        """Where the body starts, if it is prose. Captions are read in either case."""
        if opener := compiled(_PROSE_FENCE).match(self.text, start):
            return opener.end()
        directive = compiled(components.DIRECTIVE).match(self.text, start)
        if directive and not self.found.source.path.lower().endswith(PANDOC_SUFFIXES):
            body = min(end, components.read_directive_head(self, directive))
            return body if components.holds_prose(directive[1], self.text[body:end]) else None
        if self.text.startswith(("{", " {"), start):
            components.read_cell_options(self, start, end)
        return None

    def _blank_code(self, start: int, end: int) -> int:
        self.found.groups.append((self.base + start, self.base + end))
        language = self.text[start : self.text.index("\n", start)].lstrip(self.text[start]).strip()
        self.found.markup.append(Markup("code_block", self.base + start, self.base + end, language))
        return self.mask(start, end, " ")

    def _opens_fence(self, start: int, end: int) -> bool:
        line = self.text.rfind("\n", max(0, start - 200), start) + 1
        if not (line and compiled(_BEFORE_FENCE).fullmatch(self.text, line, start)):
            return False
        return self.text[start] == "~" or not compiled(r"[^`\n]*+`").match(self.text, end)

    def _brace(self, start: int, end: int) -> int | None:
        text = self.text
        if start < self.raw_until:
            return None
        if after := templates.read_comment(self, start):
            return after
        if opener := compiled(r"\{\{[<%]|\{%").match(text, start):
            return templates.read_tag(self, opener)
        if not self._is_mdx and text.startswith("{{", start):
            return templates.read_variable(self, start)
        if attributes := compiled(_ATTRIBUTE_LIST).match(text, start):
            return components.read_attribute_list(self, start, attributes.end())
        return self._expression(start) if self._is_mdx else components.read_role(self, start)

    def _expression(self, start: int) -> int | None:
        if literal := compiled(r"\{ ?([\"'])((?:(?!\1)[^\\\n])*+)\1 ?\}").match(self.text, start):
            self.mask(start, literal.start(2), NOTHING)
            return self.mask(literal.end(2), literal.end(), NOTHING)
        if templates.holds_words(self.text, start) or not (end := self._end_of(jsx.expression_end, start)):
            return None
        tags.read_script(self.text[start:end], self.base + start, self.found, "")
        return self.hide(start, end, GAP)

    def _end_of(self, find: jsx.EndFinder, start: int) -> int | None:
        end = find(self.text, start) if self._unclosed < _MAX_UNCLOSED else None
        # What opens in the middle of a sentence and goes on past its paragraph is a stray bracket.
        if end and compiled(r"[\w,.:] ").fullmatch(self.text, max(0, start - 2), start):
            blank = self.next(BLANK_LINE, start)
            if blank and blank.start() < end and not compiled(r"[`(=]").search(self.text, start, blank.start()):
                end = None
        self._unclosed += end is None
        return end

    def _angle(self, start: int, end: int) -> int | None:
        text = self.text
        if self._all_tags and (layout := compiled(tags.LAYOUT).match(text, start)):
            if "href" in layout[0]:
                tags.read_attributes(layout[0], self.base + start, self.found, is_image=False)
            return self._end_block(start, layout.end())
        if self._all_tags and (simple := compiled(_SIMPLE_TAG).match(text, start)):
            return self._tag(start, simple.end())
        if opener := compiled("<!--").match(text, start):
            after = self.comment_from(opener, "--!?>")
            if after is None and self.starts_line(start):
                self.found.unclosed.append((self.base + start, self.base + opener.end()))
                return self.mask(start, opener.end(), NOTHING)
            return after
        if element := compiled(rf"<({_CODE_ELEMENTS})(?=[\s>])(?![^<>]*/>)").match(text, start):
            name = element[1]
            is_inline = name in _INLINE_CODE_ELEMENTS and not self.starts_line(start)
            closer = self.closer(rf"</{name}\s*>", end, rf"<{name}[\s>]")
            if closer and not (is_inline and not self.closer(rf"</{name}\s*>", end, BLANK_LINE)):
                if name == "svg":
                    tags.read_drawing(text[start : closer.end()], self.base + start, self.found)
                return self.hide(start, closer.end(), GAP)
            if not self._all_tags:
                return None
        if declaration := compiled(r"<(?:\?|!\[CDATA|!DOCTYPE)[^<>]*+>").match(text, start):
            return self.hide(start, declaration.end())
        stop = self._end_of(jsx.tag_end, start) if jsx.is_tag(text, start) else None
        return self._tag(start, stop) if stop else None

    def _tag(self, start: int, stop: int) -> int:
        tag = self.text[start:stop]
        self.found.markup.append(Markup("html", self.base + start, self.base + stop))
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
        """After a number, or with no partner that ends a line or shares its paragraph, `%%` is only itself."""
        if not (opener := compiled(r"(?<![\d%])(?!(?<=\d )%%\W)%%").match(self.text, start)):
            return None
        closer = self.next("%%", end)
        # Indented, it is more likely a line of code.
        is_long = self.text[start - 1] == "\n" and closer and compiled(END_OF_LINE).match(self.text, closer.end())
        return self.comment_from(opener, "%%", is_long=bool(is_long))

    def _math(self, start: int, end: int) -> int | None:
        mark = "$$" if self.text.startswith("$$", start) else self.text[start:end]
        end = start + len(mark)
        if mark not in _DISPLAY_MATH:
            closer = compiled(_INLINE_MATH).match(self.text, start)
        elif self.fills_line(start, end) or (mark == "\\begin" and self.starts_line(start)):
            closer = self.closer(_DISPLAY_MATH[mark], end, BLANK_LINE, r"\n\n[^\W\d_]++ [^\W\d_]++ ")
        elif mark == "$$" and (self.starts_line(start) or compiled(r"(?<!\S)\$\$[^\s$,.)]").match(self.text, start)):
            closer = self.closer(r"\$\$", end, BLANK_LINE)
        else:
            return end
        return self.hide(start, closer.end(), GAP) if closer else None

    def _line(self, start: int, end: int) -> int | None:
        """A module, a snippet, a grid table, a label, or what opens an admonition, a tab or a definition."""
        text = self.text
        if end == start + 1:
            return self._module(end)
        if text[end - 1] == "%":
            is_myst = self._is_myst and text[end - 2] == "\n"
            return self.comment(end - 1, end, self.line_end(end), self.line_end(end)) if is_myst else None
        if text[end - 2] == "#":
            slot = self._has_components and compiled(r"#[\w-]++(?:\{.*\})?(?=[ \t]*\n)").match(text, end - 2)
            return self.mask(*slot.span(), " ") if slot else None
        if fence := compiled(_COLON_FENCE).match(text, start):
            return self._colon_fence(fence)
        if not (marker := compiled(_LINE_MARK).match(text, start)):
            return read_grid_table(self, start)
        if not marker[1].startswith(("--", "//", "(", "+")):
            self.nesting.append(marker.end())
        return self.hide(*marker.span(1))

    @cached_property
    def _is_myst(self) -> bool:
        """Only there does `%` start a comment."""
        return not self.found.is_pandoc and bool(compiled(_MYST_SIGN).search(self.text))

    def _colon_fence(self, fence: re.Match[str]) -> int | None:
        text, start, end, name = self.text, fence.start(1), fence.end(), fence[2]
        if directive := compiled(components.DIRECTIVE).match(text, fence.end(1)):
            body = components.read_directive_head(self, directive)
            closer = self.next(rf"\n[ \t]*+{fence[1][:20]}", body)
            if closer and components.is_code(directive[1]):
                return self._blank_code(start, self.line_end(closer.end()))
            return self.hide(start, body)
        stands_alone = self.fills_line(start, end)
        if len(fence[1]) == 2 and not stands_alone:
            return None
        if name and len(fence[1]) == 2 and not (fence[3] or self._has_components) and self.next(r"\n[ \t]*+::", end):
            self._has_components = True
            self.found.directives.append((self.base + start, self.base + len(text)))
        if fence[3]:
            tags.add_markdown(text[fence.end(3) : text.index("]", fence.end(3))], self.base + fence.end(3), self.found)
        if fence[4]:
            tags.read_attributes(fence[4], self.base + fence.start(4), self.found, name, is_image=False)
        if stands_alone and name:
            end = components.read_yaml_options(self, name, self.line_end(end))
        return self.hide(start, end)

    def _module(self, start: int) -> int | None:
        """Docusaurus reads `.md` as MDX too, and an import of a component gives that away."""
        if not (jsx.is_module(self.text, start) and (end := self._end_of(jsx.statement_end, start))):
            return None
        if self.text[start] == "i":
            self._is_mdx = self._all_tags = True
        elif value := compiled(r"export const ([\w$]++)[^=\n]*+=\s*+(?=[{\[\"'`])").match(self.text, start):
            tags.read_script(self.text[value.end() : end], self.base + value.end(), self.found, value[1])
        return self.mask(start, end, " ")
