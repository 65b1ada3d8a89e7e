"""The links that a change breaks in pieces that it does not touch."""

import re
from collections.abc import Iterable, Iterator

from content_audit.core.errors import AuditError
from content_audit.formats.document import Document
from content_audit.site.links.checker import LinkChecker
from content_audit.site.links.names import name_key, route_of
from content_audit.site.links.pages import plain_address
from content_audit.site.links.targets import host_of, is_own_host, own_links
from content_audit.site.site import Site

_TARGET = (
    r"""(?:\]\(<?|\]:[ \t]+<?|(?:\b(?:href|src|to) ?= ?|ref |\{\{ ?)["']|(?:link|post_url) |\}\}(?=/)|(?=https?://)"""
    r"""|[:=] +["']?(?=\S+\.\w{3,4}\b))([^\s)"'<>#?]+)|\[\[([^\]|#\n]+)|\]\(<([^>#\n]+)"""
)


def newly_broken(site: Site, previous: Site, files: Iterable[str], judged: Iterable[str]) -> list[str]:
    """The other pieces with a link that led somewhere before. `files` are those that moved, went or lost a name."""
    now, before = LinkChecker(site, lambda: previous), LinkChecker(previous)
    keys = {name_key(name) for file in files for name in _names_of(file, before)}
    found = []
    for path in sorted(_may_link_to(keys, site) - set(judged)):
        if (document := _readable(site, path)) and not document.meta.draft:
            links = [link for link in own_links(site, document) if _last_name(link.target) in keys]
            faulty = [fault.link for fault in now.faults(document, links)]
            if len(faulty) > len(list(before.faults(document, faulty))):
                found.append(path)
    return found


def _may_link_to(keys: set[str], site: Site) -> set[str]:
    """A link to another site may end in the same name, as a newsletter's does to its repository in every issue."""
    found, starts = set(), [f"\n{key}\t" for key in keys]
    for path, hints in site.mentions.remembered("link-ends", _link_ends).items():
        hosts = (rest.partition("\n")[0] for start in starts if start in hints for rest in hints.split(start)[1:])
        if any(not host or is_own_host(host, site.generator_of(path)) for host in hosts):
            found.add(path)
    return found


def _readable(site: Site, path: str) -> Document | None:
    """An old piece that cannot be judged must not stop a change that does not touch it."""
    try:
        return site.piece(path).document if site.is_piece(path) else None
    except AuditError:
        return None


def _names_of(path: str, checker: LinkChecker) -> Iterator[str]:
    """What stands last in a link to the file."""
    yield from (_last_name(path), re.sub(r"^[\d_. -]+", "", "".join(route_of(path)[-1:])))
    yield path.rpartition("/")[2].partition(".")[0]
    if document := checker.pages.document(path):
        addresses = (checker.pages.url_of(path), document.meta.slug, *checker.pages.redirects_to(path))
        yield from map(_last_name, filter(None, addresses))


def _link_ends(path: str, data: bytes) -> str:
    """A line for each link, with its last name, a tab and its host, if it has one."""
    targets = {"".join(groups) for groups in re.findall(_TARGET, data.decode("utf-8", "replace"))}
    return "".join({f"\n{_last_name(target)}\t{host_of(target) or ''}" for target in targets})


def _last_name(target: str) -> str:
    address = plain_address(re.sub(r"^(?:https?:)?//[^/]*", "", re.split("[#?]", target)[0].strip()))
    return name_key(re.sub(r"(?:/_?index)?(?:\.[a-z]{2})?\.[a-z]\w{1,7}$", "", address).rpartition("/")[2])
