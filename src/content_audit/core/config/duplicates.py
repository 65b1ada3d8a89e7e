"""The `[duplicates]` table."""

from content_audit.core.config.value_types import PolicyFile
from content_audit.core.frozen import frozen
from content_audit.core.messages import tr


@frozen
class DuplicatesConfig:
    strong: tuple[str, ...] = ()
    """Whole-word patterns, sought in title, slug, tags, description and headings. 3 shared with a piece: DUPLICATE."""
    generic: tuple[str, ...] = ()
    """The same for common words. 3 shared with a piece, and nothing stronger: REVIEW."""
    denylist: tuple[str, ...] = ()
    """Patterns of topics that are closed. One is enough: DUPLICATE."""
    topics: PolicyFile | None = None
    """A Markdown list of covered and available topics, for `duplicates --topic`. It may be outside the repository."""
    also: tuple[str, ...] = ()
    """More to compare with, inside the repository or not: folders, feeds and JSON Lines exports."""
    series: tuple[str, ...] = ()
    """Globs, each of a set of pieces that share a template on purpose."""
    semantic: bool = False
    """Also compare by meaning. It needs the `semantic` extra, and never runs on a commit."""
    semantic_model: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    """A sentence-transformers model: its name on Hugging Face, or a folder."""
    semantic_threshold: float | None = None
    """The similarity, such as 0.85, from which a pair is a review. Without it, one that suits each pair."""

    def __post_init__(self) -> None:
        if patterns := (*self.strong, *self.generic, *self.denylist):
            from content_audit.core.config.patterns import check_pattern

            for pattern in patterns:
                check_pattern(pattern)
        if self.semantic_threshold is not None and not 0 < self.semantic_threshold <= 1:
            raise ValueError(tr("`semantic_threshold` goes from 0 to 1"))
        if any(not name.strip() or "://" in name or "\0" in name for name in self.also):
            raise ValueError(
                tr("`also` takes paths of folders and files. Save a feed to a file, so that checks need no network")
            )
