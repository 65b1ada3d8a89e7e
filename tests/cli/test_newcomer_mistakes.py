"""Each mistake gets a message with its cause and the way out."""

import pytest

from support.keys import key_pair
from support.posts import BANNED, post
from support.repository import Repository


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ('[seal]\ntrusted = []\nrequire = ["audit"]', "`require` belongs at the top, outside `seal`."),
        ('banned = ["synergy"]', "`banned` belongs under `text`."),
        ('[seal]\ndenylist = ["nft"]', "`denylist` belongs under `duplicates`."),
        ("[text]\nbaned = []", "Did you mean `banned`?"),
        ("[text]\nbanned = []\n[text]\ndiscouraged = []", "Move its keys under the first table of that name."),
        ("[text]\nbanned = []\nbanned = []", "Keep one of the two."),
    ],
)
def test_a_recipe_pasted_in_the_wrong_place(repo, typed, way_out):
    repo.configure(typed)
    done = repo.run("check", "--all")
    assert done.code == 2
    assert way_out in done.err


def test_check_in_a_folder_with_no_piece_does_not_speak_of_head(tmp_path):
    done = Repository(tmp_path, git=False).run("check")
    assert "There is no piece in" in done.err
    assert "HEAD" not in done.err


def test_doctor_is_not_content_with_no_piece(repo):
    assert "warning      the gate covers 0 pieces" in repo.run("doctor").out


def test_check_says_which_faults_will_not_stop_the_commit(repo):
    repo.configure(BANNED)
    repo.write("content/a.md", post("a") + "\nPura sinergia.\n")
    repo.write("content/b.md", post("b"))
    repo.commit()
    repo.write("content/b.md", post("b") + "\nMás sinergia.\n")
    assert "older than your edit" not in repo.run("check").err

    repo.write("content/a.md", repo.read("content/a.md") + "\nOne more line.\n")
    done = repo.run("check")
    assert done.code == 1
    assert "1 of these faults is older than your edit" in done.err
    repo.git("restore", "content/b.md")
    assert repo.run("check", "--base", "HEAD").code == 0


def test_a_piece_given_to_verify(repo):
    done = repo.run("verify", repo.write("content/a.md", post("a")))
    assert done.code == 1
    assert "this is a piece, not an informe" in done.out
    assert "verify --all" in done.out


def test_a_site_that_adopted_nothing_is_not_told_of_adopted_faults(repo):
    repo.write("content/a.md", post("a"))
    done = repo.run("verify", "--all")
    assert "Seal them" in done.out
    assert "adopted" not in done.out


@pytest.mark.parametrize("command", [("seals", "fetch"), ("seals", "keep", "--push")])
def test_seals_with_no_remote(repo, command):
    key_pair(repo)
    repo.configure('[seal]\ntrusted = ["keys/seal.pub"]')
    repo.commit()
    done = repo.run(*command)
    assert done.code == 2
    assert "git remote add origin ADDRESS" in done.err


def test_a_topic_with_no_flag(repo):
    assert "--topic" in repo.run("duplicates", "How to sharpen a chisel").err
    assert "--topic" not in repo.run("duplicates", "content/chisel.md").err


def test_a_wildcard_that_matches_two_keys(repo, tmp_path):
    first = key_pair(repo).private
    done = repo.run("check", "--all", "--out", tmp_path / "out", "--key", first, "other/seal.key")
    assert "`other/seal.key` was read as a path." in done.err


def test_help_with_a_command(repo):
    assert repo.run("help", "check").out == repo.run("check", "--help").out
