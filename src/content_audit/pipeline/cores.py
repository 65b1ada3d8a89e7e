"""A large run that asks no model is shared out over the machine's cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence

from content_audit.result import PieceResult

Judge = Callable[[Sequence[str], bool], Sequence[PieceResult]]
"""Takes a share of the paths, and whether that share reports progress."""

PIECES_PER_WORKER = 400
_MOST_WORKERS = 8

_judge: Judge | None = None


def workers_for(pieces: int) -> int:
    """Forking shares what is already read. It is safe only on Linux and with no other thread."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return max(1, min(len(os.sched_getaffinity(0)), pieces // PIECES_PER_WORKER, _MOST_WORKERS))


def share_out(judge: Judge, paths: Sequence[str], workers: int) -> list[PieceResult]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # One piece first, so that the index is built once and not by every worker.
    results, rest = list(judge(paths[:1], True)), paths[1:]
    # Neighbours by path tend to be compared with the same pieces, so each worker takes an unbroken stretch.
    size = -(-len(rest) // workers)
    with ProcessPoolExecutor(workers - 1, get_context("fork"), _become_worker, (judge,)) as pool:
        others = [pool.submit(_work, rest[start : start + size]) for start in range(size, len(rest), size)]
        results += judge(rest[:size], True)
        return results + [result for other in others for result in other.result()]


def _become_worker(judge: Judge) -> None:
    global _judge
    _judge = judge
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker quietly; the parent says so.


def _work(paths: Sequence[str]) -> Sequence[PieceResult]:
    assert _judge is not None
    return _judge(paths, False)
