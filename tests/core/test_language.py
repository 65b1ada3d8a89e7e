"""The language belongs to a run."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from content_audit import api
from content_audit.core import parallel
from content_audit.core.messages import language, speaking
from content_audit.llm.workers import as_finished, within
from content_audit.repo.disk_trees import FolderTree
from content_audit.site.policy import Policy
from support.repository import Repository


def site(folder, code):
    folder.mkdir()
    repo = Repository(folder, git=False)
    repo.write("content-audit.toml", f'language = "{code}"\n')
    repo.write("piece.md", "# Chisels\n\nLorem ipsum dolor sit amet.\n")
    return folder


def message(folder):
    (piece,) = api.check(["piece.md"], folder=folder, only=["text"], offline=True).pieces
    return piece.findings[0].message


def test_loading_a_policy_or_calling_the_api_leaves_the_callers_language(tmp_path):
    folder = site(tmp_path / "es", "es")
    assert Policy.load(FolderTree(folder)).config.language == "es"
    assert language() == "en"
    message(folder)
    assert language() == "en"


@pytest.mark.parametrize("flags", [("--base", "nada"), ("--base", "HEAD", "--head", "nada"), ("--head", "HEAD")])
def test_a_wrong_ref_is_reported_in_the_sites_language(repo, flags):
    repo.write("content-audit.toml", 'language = "es"\n')
    repo.commit()
    run = repo.run("check", *flags)
    assert (run.code, "no conoce" in run.err or "necesita" in run.err) == (2, True)


def test_the_base_chooses_the_language_whatever_is_on_the_disk(repo):
    repo.write("content-audit.toml", "")
    repo.commit()
    repo.write("piece.md", "Lorem ipsum dolor sit amet.\n")
    for on_disk in ('language = "es"\n', "no toml"):
        repo.write("content-audit.toml", on_disk)
        assert "is filler text" in repo.run("check", "--base", "HEAD").out


def test_two_calls_at_once_keep_their_own_languages(tmp_path, monkeypatch):
    folders = [site(tmp_path / code, code) for code in ("en", "es")]
    alone = list(map(message, folders))
    assert alone[0] != alone[1]
    load, both_loaded = Policy.load, threading.Barrier(2, timeout=30)

    def load_then_wait(*arguments):
        policy = load(*arguments)
        both_loaded.wait()
        return policy

    monkeypatch.setattr(Policy, "load", load_then_wait)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(message, folders)) == alone


def test_worker_threads_inherit_it():
    with speaking("es"):
        assert [spoken for _, spoken in as_finished(lambda _: language(), range(3), workers=2)] == ["es"] * 3
        assert within(30, language) == "es"


@pytest.mark.parametrize("forks", [True, False])
def test_worker_processes_inherit_it(monkeypatch, forks):
    monkeypatch.setattr(parallel, "can_fork", lambda: forks and sys.platform == "linux")
    monkeypatch.setattr(parallel, "workers_for", lambda pieces: 2)
    with speaking("es"):
        spoken = dict(parallel.share_out(lambda paths: [(os.getpid(), language())], ["a.md", "b.md"]))
    assert list(spoken.values()) == ["es", "es"]
