import re
import shlex

import pytest
from PIL import Image

from support import audits
from support.model_server import ModelServer
from support.repository import PROJECT

SKILL = (PROJECT / "hooks/skills/content-audit-gate/SKILL.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"\| `content-audit (audit ep2.*)` \|", SKILL)


@pytest.mark.parametrize("command", EXAMPLES)
def test_each_request_in_the_skill_becomes_a_command_that_delivers_an_informe(repo, command):
    repo.write("content/ep2.md", audits.piece())
    (repo.root / "path/to").mkdir(parents=True)
    Image.new("RGB", (1280, 720), "teal").save(repo.root / "path/to/thumbnail.png")
    rewrite = audits.BODY if "producir" in command else None
    with ModelServer(audits.auditor(rewrite, rewrite and audits.TITLE)) as server:
        audits.use(repo, server)
        run = repo.run(*shlex.split(command.replace("The trial title", audits.TITLE)))
    assert "informe.json" in run.err, run.out + run.err


def test_the_skill_has_its_examples():
    assert len(EXAMPLES) == 6
