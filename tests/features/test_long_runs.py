"""A site remembers texts and folder listings, so whatever keeps running must open it again when a file changes."""

import pytest

from content_audit.engine.workspace import Workspace
from content_audit.features.editor.projects import Project
from content_audit.features.panel.repository import ServedSite

PATH = "content/parser.md"


@pytest.fixture
def crowded(repo):
    """With enough pieces for their folder to be listed."""
    for number in range(30):
        repo.write(f"content/{number:02}.md", f"Post number {number}.\n")
    repo.write(PATH, "The new parser is 55% faster than the old one.\n")
    repo.commit()
    return repo


def add_a_dossier(repo):
    repo.write(
        "content/parser.dossier.yml", "points:\n- {id: a, quote: The new parser is 40% faster than the old one.}\n"
    )


def test_the_panel_sees_an_edit_and_a_new_dossier(crowded):
    served = ServedSite(Workspace.open(crowded.root))
    agenda = served.agenda()
    assert not any(agenda.piece(path).dossier for path in agenda.context.workspace.site.all_pieces())
    add_a_dossier(crowded)
    assert served.agenda().piece(PATH).dossier
    crowded.write(PATH, "It is slower.\n")
    assert served.agenda().piece(PATH).document.source.text == "It is slower.\n"


def test_the_editor_sees_a_dossier_that_another_program_saved(crowded):
    project, file = Project(crowded.root), crowded.root / PATH
    buffers = {each: each.read_text("utf-8") + "\nMore.\n" for each in file.parent.iterdir()}
    assert not any(project.check(each, buffers)[each].job.piece.dossier for each in buffers)
    add_a_dossier(crowded)
    assert project.reload_if_changed()
    assert "changed-figure" in [finding.rule for finding in project.check(file, buffers)[file].findings]
