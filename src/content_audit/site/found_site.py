"""What lies below a folder with no configuration: the sites, the files that they publish, and their language."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from content_audit.core.config.root import Config
from content_audit.repo.paths import glob_matcher
from content_audit.repo.tree import Tree
from content_audit.site.addresses import language_of
from content_audit.site.generators import Generator, Generators
from content_audit.site.policy import Policy
from content_audit.site.site import Site

_SAMPLES = r"(?i)(?:^|/)_*(?:tests?|e2e|examples?|samples?|templates?)(?:[-_][^/]*)?/"
_PIECES_READ = 40
_ONLY_SPANISH = ("y", "los", "las", "el", "del", "muy", "hay")
"""Few of Spanish's commonest words are not also Portuguese, French or Italian."""
_LEAST_SHARE = 0.03


class FoundSite(NamedTuple):
    generators: list[Generator]
    folder: str
    """Where the configuration belongs: empty, or ending in a slash."""
    include: list[str]
    exclude: list[str]


def find_site(tree: Tree, *, may_move: bool) -> FoundSite:
    """A lone site keeps the configuration in its own folder. Several share one, in the folder that holds them."""
    generators = sites_in(Generators(tree), tree)
    is_lone = len(generators) == 1 and not any(glob.startswith("../") for glob in generators[0].include)
    folder = generators[0].folder if is_lone and may_move else ""

    def placed(generator: Generator, globs: Sequence[str]) -> list[str]:
        return [posixpath.normpath(generator.folder.removeprefix(folder) + glob) for glob in globs]

    def published(generator: Generator) -> Sequence[str]:
        """Everything, where the site keeps its Markdown in no folder that was expected."""
        markdown = _markdown_below(generator, tree)
        is_elsewhere = not any(map(generator.holds_markdown, generator.content_folders)) and any(markdown)
        return ["**"] if not generator.include or (is_elsewhere and generator.content_folders) else generator.include

    include = [glob for each in generators for glob in placed(each, published(each))]
    exclude = [glob for each in generators for glob in placed(each, each.private)]
    return FoundSite(generators, folder, [] if "**" in include else list(dict.fromkeys(include)), exclude)


def sites_in(generators: Generators, tree: Tree) -> list[Generator]:
    """Less a monorepo's apps with no Markdown, and the templates and samples that lie beside a real site."""
    found = generators.all()
    found = [each for each in found if not re.search(_SAMPLES, each.folder)] or found
    counts = {each: len(published_by(each, generators, tree)) for each in found}
    most = max(counts.values(), default=0)
    real = [each for each in found if counts[each] * 10 > most or (not each.folder and counts[each])]
    return real or sorted(found, key=lambda each: -len(_markdown_below(each, tree)))[:1]


def _markdown_below(generator: Generator, tree: Tree) -> list[str]:
    return list(filter(Policy.looks_like_content, tree.starting_with(generator.folder)))


def published_by(generator: Generator, generators: Generators, tree: Tree) -> list[str]:
    """The Markdown files that it makes pages of."""
    served, private = (
        glob_matcher(tuple(posixpath.normpath(generator.folder + glob) for glob in globs))
        for globs in (generator.include or (".",), generator.private)
    )
    markdown = (path for path in tree.paths() if path.endswith(".qmd") or Policy.looks_like_content(path))
    own = (path for path in markdown if served(path) and not private(path))
    return sorted(path for path in own if generators.of(path) is generator or not generators.of(path).name)


def is_in_spanish(tree: Tree, found: FoundSite) -> bool:
    """The pieces outrank the settings, which often keep a theme's `en-us`. The settings decide for a mixed site."""
    include, exclude = (tuple(found.folder + glob for glob in globs) for globs in (found.include, found.exclude))
    site = Site(tree, Policy(tree, Config(include=include or None, exclude=exclude)))
    pieces = sorted(path for path in site.policy.included(tree.paths()) if path.startswith(found.folder))
    votes = Counter(_is_spanish(site, path) for path in pieces[:: len(pieces) // _PIECES_READ + 1])
    is_declared = bool(found.generators) and found.generators[0].language == "es"
    return votes[True] > 2 * votes[False] or (is_declared and 4 * votes[True] >= votes[False])


def _is_spanish(site: Site, path: str) -> bool | None:
    """None for a piece too short to tell."""
    if site.head(path) is None:
        return None
    document = site.document(path)
    if declared := language_of(path, document.meta):
        return declared.startswith("es")
    words = re.findall(r"[^\W\d_]+", " ".join(block.text for block in document.blocks).lower())
    return sum(word in _ONLY_SPANISH for word in words) >= _LEAST_SHARE * len(words) if len(words) > 10 else None
