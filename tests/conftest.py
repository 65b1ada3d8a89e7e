import os

import pytest
from hypothesis import HealthCheck, settings

from content_audit.core.messages import set_language
from support import programs  # noqa: F401  It reads its settings before the environment is emptied.
from support.repository import Repository, clean_environment

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
