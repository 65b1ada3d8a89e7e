"""`--verbose`: shows the program's own log on standard error, and no library's, since those may hold a key."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from content_audit.core.log import LOGGER
from content_audit.reports.labels import plain


class _OneLine(logging.Formatter):
    """A file's name must not be able to start a line of its own, or to command a terminal or a CI runner."""

    def format(self, record: logging.LogRecord) -> str:
        return plain(f"verbose: {record.getMessage()}")


@contextmanager
def showing_log() -> Iterator[None]:
    logger, handler = logging.getLogger(LOGGER), logging.StreamHandler(sys.stderr)
    handler.setFormatter(_OneLine())
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
