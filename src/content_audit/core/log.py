"""The lines that `--verbose` shows, sent to the standard logger `content_audit`."""

import sys

LOGGER = "content_audit"


def log(message: str, *values: object) -> None:
    """In English, like a traceback. Never pass a key, a header, a request's body or a whole address."""
    # Until `logging` is imported nobody can be listening, and importing it would slow every commit.
    if "logging" in sys.modules:
        import logging

        logging.getLogger(LOGGER).debug(message, *values, stacklevel=2)
