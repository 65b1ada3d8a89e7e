"""A dossier beside its piece is found the same whether the disk is asked for it or the folder is listed."""

import pytest

from content_audit.engine.workspace import Workspace
from content_audit.repo.tree import file_digest

DOSSIER = "points:\n- {id: a, quote: The parser is 40% faster.}\n"


@pytest.fixture
def crowded(repo):
    for number in range(30):
        repo.write(f"content/{number:02}.md", f"Post number {number}.\n")
    repo.write("content/última.md", "The parser is 40% faster.\n")
    repo.write("content/última.dossier.yml", DOSSIER)
    repo.commit()
    return repo


def files_of(repo, *selection):
    return list(repo.check(*selection, "--only", "text").pieces["content/última.md"]["files"])


def test_among_many_pieces_and_alone(crowded):
    wanted = ["content/última.dossier.yml", "content/última.md"]
    assert files_of(crowded, "--all") == files_of(crowded, "content/última.md") == wanted


def test_when_a_sparse_checkout_leaves_it_out(crowded):
    crowded.git("sparse-checkout", "set", "--no-cone", "/*", "!*.yml")
    assert not (crowded.root / "content/última.dossier.yml").exists()
    assert "content/última.dossier.yml" in files_of(crowded, "--all")


def test_an_included_file_is_sealed_as_it_was_judged_though_it_is_saved_meanwhile(repo):
    repo.write("content/a.md", 'Before.\n\n--8<-- "snippets/tip.md"\n')
    repo.write("snippets/tip.md", "Oil it.\n")
    site = Workspace.open(repo.root).site
    assert site.mentions.pieces_that_may_name(["snippets/tip.md"]) == {"content/a.md"}
    repo.write("snippets/tip.md", "TODO: write the tip\n")
    piece = site.piece("content/a.md")
    assert piece.files["snippets/tip.md"] == file_digest(piece.included[0].source.text.encode())
