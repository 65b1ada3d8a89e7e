import pytest

from content_audit.formats.document_editing import with_body, with_title
from content_audit.formats.read_document import read_document

TITLE = 'Glue: why "strong" fails, #1 \\ ñ'


@pytest.mark.parametrize(
    "head",
    [
        "---\ntitle: Old\ntags: [a]\n---\n",
        "---\ntags: [a]\nTítulo: 'It''s old' # ours\n---\n",
        '---\ntitle: "Old \\"one\\""\ntags: [a]\n---\n',
        "---\ntitle: >-\n  Old and\n  folded\ntags: [a]\n---\n",
        '---\ntitle: ""\ntags: [a]\n---\n',
        "---\ntitle:\ntags: [a]\n---\n",
        "---\ntags: [a]\n---\n",
        '+++\ntitle = "Old"\ntags = ["a"]\n+++\n',
        '+++\ntags = ["a"]\n+++\n',
        '{\n"tags": ["a"]\n}\n',
        "---\ntitle: [Old, Viejo]\ntags: [a]\n---\n",
        '{\n"title": "Old",\n"tags": ["a"]\n}\n',
        "---\ntags: [a]\n---\n# **Old** one\n",
        "---\ntags: [a]\n---\nOld\n===\n",
    ],
)
def test_a_title_is_replaced_however_it_was_written(head):
    edited = with_title(read_document("a.md", f"{head}\nThe body.\n".encode()), TITLE)
    assert (edited.title, edited.meta.tags, edited.blocks[-1].text) == (TITLE, ("a",), "The body.")


def test_a_body_cannot_become_front_matter():
    edited = with_body(read_document("a.md", b"Old.\n"), "---\ndraft: true\n---\nNew.")
    assert not edited.meta.draft
