"""Finds the piece that a path, an id or an alias names."""

import re

from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr
from content_audit.site.addresses import file_slug, identity_of, normal_name, slug_of
from content_audit.site.site import Site
from content_audit.text.decoding import ascii_compatible

_FRONT_MATTER_BYTES = 16_384


def find_piece(site: Site, name: str) -> str:
    """The path of the one piece that a path from the root, an id or an alias names. Untracked pieces count."""
    pieces = site.all_pieces()
    if name in pieces:
        return name
    wanted = normal_name(name)
    found = [(path, site.document(path).meta) for path in _mentioning(site, pieces, wanted)] if wanted else []
    by_id = [path for path, meta in found if normal_name(meta.audit.id or slug_of(path, meta)) == wanted]
    by_alias = [path for path, meta in found if wanted in map(normal_name, meta.audit.aliases)]
    by_file = [path for path, _ in found if normal_name(path).rpartition(".")[0].rpartition("/")[2] == wanted]
    answering = (
        by_id + by_alias or by_file or [path for path, meta in found if identity_of(path, meta).answers_to(name)]
    )
    answering = sorted(set(answering))
    if len(answering) == 1:
        return answering[0]
    raise _ambiguous(name, answering) if answering else _unknown(site, name, pieces)


def _mentioning(site: Site, pieces: list[str], wanted: str) -> list[str]:
    """The few pieces that are worth parsing: the name is in their path or near the top of the file."""
    words = [word.encode() for word in re.findall("[a-z0-9]+", wanted)]
    written = re.compile(rb"[^a-z0-9]+".join(words))
    return [
        path
        for path, data in site.tree.read_many(pieces)
        if written.search(path.lower().encode("utf-8", "replace"))
        or written.search(ascii_compatible(data[:_FRONT_MATTER_BYTES]).lower().partition(b"\n---\n")[0])
    ]


def _ambiguous(name: str, paths: list[str]) -> AuditError:
    listed = ", ".join(paths[:5]) + (", …" if len(paths) > 5 else "")
    return AuditError(
        tr("`{name}` names several pieces: {listed}", name=name, listed=listed),
        fix=tr("Give the path, or an `audit.id` of its own to each."),
    )


def _unknown(site: Site, name: str, pieces: list[str]) -> AuditError:
    known = {normal_name(file_slug(path)) for path in pieces} | set(pieces if "/" in name else ())
    for path, data in site.tree.read_many(pieces):
        if b"audit" in data[:_FRONT_MATTER_BYTES] or b"slug" in data[:_FRONT_MATTER_BYTES]:
            known |= identity_of(path, site.document(path).meta).names
    how = tr("Give a piece's path, id or alias.")
    return AuditError(tr("no piece is called `{name}`", name=name), fix=did_you_mean(name, sorted(known)) or how)
