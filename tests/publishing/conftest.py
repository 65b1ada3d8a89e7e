from datetime import timedelta
from time import time

import pytest

from support.publishing import Publisher, Site


@pytest.fixture
def desk(repo):
    """A repository with a sealed short reply, and a policy that allows green on some platforms."""
    publisher = Publisher(repo)
    publisher.seal()
    return publisher


@pytest.fixture
def site():
    with Site() as running:
        yield running


@pytest.fixture
def later(monkeypatch):
    """Sets the clock ahead of the real one."""

    def move(**interval):
        monkeypatch.setattr("content_audit.core.clock.time", lambda: time() + timedelta(**interval).total_seconds())

    return move
