"""Seals outlive the rules that they were made under. Version 1 of the tool made `v1-fewer-rules/`."""

import shutil
from pathlib import Path

import pytest

from support.keys import key_pair
from support.repository import Repository

OLD, VERSION_2 = (Path(__file__).with_name(name) for name in ("v1-fewer-rules", "v2"))


@pytest.fixture
def stored():
    return OLD


@pytest.fixture
def site(tmp_path, stored, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2030-01-01T00:00:00Z")  # After the seals.
    repo = Repository(tmp_path / "site")
    for branch, folder in (("content-audit-seals", "seals"), ("main", "site")):
        repo.git("switch", "--orphan", branch)
        shutil.copytree(stored / folder, repo.root, dirs_exist_ok=True)
        repo.commit()
    return repo


@pytest.fixture
def stricter(site):
    """Two rules that version 1 lacked now block, and a new key is trusted. Returns that key."""
    key = key_pair(site, "new")
    policy = site.read("content-audit.toml").replace('["keys/', '["keys/new.pub", "keys/')
    site.write("content-audit.toml", policy + '[rules]\nimpossible-date = "block"\nmalformed-link = "block"\n')
    site.commit()
    return key


def refused(site):
    pieces = site.run("verify", "--all", "--format", "json").json["pieces"]
    assert len(pieces) >= 3
    return {Path(one["path"]).stem: one["state"] for one in pieces if one["state"] not in ("sealed", "adopted")}


@pytest.mark.parametrize("stored", [OLD, VERSION_2])
def test_the_informe_the_seals_the_adoption_and_the_approval_hold(site, stored):
    assert site.run("verify", stored / "informe").code == 0
    assert refused(site) == {}
    assert site.check("content/shows.md").findings("point-waived")[0]["approved_by"] == "editor"


def test_a_rule_that_came_later_refuses_nothing_that_was_sealed_or_adopted(site, stricter):
    stopped = {Path(path).stem for path, piece in site.check("--all").pieces.items() if piece["verdict"] != "pass"}
    assert stopped >= {"adopted", "sealed", "second"}
    assert refused(site) == {}


def test_nor_does_it_refuse_a_typo_fix_in_those_pieces(site, stricter):
    for name in ("adopted", "sealed", "second"):
        site.write(f"content/{name}.md", site.read(f"content/{name}.md") + "\nThanks.\n")
        site.commit()
        assert site.run("check", "--base", "HEAD~1", "--out", "../out", "--key", stricter.private).code == 0
    assert refused(site) == {}


@pytest.mark.parametrize("stored", [OLD, VERSION_2])
@pytest.mark.parametrize("file", ["static/cover.svg", "snippets/note.md"])
def test_a_shown_file_that_changes_later_is_covered_by_neither_version(site, file):
    site.write(file, site.read(file) + "More.\n")
    assert refused(site) == {"shows": "stale"}
    site.commit()
    assert refused(site) == {"shows": "stale"}
