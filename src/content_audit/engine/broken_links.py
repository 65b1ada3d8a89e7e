"""Adds to a run the pieces whose links its change breaks, so that the advice stands on the link."""

import re
from collections.abc import Sequence

from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.site.site import Site

LINK_RULES = ("missing-link", "missing-anchor", "link-to-draft")
_NAMES = (
    rb"""(?i)^(?:#|===|\W*(?:slug|url|permalink|path|id|date|categor\w+|alias\w*|redirect\w*)\W*[:=]|\W*/)|\{#|\bid="""
)
_WITHHOLDS = rb"(?i)^\W*(?:draft|published|publish|status|slug|url|permalink)\W*[:=]"
_MOST_NAMED = 10


def pieces_with_broken_links(workspace: Workspace, changed: Sequence[str]) -> list[str]:
    site, previous = workspace.site, workspace.previous
    if previous is None:
        return []
    files = [old for old, new in workspace.changes if old and (old != new or _may_lose_a_name(old, site, previous))]
    if not files:
        return []
    from content_audit.site.links.breakage import newly_broken

    judged: list[str] = []
    named: list[str] = []
    for path in newly_broken(site, previous, files, changed):
        config = site.policy.config_for(path)
        settings = {config.setting_of(rule) for rule in LINK_RULES}
        # Advice is no reason to pay a model for an old piece, nor to hold it to `require`.
        is_free = workspace.kind == "staged" or not (config.models or config.require)
        if config.setting_of("missing-link") != "off":
            (judged if is_free or settings & {"block", "review"} else named).append(path)
    if named:
        shown = ", ".join(named[:_MOST_NAMED]) + (", …" if len(named) > _MOST_NAMED else "")
        notice = tr("This change breaks links in {pieces}. `check --only text` on those shows which.", pieces=shown)
        workspace.notices += (notice,)
    return judged


def _may_lose_a_name(path: str, site: Site, previous: Site) -> bool:
    """Whether an edit touched a line that gives the piece its address or an anchor. Most edits do not."""
    if not site.policy.includes(path):
        return False
    old, new = (
        {line for _, data in each.tree.read_many([path]) for line in data.splitlines()} for each in (previous, site)
    )
    return any(re.search(_NAMES, line) for line in old - new) or any(re.search(_WITHHOLDS, line) for line in new - old)
