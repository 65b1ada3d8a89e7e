import pytest

from support import audits
from support.model_server import ModelServer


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
