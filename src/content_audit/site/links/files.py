"""Whether the site serves a picture or a download that does not lie where its link says."""

import posixpath

from content_audit.formats.document import Document
from content_audit.repo.paths import is_markdown, resolve
from content_audit.site.addresses import is_language
from content_audit.site.links.names import ends_like
from content_audit.site.links.pages import Pages, plain_address


def is_served(name: str, document: Document, pages: Pages, *, by_a_template: bool) -> bool:
    """A template may put any folder in front of the name, and so may a generator that is not well known."""
    generator, namesakes = pages.site.generator_of(document.path), pages.names.files(posixpath.basename(name))
    url = generator.url(document.path, document.meta)
    if by_a_template or not generator.serves_files_in_place or name.startswith(("@", "~")) or not url:
        addresses, is_there = [name], ends_like(name, namesakes) or bool(pages.site.linked.file(name, document.path))
    else:
        starts = [generator.base + url, generator.base + url.rstrip("/")]
        if not (name.startswith(".") or generator.links_by_file):  # A theme may look for it from the top.
            starts.append("/")
        addresses = [resolve(name, start).removeprefix(generator.base) for start in starts]
        # A theme has such folders too.
        tops = tuple(f"/{posixpath.normpath(top)}" for top in generator.static_folders if top)
        folders = {f"/{path}".removesuffix(at) for path in namesakes for at in addresses if f"/{path}".endswith(at)}
        is_there = any(folder.endswith(tops) or f"{folder}/" == f"/{generator.folder}" for folder in folders)
    in_a_bundle = (_is_in_a_bundle(address, path, pages) for address in addresses for path in namesakes)
    return is_there or any(in_a_bundle) or _has_a_language(resolve(name, document.path), pages)


def _is_in_a_bundle(address: str, path: str, pages: Pages) -> bool:
    """The files in a page's own folder are served below that page's address."""
    folders = path.split("/")[:-1]
    for depth in range(len(folders), max(len(folders) - 3, 0), -1):
        start = "/".join(folders[:depth]) + "/"
        indexes = (page for name in ("index.", "_index.") for page in pages.site.tree.starting_with(start + name))
        for page in filter(is_markdown, indexes):
            url = pages.url_of(page)
            if url is None or plain_address(address).endswith(plain_address(url + path[len(start) :])):
                return True
    return False


def _has_a_language(path: str, pages: Pages) -> bool:
    """Hugo serves `plot.es.png` as `plot.png`."""
    stem, suffix = posixpath.splitext(path)
    return any(
        is_language(other[len(stem) + 1 :].removesuffix(suffix)) for other in pages.site.tree.starting_with(f"{stem}.")
    )
