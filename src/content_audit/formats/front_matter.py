"""A piece's front matter: where it ends, what it says, and the prose in it.

python-frontmatter splits YAML, and loads YAML and JSON. TOML is read by tomli.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from content_audit.core.config.reading import ReadingConfig
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import KeyPath, dotted
from content_audit.core.result import Finding
from content_audit.formats import rules
from content_audit.formats.document import AuditOptions, Block, BlockKind, Comment, FrontMatter
from content_audit.formats.markdown.blocks import scalar_block
from content_audit.formats.markdown.value_prose import prose_values
from content_audit.formats.shown_strings import DEFAULT_CHOICES, chosen_for
from content_audit.formats.structured import Structured, load_json, load_toml, load_yaml
from content_audit.formats.structured.values import as_boolean, plain_key
from content_audit.text.source import Source

_NAMES = {name: name for name in ("title", "description", "slug", "tags", "date", "lang", "draft", "audit")} | {
    "titulo": "title",
    "descripcion": "description",
    "etiquetas": "tags",
    "translationkey": "translation_key",
    "translation_key": "translation_key",
}
# Zola refuses unknown keys at the top, and Hugo prefers them under `params`.
_NESTED = {"taxonomies": "tags", "extra": "audit", "params": "audit"}
# Themes show these too. They are prose and mean nothing else to us, at the top or one table down.
_SHOWN: dict[str, BlockKind] = dict.fromkeys(("summary", "subtitle", "excerpt", "resumen", "subtitulo"), "description")
_SHOWN |= dict.fromkeys(("alt", "caption", "image_alt", "imagealt", "cover_alt", "coveralt"), "alt")
_OPENING = re.compile(
    r"\s*?(?:(---|\+\+\+)-*[ \t]*(ya?ml|toml|json|js|javascript|node)?[^\S\n\r]*[\n\r]|(?=\{\s*\"[^\"\n]*\"\s*:))"
)
_KEY = (
    r"(?:\A|[\n\r])[ \t\xa0{]*+(\A\w++(?: \w++){1,2}(?=: )|[\w.-]++|\"[^\"\n]*+\"|'[^'\n]*+')[ \t\xa0]*+(?::(?!//)|=)"
)
_HEADER = re.compile(r"\n*+ {0,3}[\w-]++[ \xa0]*+:")
# Only some generators hide a header with no fence, so it makes no draft and chooses nothing of its audit.
_NOT_FROM_A_HEADER = ("draft", "audit")
_SCRIPT_LANGUAGES = ("js", "javascript", "node")
_LANGUAGES = {"---": "yaml", "+++": "toml"}
_END_OF_FENCE = r"[^\S\n\r]*(?:[\n\r]|\Z)"
# The handler's own fences would swallow the blank lines that follow. A fixed first character is found fast.
_YAML_FENCES = rf"(?:-(?<![^\n\r]-)--+|\.(?<![^\n\r]\.)\.\.){_END_OF_FENCE}"
_TOML_CLOSING = rf"\+\+\+(?<=[\n\r]...){_END_OF_FENCE}"

Entry = tuple[Any, KeyPath, Any]


class Head(NamedTuple):
    meta: FrontMatter
    body_start: int
    blocks: tuple[Block, ...] = ()
    comments: tuple[Comment, ...] = ()
    notes: tuple[Finding, ...] = ()
    problem: AuditError | None = None
    other_prose: tuple[Block, ...] = ()
    """The other strings that readers see, with their Markdown still in them."""
    loaded: Structured | None = None


def read_front_matter(source: Source, choices: ReadingConfig = DEFAULT_CHOICES) -> Head:
    text = source.text
    if not (opening := _OPENING.match(text)):
        return _read_header(source, choices) if _HEADER.match(text) else Head(FrontMatter(), 0)
    start, fence = opening.end(), opening[1]
    end, body_start = _closing(text, start, fence)
    if fence == "---" and opening[2] not in _SCRIPT_LANGUAGES and not _has_keys(text[start:end]):
        return Head(FrontMatter(), 0)
    try:
        if end == body_start and fence:
            raise _unclosed(source, opening.start(1), fence)
        loaded = _load(source, start, end, opening[2] or _LANGUAGES.get(fence, "json"))
        head = _interpret(loaded, list(_entries(loaded)), body_start, choices)
        return head._replace(comments=tuple(_comments(loaded, start, body_start)))
    except AuditError as problem:
        problem.cause = tr("in the front matter, {cause}", cause=problem.cause)
        return Head(_salvage(text[start:end]), body_start, problem=problem)


def _read_header(source: Source, choices: ReadingConfig) -> Head:
    from content_audit.formats.structured.header_values import read_header

    if not (header := read_header(source)):
        return Head(FrontMatter(), 0)
    loaded, end = header
    try:
        return _interpret(
            loaded, [entry for entry in _entries(loaded) if entry[0] not in _NOT_FROM_A_HEADER], end, choices
        )
    except AuditError:  # With a key twice, these lines are more likely a list of books than a header.
        return Head(FrontMatter(), 0)


def _closing(text: str, start: int, fence: str | None) -> tuple[int, int]:
    """Where the front matter ends and where the body starts. With no closing fence, both are the first blank line."""
    if not fence:
        # The handler wants each brace on a line of its own, and generators do not.
        try:
            return (json.JSONDecoder(strict=False).raw_decode(text, start)[1],) * 2
        except (ValueError, RecursionError):
            found = re.compile(r"\n\}|\n\n|\Z").search(text, start)
            return (found.end() if found else start,) * 2
    if fence == "---":
        with suppress(ValueError):
            inside, body = _yaml_handler().split(f"---\n{text[start:]}")
            return start + len(inside), len(text) - len(body)
    elif closing := re.compile(_TOML_CLOSING).search(text, start):
        return closing.span()
    blank = text.find("\n\n", start)
    return (len(text) if blank < 0 else blank,) * 2


@cache
def _yaml_handler() -> Any:
    from frontmatter import YAMLHandler  # It brings PyYAML, which a commit of TOML front matter does without.

    return YAMLHandler(re.compile(_YAML_FENCES))


def _has_keys(text: str) -> bool:
    """Whether the text after `---` is front matter, and not prose after a horizontal rule."""
    names = (key[1] for key in re.finditer(_KEY, text))
    if text.startswith(("\n", "\r")):
        # A rule has a blank line after it, and then a sentence may well start with "Note:".
        names = (name for name in names if not name[0].isupper() or plain_key(name) in _NAMES)
    return any(names) or all(line.startswith("#") for line in text.split("\n") if line.strip())


def _unclosed(source: Source, offset: int, fence: str) -> AuditError:
    return AuditError(
        tr("the opening `{fence}` is never closed", fence=fence),
        fix=tr("Add a line with only `{fence}` after the last key.", fence=fence),
        path=source.path,
        line=source.line_of(offset),
    )


def _load(source: Source, start: int, end: int, language: str) -> Structured:
    if language == "toml":
        return load_toml(source, start, end)
    if language in _SCRIPT_LANGUAGES:
        from content_audit.formats.structured.script_values import read_script

        return read_script(source, start, end)
    loaded = (load_json if language == "json" else load_yaml)(source, start, end, repeats=True)
    if not isinstance(loaded.data, dict):
        raise loaded.error((), tr("there are no keys with values"), tr("Write each as `key: value`, with the space."))
    return loaded


def _interpret(loaded: Structured, entries: list[Entry], body_start: int, choices: ReadingConfig) -> Head:
    notes = tuple(_repeats(loaded))
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    blocks: list[Block] = []
    for name, keys, value in entries:
        if name in ("title", "description"):
            blocks += _prose(loaded, name, keys, value)
        if name == "audit" and name in values:
            raise loaded.repeat_error((name,), loaded.place_of(keys).key)
        if name in values or value is None:
            continue
        lines[name] = loaded.line_of(keys)
        values[name] = _value(loaded, name, keys, value)
        if name == "audit":
            blocks += _posts(loaded, keys, values[name])
            lines |= _audit_lines(loaded, keys, value)
    other_prose: list[Block] = []
    for keys, value in _other_values(loaded.data):
        name = ".".join(map(str, keys))
        if (kind := _SHOWN.get(plain_key(str(keys[-1])))) and chosen_for(name, choices) is not False:
            blocks += _prose(loaded, kind, keys, value)
        else:
            other_prose += prose_values(loaded, keys, name, value, choices)
    if other_prose and "*" in loaded.source.text[:body_start]:  # An alias has the place of its anchor.
        taken = {block.offsets[0] for block in blocks}
        other_prose = list({block.offsets[0]: block for block in other_prose if block.offsets[0] not in taken}.values())
    blocks.sort(key=lambda block: ("title", "description", "post", "alt").index(block.kind))
    meta = FrontMatter(**{name: value for name, value in values.items() if value}, lines=lines, values=loaded.data)
    return Head(meta, body_start, tuple(blocks), (), notes, None, tuple(other_prose), loaded)


def _entries(loaded: Structured) -> Iterator[Entry]:
    """The keys that we read: their English name, the path as written, and the value."""
    seen = set()
    for key, value in loaded.data.items():
        plain = plain_key(key)
        if plain in _NAMES:
            if plain in seen:
                raise loaded.repeat_error((key,), loaded.place_of((key,)).key)
            seen.add(plain)
            yield _NAMES[plain], (key,), value
        elif plain in _NESTED and isinstance(value, dict) and _NESTED[plain] in value:
            yield _NESTED[plain], (key, _NESTED[plain]), value[_NESTED[plain]]


def _other_values(table: dict[str, Any]) -> Iterator[tuple[KeyPath, Any]]:
    """What has no meaning of its own to us, at the top or one table down."""
    for key, value in table.items():
        if (name := plain_key(key)) in _NAMES:
            continue
        if isinstance(value, dict) and name not in _SHOWN:
            yield from (((key, inner), item) for inner, item in value.items() if inner != _NESTED.get(name))
        else:
            yield (key,), value


def _repeats(loaded: Structured) -> Iterator[Finding]:
    for keys, offset in loaded.repeated:
        top = plain_key(str(keys[0]))
        if top in _NAMES or (top in _NESTED and keys[1:2] == (_NESTED[top],)):
            raise loaded.repeat_error(keys, offset)
        where = loaded.source.locate(offset, offset + len(str(keys[-1])))
        yield rules.REPEATED_KEY.at(where, dotted(keys), name=dotted(keys))


def _value(loaded: Structured, name: str, keys: KeyPath, value: Any) -> Any:
    if name == "audit":
        return loaded.build(AuditOptions, keys)
    if name == "draft":
        return as_boolean(value)
    texts = [_clean(text) for _, text in _scalars(loaded, keys, value)]
    if name != "tags":
        return next(iter(texts), "")
    if isinstance(value, str):
        texts = value.split("," if "," in value else None)
    return tuple(tag for text in texts if (tag := _clean(text).lstrip("#")))


def _clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _scalars(loaded: Structured, keys: KeyPath, value: Any) -> Iterator[tuple[KeyPath, str]]:
    """A title may be a list, or a table with one text per language."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _scalars(loaded, (*keys, key), item)
    elif value is not None:
        yield keys, loaded.spelling(keys, value)


def _prose(loaded: Structured, kind: BlockKind, keys: KeyPath, value: Any) -> Iterator[Block]:
    for path, text in _scalars(loaded, keys, value):
        yield scalar_block(kind, text, loaded.source, loaded.place_of(path))


def _posts(loaded: Structured, keys: KeyPath, options: AuditOptions) -> Iterator[Block]:
    for platform, text in options.posts.items():
        yield scalar_block("post", text, loaded.source, loaded.place_of((*keys, "posts", platform)), platform)


def _audit_lines(loaded: Structured, keys: KeyPath, table: dict[str, Any]) -> dict[str, int]:
    lines = {}
    for key, value in table.items():
        name = f"audit.{plain_key(key)}"
        lines[name] = loaded.line_of((*keys, key))
        if isinstance(value, dict):
            lines |= {f"{name}.{inner}": loaded.line_of((*keys, key, inner)) for inner in value}
    return lines


def _comments(loaded: Structured, start: int, end: int) -> Iterator[Comment]:
    text = loaded.source.text
    if "#" not in text[start:end]:
        return
    inside_values = bytearray(end)
    for place in loaded.places.values():
        inside_values[place.start : place.end] = b"\1" * (place.end - place.start)
    position = start
    while (position := text.find("#", position, end)) >= 0:
        if inside_values[position]:
            position += 1
            continue
        line_end = max(text.find("\n", position, end), position + 1)
        yield Comment(text[position + 1 : line_end].strip(), position, line_end)
        position = line_end


def _salvage(text: str) -> FrontMatter:
    """The title and slug of front matter that does not parse, so that the piece keeps its name among the published."""
    pairs = re.findall(r"(?mi)^[ \t]*+\"?(title|t[ií]tulo|slug)\"?[ \t]*+[:=](.*)", text)
    values = {_NAMES[plain_key(key)]: _clean(value).strip("\"', ") for key, value in pairs[::-1]}
    return FrontMatter(title=values.get("title", ""), slug=values.get("slug") or None)
