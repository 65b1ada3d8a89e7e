"""A table in the cache with one value for each of many things, read and written whole."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from content_audit.core.cache import content_key
from content_audit.gates.base import RunContext

_T = TypeVar("_T")


def remembered(
    run_context: RunContext,
    table: Sequence[str],
    names: Iterable[str],
    compute: Callable[[list[str]], Mapping[str, _T]],
) -> dict[str, _T]:
    """The value for each name, of which `compute` is asked only the new ones. A name must decide its value."""
    key = content_key(str(run_context.site.tree.root), *table)
    stored: Any = run_context.cache.get("duplicates-tables", key)
    known = stored if isinstance(stored, dict) else {}
    wanted = list(names)
    fresh = compute(new) if (new := [name for name in wanted if name not in known]) else {}
    known |= fresh
    values = {name: known[name] for name in wanted if name in known}
    if fresh:
        run_context.cache.put("duplicates-tables", key, values)
    return values
