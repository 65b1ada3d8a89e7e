import ast
import importlib
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from content_audit.core.messages import language, speaking
from content_audit.core.result import GATES
from content_audit.engine.run import Options, check, examine
from content_audit.engine.workspace import Workspace
from content_audit.gates.base import Outcome

PATH = "content/a.md"
UNSAVED = {PATH: b"A synergy of words.\n"}


@pytest.fixture
def workspace(repo):
    repo.configure('language = "es"\n[text]\nbanned = ["synergy"]\n')
    repo.write(PATH, "Plain words.\n")
    with speaking("en"):
        return Workspace.open(repo.root)


def test_unsaved_contents_are_judged_and_not_written(repo, workspace):
    assert check(workspace, [PATH], Options(files=UNSAVED)).result.verdict == "blocked"
    assert check(workspace, [PATH]).result.verdict == "pass"
    assert repo.read(PATH) == "Plain words.\n"


def test_a_job_cannot_be_written_into(workspace):
    examined = examine(workspace, [PATH], Options(files=UNSAVED))
    with pytest.raises(TypeError):
        examined.job.outcomes["text"] = Outcome()
    with pytest.raises(FrozenInstanceError):
        examined.job.base = None
    assert examined.decide(examined.job.with_outcome("text", Outcome())).result.verdict == "pass"
    assert examined.decide().result.verdict == "blocked"


def test_a_deferred_gate_does_not_count_as_passed(workspace):
    (piece,) = check(workspace, [PATH], Options(files=UNSAVED, deferred=("text",))).result.pieces
    assert piece.gates["text"].status == "skipped"


def test_a_run_speaks_its_policys_language_and_leaves_the_callers(workspace):
    (piece,) = check(workspace, [PATH]).result.pieces
    assert (piece.gates["facts"].reason, language()) == ("sin dossier", "en")


@pytest.mark.parametrize("gate", GATES)
def test_every_name_that_a_gate_declares_can_be_imported(gate):
    package = importlib.import_module(f"content_audit.gates.{gate}")
    (declared,) = (node for node in ast.parse(Path(package.__file__).read_text()).body if isinstance(node, ast.If))
    for line in declared.body:
        for name in line.names:
            assert getattr(package, name.name) is getattr(importlib.import_module(line.module), name.name)
