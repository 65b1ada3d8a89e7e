import time

import pytest

from support.asking import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The waits between tries, noted instead of waited."""
    noted = []
    monkeypatch.setattr(time, "sleep", noted.append)
    return noted
