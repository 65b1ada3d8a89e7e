"""What a site would call a piece."""

from pathlib import PurePosixPath

from content_audit.content.document import FrontMatter


def slug_of(path: str, meta: FrontMatter) -> str:
    file = PurePosixPath(path)
    return meta.slug or (file.parent.name if file.stem in ("index", "_index") and file.parent.name else file.stem)
