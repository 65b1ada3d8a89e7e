import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from content_audit.core.messages import set_language
from support import (
    audits,
    programs,  # noqa: F401  It reads its settings before the environment is emptied.
)
from support.model_server import ModelServer
from support.repository import Repository, clean_environment

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has its own home folder and none of the caller's keys or settings."""
    folder = tmp_path_factory.mktemp("home")
    environment = clean_environment(folder)
    for name in [name for name in os.environ if not name.startswith("PYTEST_")]:
        monkeypatch.delenv(name)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    set_language("en")
    return folder


@pytest.fixture
def repo(tmp_path):
    """A git repository on `main` whose first commit holds a configuration that includes `content/**`."""
    repository = Repository(tmp_path / "site")
    repository.configure("")
    repository.commit()
    return repository


@pytest.fixture
def server():
    with ModelServer(audits.auditor()) as running:
        yield running


@pytest.fixture
def site(repo, server):
    """The chair piece, not yet committed, under a policy whose auditor is the scripted server."""
    audits.use(repo, server, retries=0)
    repo.commit()
    repo.write(audits.PATH, audits.piece())
    return repo


@pytest.fixture
def outside(tmp_path):
    """Writes a file that lies outside the repository."""

    def write(name, data):
        file = tmp_path / "desk" / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(data.encode() if isinstance(data, str) else data)
        return file

    return write
