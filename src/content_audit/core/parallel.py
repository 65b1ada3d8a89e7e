"""Shares work on many pieces out over the machine's cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from content_audit.core.messages import Language, language, speaking

if TYPE_CHECKING:
    from concurrent.futures import Executor

_T = TypeVar("_T")
Work = Callable[[Sequence[str]], Sequence[_T]]
"""Takes a share of the paths. On macOS and Windows it is pickled, with all that it refers to."""

_PIECES_PER_WORKER = 400
_MOST_WORKERS = 8

_work: Work[Any] | None = None


def workers_for(pieces: int) -> int:
    if _work is not None:  # This is a worker already.
        return 1
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(cores, pieces // _PIECES_PER_WORKER, _MOST_WORKERS))


def share_out(work: Work[_T], paths: Sequence[str], *, here: Work[_T] | None = None) -> list[_T]:
    """The results of the shares, in order. `here` stands in for `work` in this process, to show progress."""
    here = here or work
    if (workers := min(workers_for(len(paths)), len(paths))) <= 1:
        return list(here(paths))
    # Neighbours by path tend to have the same words, so each worker takes an unbroken stretch.
    size = -(-len(paths) // workers)
    with _pool(workers - 1, work) as pool:
        others = [pool.submit(_do, paths[start : start + size], language()) for start in range(size, len(paths), size)]
        return [*here(paths[:size]), *(result for other in others for result in other.result())]


def can_fork() -> bool:
    """Forking shares what is already read, but is safe only on Linux and with no other thread."""
    return sys.platform == "linux" and threading.active_count() == 1


def _pool(workers: int, work: Work[Any]) -> "Executor":
    if can_fork():
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        return ProcessPoolExecutor(workers, get_context("fork"), _become_worker, (work,))
    # Unlike the standard library's "spawn", loky does not run the calling program's main file again.
    import loky

    pool: Executor = loky.ProcessPoolExecutor(workers, initializer=_become_worker, initargs=(work,))
    return pool


def _become_worker(work: Work[Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker quietly; the parent says so.


def _do(paths: Sequence[str], spoken: Language) -> Sequence[Any]:
    assert _work is not None
    with speaking(spoken):
        return _work(paths)
