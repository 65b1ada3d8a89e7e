"""A brief and a validator that are as small as can be, for tests of the loop and the providers."""

import io
import json

from PIL import Image

from content_audit.core.cache import Cache
from content_audit.core.result import FailedCheck
from content_audit.llm.models import Models
from content_audit.llm.prompt import Brief, Picture, fence
from content_audit.repo.disk_trees import FolderTree
from content_audit.site.policy import Policy

GOOD = {"ok": True}
BAD = {"ok": False}
LIST_SCHEMA = {
    "type": "object",
    "additionalProperties": False,
    "required": ["ok"],
    "properties": {"ok": {"type": "boolean"}},
}
KEYED_SCHEMA = LIST_SCHEMA | {"description": "keyed form"}


def brief(text="El horno estaba frío.", **changes):
    fields = {
        "task": "audit",
        "piece_id": "horno",
        "digest": "d1",
        "confidential": False,
        "instructions": "Judge the piece.",
        "material": fence("piece", text),
        "schema": LIST_SCHEMA,
        "keyed_schema": KEYED_SCHEMA,
        "profile": "post",
        "expected_tokens": 100,
    }
    return Brief(**fields | changes)


def validate(answer):
    return answer, [] if answer.get("ok") is True else [FailedCheck("ok", "falso", "it is not ok")]


def picture(size=(64, 36), kind="png", mode="RGB", **options):
    data = io.BytesIO()
    Image.new(mode, size).save(data, kind, **options)
    return Picture(data.getvalue(), "the thumbnail")


class Desk:
    """A folder with a configuration, from which runs are opened."""

    def __init__(self, root):
        self.root = root
        self.traces = root / "traces"

    def policy(self, config):
        (self.root / "content-audit.toml").write_text(config, encoding="utf-8")
        return Policy.load(FolderTree(self.root))

    def open(self, config, **options):
        self.models = Models(self.policy(config), Cache(), trace_folder=self.traces, **options)
        return self.models

    def ask(self, config, about=None, name="scripted", **options):
        return self.open(config, **options).ask(name, about or brief(), validate)

    def events(self, folder="horno/audit"):
        lines = (self.traces / folder / "trace.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]
