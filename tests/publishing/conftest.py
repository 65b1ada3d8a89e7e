from datetime import datetime, timedelta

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
    """Sets publishing's clock ahead of the real one."""

    def move(**interval):
        class Ahead(datetime):
            @classmethod
            def now(cls, zone=None):
                return datetime.now(zone) + timedelta(**interval)

        monkeypatch.setattr("content_audit.publishing.log.datetime", Ahead)

    return move
