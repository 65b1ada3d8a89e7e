"""What a release may and must let out, for the small site of `release_history`. It uses nothing of the product."""

import re
from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

X_LIMIT = 280


class Page(NamedTuple):
    """All that Hugo would give a reader from one Markdown file, and the dossier that it answers to."""

    path: str
    text: str
    picture: bytes | None
    snippet: str
    transcript: str
    dossier: str | None
    is_link: bool

    @property
    def name(self):
        """It survives a rename."""
        return re.search(r"title: (\w+)", self.text)[1] + "@" * self.is_link

    @property
    def is_served(self):
        return "\ndraft: true\n" not in self.text

    @property
    def stories(self):
        return set(re.findall(r"^[A-Z][a-z]{5} .{400,}", f"{self.text}\n{self.transcript}", re.MULTILINE))

    def faults(self, banned):
        """How much of each it has."""
        words = re.findall(r"\w+", f"{self.text} {self.snippet} {self.transcript}")
        found = Counter(word for word in words if word in banned or (word == "beer" and "/kids/" in self.path))
        post = re.search(r"x: (.*)", self.text)
        found["long post"] = max(0, len(post[1]) - X_LIMIT) if post else 0
        for price in re.findall(r"£\d+", self.text) if self.dossier else ():
            found[f"price {price}"] = int(price not in self.dossier)
        return +found


def pages_in(root):
    def text(file):
        return file.read_text(encoding="utf-8") if file.is_file() else None

    pages = {}
    for file in sorted(root.glob("content/*/*.md")):
        if own := text(file):
            cover, include = re.search(r"image: /(\S+)", own), re.search(r'readfile "/(\S+)"', own)
            path = file.relative_to(root).as_posix()
            pages[path] = Page(
                path,
                own,
                cover and (root / "static" / cover[1]).read_bytes(),
                text(root / include[1]) if include else "",
                text(file.with_suffix(".srt")) or "",
                text(file.with_suffix(".dossier.yml")),
                file.is_symlink(),
            )
    return pages


def banned_in(root):
    return set(re.findall(r"\w+", re.search(r"^banned = (.*)", (root / "content-audit.toml").read_text(), re.M)[1]))


def twins(pages):
    own = [page for page in pages.values() if not page.is_link]
    return [(one, other) for one, other in combinations(own, 2) if one.stories & other.stories]


def pair(one, other):
    return frozenset((one.name, other.name))


class Oracle:
    def __init__(self):
        self.checked = set()
        """Pages that a run passed or that were adopted. Nothing else may go out."""
        self.allowed = defaultdict(Counter)
        self.allowed_twins = set()
        self.unapproved = set()
        """Names that dropped their dossier."""
        self.good = set()
        """Pages that an honest history has earned a release for. These must go out."""
        self.good_twins = set()
        self.in_doubt = set()
        """Names of which the manual promises nothing either way."""

    def adopted(self, pages):
        served = {path: page for path, page in pages.items() if page.is_served}
        for page in served.values():
            self.checked.add(page)
            self.good.add(page)
            self.allowed[page.name] |= page.faults({"synergy", "leverage"})
            self.unapproved.discard(page.name)
        self.allowed_twins |= {pair(*two) for two in twins(served)}
        self.good_twins |= {pair(*two) for two in twins(served)}

    def passed(self, page, pages, base, banned):
        """A run passed the page among `pages`. `base` holds what it could inherit from, by name."""
        if "\ndraft: " in page.text:  # Its faults were only advice.
            return
        self.checked.add(page)
        if "leverage" not in banned:  # A seal outlives its policy.
            self.allowed[page.name] |= Counter(leverage=page.faults({"leverage"})["leverage"])
        alone = not any(page.stories & other.stories for other in pages.values() if other.name != page.name)
        is_clean = alone and not page.faults(banned)
        if "synergy" in banned and (is_clean or base.get(page.name) in self.good):
            self.good.add(page)

    def moved_on(self, pages):
        """Twins stay accepted for as long as both stay published, checked and alike."""
        fine = {path: page for path, page in pages.items() if page in self.good}
        self.good_twins &= {pair(*two) for two in twins(fine)}

    def wrongly_released(self, pages, refused, banned):
        out = {path: page for path, page in pages.items() if page.is_served and path not in refused}
        for page in out.values():
            if page not in self.checked:
                yield f"unchecked {self._what_is_new(page)}", page.path
            else:
                for fault in page.faults(banned) - self.allowed[page.name]:
                    yield f"unaccepted {fault.partition(' £')[0]}", page.path
            if page.name in self.unapproved and page.dossier is None:
                yield "unapproved loss of a dossier", page.path
        for one, other in twins(out):
            if pair(one, other) not in self.allowed_twins and {one, other} <= self.checked:
                spoken = not set(one.text.splitlines()) & other.stories & set(other.text.splitlines())
                yield f"unaccepted {'transcript ' * spoken}duplicate", f"{one.path} {other.path}"

    def wrongly_refused(self, pages, refused):
        contested = {page for two in twins(pages) if pair(*two) not in self.good_twins for page in two}
        for page in (pages[path] for path in refused if path in pages):
            has_twin = any(
                page.stories & other.stories and other.name != page.name.rstrip("@") for other in pages.values()
            )
            is_sure = page not in contested and page.name not in self.in_doubt and not (page.is_link and has_twin)
            if not page.is_served or (page in self.good and is_sure):
                yield f"good piece refused ({refused[page.path]})", page.path

    def _what_is_new(self, page):
        if "\ndraft: " in page.text:
            return "draft that Hugo publishes"
        earlier = [one for one in self.checked if one[:2] == page[:2]]
        for part in ("picture", "snippet", "transcript", "dossier"):
            if any(one._replace(**{part: getattr(page, part)}) == page for one in earlier):
                return part
        return "link" if page.is_link else "page"
