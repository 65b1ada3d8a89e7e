"""The recipes do what they say. `test_manual` checks that every configuration on the page is valid."""

import subprocess

from support.pages import examples
from support.posts import post


def configuration(holding):
    return next(block for block in examples("recipes.md", "toml") if holding in block)


def test_in_documentation_a_renamed_heading_blocks_the_page_that_links_to_it(repo):
    repo.write("content-audit.toml", configuration("docs/releases"))
    repo.write("docs/install.md", "# Install\n\n## On Linux\n\nUnpack the archive.\n")
    repo.write("docs/index.md", "# Welcome\n\nStart with [the steps](install.md#on-linux).\n")
    repo.commit()
    repo.git("add", repo.write("docs/install.md", "# Install\n\n## On Unix\n\nUnpack the archive.\n"))
    (finding,) = repo.check("--staged").findings("missing-anchor")
    assert (finding["path"], finding["severity"]) == ("docs/index.md", "block")


def test_on_another_host_only_what_passed_its_merge_request_is_released(repo, tmp_path, monkeypatch):
    on_request, on_release = examples("recipes.md", "bash")
    repo.run("keygen", "../keys")
    repo.write("seal.pub", repo.read("../keys/seal.pub"))
    repo.configure(configuration("seal.pub"))
    repo.commit()
    repo.git("clone", "--bare", ".", "../origin.git")
    monkeypatch.setenv("CONTENT_AUDIT_KEY", repo.read("../keys/seal.key"))

    def job(script, branch):
        """In a new clone, on a machine that has no seal yet."""
        machine = tmp_path / f"machine-{len(list(tmp_path.iterdir()))}"
        repo.git("clone", "--branch", branch, "../origin.git", machine / "site")
        monkeypatch.setenv("CONTENT_AUDIT_STATE", str(machine / "state"))
        return subprocess.run(["bash", "-e", "-c", script], cwd=machine / "site").returncode

    for name, text, code in [("good", "", 0), ("unfinished", "Cuesta [FALTA DATO].", 1)]:
        repo.write(f"content/{name}.md", post(name, text))
        repo.commit()
        repo.git("push", "../origin.git", f"HEAD:refs/heads/{name}")
        assert job(on_request, name) == code
        repo.git("push", "../origin.git", "HEAD:main")
        assert job(on_release, "main") == code
