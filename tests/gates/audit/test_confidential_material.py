import pytest

from support import audits

SECRET = "The merger closes on the first of the month."


@pytest.mark.parametrize(
    "words",
    [
        ("audit", "--pieza-id", "new", "--material", "content/secret.md"),
        ("audit", "--pieza-id", "new", "--material", "content/secret.md", "--mode", "producir"),
        ("audit", "content/new.md", "todo", "content/secret.md", "--mode", "producir"),
        ("audit", "chair", "todo", "content/secret.md", "--mode", "producir"),
    ],
)
def test_a_confidential_file_given_as_material_or_as_a_brief_reaches_no_other_model(site, server, words):
    site.write("content/secret.md", audits.piece(SECRET, "Plans", "audit: {confidential: true}\n"))
    run = site.run(*words)
    assert [request for request in server.requests if SECRET in request.prompt] == []
    assert (run.code, "confidential" in run.out + run.err) == (2, True), run.out + run.err
