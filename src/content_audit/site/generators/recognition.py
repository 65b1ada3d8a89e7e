"""Which generator builds a folder, told by the name of its settings file."""

import re
from importlib import import_module
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.repo.tree import Tree
from content_audit.site.generators.base import Generator

_NOT_THE_SITE = frozenset(("node_modules", "themes", "vendor", "examplesite", "fixtures", "__fixtures__", "testdata"))


class _Known(NamedTuple):
    model: str
    """Its module and class, imported only for a site that uses it."""
    files: tuple[str, ...]
    mention: bytes = b""
    """What the file must hold, where several programs use that name."""


def _scripts(stem: str) -> tuple[str, ...]:
    return tuple(f"{stem}.{suffix}" for suffix in ("js", "mjs", "cjs", "ts", "mts"))


def _hugo(stem: str) -> tuple[str, ...]:
    return tuple(f"{stem}.{suffix}" for suffix in ("toml", "yaml", "yml", "json"))


_KNOWN = (
    _Known("hugo.Hugo", (*_hugo("hugo"), *_hugo("config/_default/hugo"), *_hugo("config/_default/config"))),
    _Known("hugo.Hugo", _hugo("config"), rb"(?m)^\W*baseurl\b"),
    _Known("zola.Zola", ("zola.toml", "config.toml"), rb"(?m)^base_url"),
    _Known("manuals.Sphinx", ("_toc.yml", "conf.py"), rb"(?m)^format: *jb-|^root:|myst|recommonmark"),
    _Known("hexo.Hexo", ("_config.yml",), b"hexo|source_dir"),
    _Known("jekyll.Jekyll", ("_config.yml", "_config.yaml")),
    _Known("frameworks.Astro", _scripts("astro.config")),
    _Known("docusaurus.Docusaurus", _scripts("docusaurus.config")),
    _Known("eleventy.Eleventy", (".eleventy.js", *_scripts("eleventy.config"))),
    _Known("manuals.MkDocs", ("mkdocs.yml", "mkdocs.yaml")),
    _Known("manuals.VitePress", _scripts(".vitepress/config")),
    _Known("manuals.VuePress", _scripts(".vuepress/config")),
    _Known("manuals.MdBook", ("book.toml",)),
    _Known("manuals.Quarto", ("_quarto.yml",)),
    _Known("pelican.Pelican", ("pelicanconf.py",)),
    _Known("frameworks.Quartz", ("quartz.config.ts",)),
    _Known("frameworks.Gatsby", _scripts("gatsby-config")),
    _Known("frameworks.Nuxt", _scripts("nuxt.config")),
    _Known("frameworks.SvelteKit", ("svelte.config.js",)),
    _Known("frameworks.Next", _scripts("next.config")),
)
_FILES = tuple(file for known in _KNOWN for file in known.files)


class Generators:
    """Those of one tree. A repository may hold several sites, at any depth."""

    def __init__(self, tree: Tree, withholds_drafts: bool | None = None) -> None:
        self._tree = tree
        self._withholds_drafts = withholds_drafts
        self._by_folder: dict[str, Generator] = {}

    def of(self, path: str) -> Generator:
        """The nearest one above the file. With none, a generator that has no name and knows no address."""
        return self._above(path[: path.rfind("/") + 1])

    def all(self) -> list[Generator]:
        """Outermost first, less the samples that themes and tests carry."""
        settings = (path for path in self._tree.paths() if path.endswith(_FILES))
        folders = {path.removesuffix(file) for path in settings for file in _FILES if f"/{path}".endswith(f"/{file}")}
        own = (folder for folder in folders if _NOT_THE_SITE.isdisjoint(folder.lower().split("/")))
        found = (self._above(folder) for folder in sorted(own, key=lambda folder: (folder.count("/"), folder)))
        return [generator for generator in dict.fromkeys(found) if generator.name]

    def _above(self, folder: str) -> Generator:
        if folder not in self._by_folder:
            outer = folder[: folder[:-1].rfind("/") + 1]
            found = None if folder.endswith("config/_default/") else self._in(folder)
            found = found or (self._above(outer) if folder else Generator(self._tree))
            if not found.name and folder == f"{outer}docs/":  # Docusaurus often reads them from `website/`.
                beside = self._above(f"{outer}website/")
                found = beside if "../docs" in beside.content_folders else found
            found.withholds_drafts = self._withholds_drafts
            self._by_folder[folder] = found
        return self._by_folder[folder]

    def _in(self, folder: str) -> Generator | None:
        existing = self._tree.existing(folder, _FILES)
        for known in _KNOWN if existing else ():
            for file in known.files:
                if file in existing and self._mentions(folder + file, known.mention):
                    module, name = known.model.split(".")
                    model: type[Generator] = getattr(import_module(f"{__package__}.{module}"), name)
                    return model(self._tree, folder, file)
        return None

    def _mentions(self, path: str, mention: bytes) -> bool:
        try:
            return not mention or bool(re.search(mention, self._tree.read(path), re.IGNORECASE))
        except AuditError:
            return False
