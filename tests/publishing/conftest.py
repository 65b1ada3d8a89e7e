from datetime import datetime, timedelta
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


@pytest.fixture
def clock(monkeypatch):
    """Stops the clock at a time in UTC, at first on the evening before the posts of these tests."""

    def stop_at(written):
        moment = datetime.fromisoformat(f"{written}Z").timestamp()
        monkeypatch.setattr("content_audit.core.clock.time", lambda: moment)

    stop_at("2031-03-03 21:00")
    return stop_at
