import pytest

from support.audits import auditor
from support.github_site import Hub, near_post
from support.model_server import ModelServer


@pytest.fixture
def empty_hub(tmp_path):
    with Hub(tmp_path) as hub:
        yield hub


@pytest.fixture
def hub(empty_hub):
    """The Simple set-up, on a site with one post."""
    empty_hub.push(empty_hub.policy() | {"content/bread.md": near_post("bread")})
    return empty_hub


@pytest.fixture
def strict(hub):
    hub.workflow = "strict.yml"
    return hub


@pytest.fixture
def model(hub):
    """The site has a model audit each piece. Its first post is older than that, and has been sealed."""
    hub.on_push()
    with ModelServer(auditor()) as server:
        hub.push(hub.policy(f'[audit]\ngenerator = "scripted"\nseverity = "review"\n{server.config()}'))
        yield server
