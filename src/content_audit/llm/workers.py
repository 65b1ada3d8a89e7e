"""Runs model calls in threads that an interrupt does not wait for."""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def as_finished(
    function: Callable[[T], R], items: Sequence[T], workers: int, while_waiting: Callable[[], None] = lambda: None
) -> Iterator[tuple[int, R]]:
    """Each item's index and result. The first exception is raised here, and no further item starts.

    The threads are daemons: an executor would make Ctrl-C wait for every open request.
    """
    waiting: queue.SimpleQueue[int] = queue.SimpleQueue()
    finished: queue.SimpleQueue[tuple[int, R] | BaseException] = queue.SimpleQueue()
    stop = threading.Event()

    def work() -> None:
        with suppress(queue.Empty):
            while not stop.is_set():
                index = waiting.get_nowait()
                try:
                    finished.put((index, function(items[index])))
                except BaseException as error:
                    stop.set()
                    finished.put(error)

    for index in range(len(items)):
        waiting.put(index)
    for _ in range(min(workers, len(items))):
        _start(work)
    try:
        for _ in items:
            if isinstance(result := _next(finished, while_waiting), BaseException):
                raise result
            yield result
    finally:
        stop.set()


def within(seconds: float, function: Callable[[], R]) -> R | None:
    """The function's result, or None if it takes longer. It is then left to end on its own."""
    outcome: Future[R] = Future()

    def work() -> None:
        try:
            outcome.set_result(function())
        except BaseException as error:
            outcome.set_exception(error)

    _start(work)
    return outcome.result() if wait([outcome], min(seconds, threading.TIMEOUT_MAX)).done else None


def _start(work: Callable[[], None]) -> None:
    """In a copy of the caller's context, which holds the run's language."""
    threading.Thread(target=copy_context().run, args=(work,), daemon=True).start()


def _next(finished: "queue.SimpleQueue[T]", while_waiting: Callable[[], None]) -> T:
    while True:
        # In short waits, because Windows delivers no Ctrl-C during an endless one.
        with suppress(queue.Empty):
            return finished.get(timeout=0.5)
        while_waiting()
