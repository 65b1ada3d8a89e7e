"""Which site generator a folder belongs to, and where that generator keeps its content."""

import posixpath
import re
from pathlib import Path
from typing import NamedTuple

from content_audit.core.messages import Language

_SPANISH = re.compile(
    r"""^\s*["']?(?:lang|language|languageCode|locale|default_?(?:content)?_?(?:lang|language|locale))["']?"""
    r"""\s*[:=]\s*["']?es(?:[-_]\w+)?\b""",
    re.IGNORECASE | re.MULTILINE,
)


class _Known(NamedTuple):
    name: str
    files: tuple[str, ...]
    folders: tuple[str, ...] = ()
    """Empty for a generator that publishes Markdown from anywhere."""
    exclude: tuple[str, ...] = ()
    mention: str = ""
    """What its file must hold, where several generators use that name."""
    setting: str = ""
    """The key that moves the content folder."""
    hides_drafts: bool = False
    """It leaves out `draft: true` with no code of the site's own."""


def _scripts(stem: str) -> tuple[str, ...]:
    return tuple(f"{stem}.{suffix}" for suffix in ("js", "mjs", "cjs", "ts", "mts"))


def _hugo(stem: str) -> tuple[str, ...]:
    names = [f"{stem}.{suffix}" for suffix in ("toml", "yaml", "yml", "json")]
    return (*names, *(f"config/_default/{name}" for name in names))


_GENERATORS = (
    _Known("Hugo", _hugo("hugo"), ("content",), setting="contentDir", hides_drafts=True),
    _Known("Hugo", _hugo("config"), ("content",), mention="baseurl", setting="contentDir", hides_drafts=True),
    _Known("Zola", ("zola.toml", "config.toml"), ("content",), mention="base_url", hides_drafts=True),
    _Known("Hexo", ("_config.yml",), ("source",), ("source/_drafts",), mention="hexo|source_dir", setting="source_dir"),
    _Known("Jekyll", ("_config.yml", "_config.yaml"), (), ("**/_drafts", "**/_includes", "_site", "vendor")),
    _Known("Astro", _scripts("astro.config"), ("src/content", "src/pages", "src/data", "src/blog", "content")),
    _Known(
        "Docusaurus",
        _scripts("docusaurus.config"),
        ("docs", "blog", "src/pages", "i18n", "versioned_docs"),
        hides_drafts=True,
    ),
    _Known("Eleventy", (".eleventy.js", *_scripts("eleventy.config")), (), ("**/_includes", "_site")),
    _Known("MkDocs", ("mkdocs.yml", "mkdocs.yaml"), ("docs",), setting="docs_dir"),
    _Known("VitePress", _scripts(".vitepress/config")),
    _Known("Pelican", ("pelicanconf.py",), ("content",), setting="PATH"),
    _Known("Quartz", ("quartz.config.ts",), ("content",), hides_drafts=True),
    _Known("Gatsby", _scripts("gatsby-config"), ("content", "posts", "blog", "src/pages", "src/content", "src/posts")),
    _Known("Nuxt", _scripts("nuxt.config"), ("content",)),
    _Known("Next.js", _scripts("next.config"), ("content", "posts", "_posts", "data", "app", "pages", "src")),
)


class Generator(NamedTuple):
    name: str
    root: Path
    include: tuple[str, ...]
    """Empty: every Markdown file."""
    exclude: tuple[str, ...]
    language: Language
    hides_drafts: bool


def recognise(folder: Path) -> Generator | None:
    for known in _GENERATORS:
        for file in filter(Path.is_file, (folder / name for name in known.files)):
            text = file.read_bytes().decode("utf-8-sig", "replace")
            if re.search(known.mention, text, re.IGNORECASE):
                include = tuple(f"{name}/**" for name in _content_folders(known, folder, text))
                language: Language = "es" if _SPANISH.search(text) else "en"
                return Generator(known.name, folder, include, known.exclude, language, known.hides_drafts)
    return None


def recognise_near(folder: Path) -> Generator | None:
    """In the folder, or else in exactly one of its subfolders, such as `site/`."""
    if here := recognise(folder):
        return here
    subfolders = (child for child in sorted(folder.iterdir()) if child.is_dir() and not child.name.startswith("."))
    found = list(filter(None, map(recognise, subfolders)))
    return found[0] if len(found) == 1 else None


def _content_folders(known: _Known, root: Path, settings: str) -> list[str]:
    """A multilingual Hugo site sets one folder for each language."""
    pattern = rf"""^\s*["']?{known.setting}["']?\s*[:=]\s*["']?([\w./][\w./ -]*?)["',\s]*(?:#.*)?$"""
    moved = re.findall(pattern, settings, re.IGNORECASE | re.MULTILINE) if known.setting else []
    present = [name for name in known.folders if (root / name).is_dir()]
    names = dict.fromkeys([*present, *map(posixpath.normpath, moved)])
    inside = [name for name in names if not name.startswith(("..", "/"))]
    folders = [name for name in inside if not any(name.startswith(f"{other}/") for other in inside)]
    return [] if "." in folders else folders or list(known.folders[:1])
