import io
import re

import pytest
from PIL import Image
from starlette.testclient import TestClient

from content_audit.engine.workspace import Workspace
from content_audit.features.panel.access import Access
from content_audit.features.panel.actions import Person
from content_audit.features.panel.app import Panel, create_app
from content_audit.features.panel.repository import ServedSite
from support.publishing import PATH, Publisher

ORIGIN = "http://127.0.0.1:8642"


class Editor:
    """Uses the panel as a browser would, with no socket."""

    def __init__(self, desk, person=None, public_url=None, **options):
        access = Access.on(8642, public_url)
        self.secret = access.secret
        app = create_app(Panel(ServedSite(Workspace.open(desk.repo.root)), access, person or Person("ana"), "en"))
        self.client = TestClient(app, base_url=f"{ORIGIN}/{access.secret}/", **options)

    def get(self, page="", **query):
        return self.client.get(f"en/{page}", params=query)

    def version(self, path=PATH):
        return re.search(r'name="version" value="(\w+)"', self.get("piece", path=path).text)[1]

    def press(self, action, *chosen, path=PATH, headers=None, **fields):
        data = {"action": action, "chosen": list(chosen), "version": fields.get("version") or self.version(path)}
        headers = {"Origin": ORIGIN} if headers is None else headers
        return self.client.post("en/piece", params={"path": path}, data=data | fields, headers=headers)


@pytest.fixture
def desk(repo):
    picture = io.BytesIO()
    Image.new("RGB", (64, 36), "green").save(picture, "png")
    repo.write("content/lamp.png", picture.getvalue())
    return Publisher(repo)


@pytest.fixture
def open_panel(desk):
    return lambda *arguments, **options: Editor(desk, *arguments, **options)
