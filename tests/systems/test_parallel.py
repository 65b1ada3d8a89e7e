"""A run that is shared out gives the answer of one that is not, by forking and as on macOS and Windows."""

import shutil
import subprocess
import sys

import pytest

from support.posts import BANNED, post
from support.repository import PROJECT


def shared(repo, forks, *arguments):
    """The main file has no guard, like many programs that call the API."""
    script = repo.root.parent / "shared.py"
    script.write_text(
        "from content_audit.cli.main import run\nfrom content_audit.core import parallel\n"
        f"parallel.workers_for = lambda pieces: 1 if parallel._work or pieces < 2 else 2\n"
        f"parallel.can_fork = lambda: {forks}\nrun()"
    )
    return subprocess.run([sys.executable, script, *arguments], cwd=repo.root, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("forks", [False, True] if sys.platform == "linux" else [False])
def test_every_kind_of_piece_gets_the_same_findings(folder, forks):
    shutil.copytree(PROJECT / "examples", folder.root, dirs_exist_ok=True)
    folder.write("content/broken.md", "---\ntitle: [\n---\n")
    done = shared(folder, forks, "check", "--all", "--offline", "--format", "json")
    assert (done.returncode, done.stdout) == (2, folder.check("--all", "--offline").out), done.stderr


def test_a_branch_is_sealed_with_a_key_and_its_site_verified_without_forking(repo, tmp_path):
    repo.configure(f'{BANNED}\n[duplicates]\nalso = ["notes"]\n[seal]\ntrusted = ["seal.pub"]\n')
    repo.write("notes/idea.md", post("idea"))
    repo.run("keygen", tmp_path)
    repo.write("seal.pub", (tmp_path / "seal.pub").read_bytes())
    repo.commit()
    for name in "abcd":
        repo.write(f"content/{name}.md", post(name))
        (tmp_path / "built").mkdir(exist_ok=True)
        (tmp_path / f"built/{name}.html").write_text(f"<p>{post(name)}</p>", "utf-8")
    repo.commit()

    sealed = shared(repo, False, "check", "--base", "HEAD~", "--key", tmp_path / "seal.key", "--out", tmp_path / "out")
    assert sealed.returncode == 0, sealed.stderr
    verified = shared(repo, False, "verify", "--all", "--site", tmp_path / "built")
    assert verified.returncode == 0, verified.stdout + verified.stderr
