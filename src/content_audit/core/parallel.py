"""Shares work on many pieces out over the machine's cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

_T = TypeVar("_T")
Work = Callable[[Sequence[str], bool], Sequence[_T]]
"""Takes a share of the paths, and whether that share reports progress."""

_PIECES_PER_WORKER = 400
_MOST_WORKERS = 8

_work: Work[Any] | None = None


def workers_for(pieces: int) -> int:
    """Forking shares what is already read. It is safe only on Linux and with no other thread."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return max(1, min(len(os.sched_getaffinity(0)), pieces // _PIECES_PER_WORKER, _MOST_WORKERS))


def share_out(work: Work[_T], paths: Sequence[str]) -> list[_T]:
    """The results of the shares, in order."""
    if (workers := min(workers_for(len(paths)), len(paths))) <= 1:
        return list(work(paths, True))
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Neighbours by path tend to have the same words, so each worker takes an unbroken stretch.
    size = -(-len(paths) // workers)
    with ProcessPoolExecutor(workers - 1, get_context("fork"), _become_worker, (work,)) as pool:
        others = [pool.submit(_do, paths[start : start + size]) for start in range(size, len(paths), size)]
        return [*work(paths[:size], True), *(result for other in others for result in other.result())]


def _become_worker(work: Work[Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker quietly; the parent says so.


def _do(paths: Sequence[str]) -> Sequence[Any]:
    assert _work is not None
    return _work(paths, False)
