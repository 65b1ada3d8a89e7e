"""These tests also run on Windows and macOS, and under Wine, where there is no git."""

import shutil

import pytest

from support.repository import Repository


@pytest.fixture
def folder(tmp_path):
    """A site outside git, in a folder whose name needs quotes and is not ASCII."""
    site = Repository(tmp_path / "mis artículos", git=False)
    site.configure("")
    return site


@pytest.fixture
def repo(tmp_path):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    site = Repository(tmp_path / "mis artículos")
    site.configure("")
    site.commit()
    return site
