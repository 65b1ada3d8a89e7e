import re
import runpy
import shutil
from collections import Counter

import pytest

from content_audit.cli.commands import COMMANDS
from content_audit.engine.rule_list import all_rules
from support.repository import PROJECT, Repository


def test_schemas_and_the_rules_page_are_current():
    generated = runpy.run_path(str(PROJECT / "scripts/generate.py"))["generated"]()
    stale = [path for path, text in generated.items() if (PROJECT / path).read_text(encoding="utf-8") != text]
    assert stale == [], "run `make generate`"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(tmp_path, command):
    run = Repository(tmp_path, git=False).run(command, "--help")
    assert (run.code, run.out.startswith(f"usage: content-audit {command}")) == (0, True)


def test_the_clean_examples_pass_and_each_fault_trips_the_rule_that_names_it(tmp_path):
    shutil.copytree(PROJECT / "examples", tmp_path / "site")
    repo = Repository(tmp_path / "site")
    repo.git("add", "--all", "--", ".", ":!content/faults")
    found = {path: piece["findings"] for path, piece in repo.check("--all").pieces.items()}
    faults = {path: {f["rule"] for f in found.pop(path)} for path in list(found) if "/faults/" in path}
    assert {path: findings for path, findings in found.items() if findings} == {}
    assert faults == {path: {path.rpartition("/")[2].partition(".")[0]} for path in faults}
    assert {all_rules()[rule].gate for (rule,) in faults.values()} == {"duplicates", "text", "facts", "media", "audit"}


def test_no_two_public_classes_share_a_name():
    source = "\n".join(file.read_text("utf-8") for file in (PROJECT / "src").rglob("*.py"))
    names = Counter(re.findall(r"(?m)^class ([A-Z]\w*)", source))
    assert [name for name, count in names.items() if count > 1] == []
