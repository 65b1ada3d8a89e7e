"""The addresses that a site's host or plugin sends on to another."""

import re
from functools import cached_property

from content_audit.repo.tree import Tree

_FILES = (
    r"(?i)(?:^|/)(?:[\w.-]*redirects?[\w.-]*|netlify\.toml|(?:vercel|now|firebase)\.json|"
    r"\.htaccess|\w+\.config\.\w+|mkdocs\.ya?ml)$"
)
_SOURCES = (
    r"(?m)^[ \t]*(?:Redirect\w*[ \t]+(?:\w+[ \t]+)?\^?)?(/\S*)[ \t]+(?:/|https?:)\S*"
    r"|\b(?:source|from|src)[\"']?\s*[:=]\s*\[?\s*[\"']?(/[^\"'\s,]*)"
    r"|^\s*[\"']?(/[^\"'\s]*?|[^\"'\s]+\.md)[\"']?:\s"
)
_WILDCARD = r"(/?:\w+[*+?]|/?\(\.[*+]\)|/?\*+)|(:\w+(?:\([^)]*\))?)|."
_MOST_FILES = 40


class Redirects:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def cover(self, address: str) -> bool:
        exact, patterns = self._sources
        address = address.rstrip("/").lower()
        return address in exact or any(re.fullmatch(pattern, address) for pattern in patterns)

    @cached_property
    def _sources(self) -> tuple[set[str], list[str]]:
        cued = (path for path in self._tree.paths() if not path.endswith((".md", ".mdx", ".png", ".jpg")))
        files = sorted((path for path in cued if re.search(_FILES, path)), key=len)[:_MOST_FILES]
        texts = (data.decode("utf-8", "replace") for _, data in self._tree.read_many(files))
        found = ("".join(groups).lower() for text in texts for groups in re.findall(_SOURCES, text))
        sources = {"/" + re.sub(r"(?:/index)?\.(?:md|html)$", "", source).strip("/$") for source in found}
        # A rule with no word of its own catches everything: it adds headers, or shows the page for errors.
        wild = [source for source in sources if re.search("[:*(]", source) and re.search(r"/\w", source)]
        return sources, [re.sub(_WILDCARD, _as_pattern, source) for source in wild if source.count("*") < 4]


def _as_pattern(part: re.Match[str]) -> str:
    return ".*" if part[1] else "[^/]+" if part[2] else re.escape(part[0])
