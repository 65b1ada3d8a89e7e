import pytest

from support.posts import prose
from support.stories import piece

LISTS = """[duplicates]
strong = ["vector db", "índices?", "rag", "embeddings?", "embedding"]
generic = ["guide", "python", "tips"]
denylist = [
  "nft",
  "cripto(moneda)?s",
]
"""


@pytest.fixture(autouse=True)
def lists(repo):
    repo.configure(LISTS)
    repo.write(
        "content/vector-db.md", piece("## Índices\n\n" + prose(1), "RAG guide", "tags: [python, tips, embedding]\n")
    )
    repo.commit()


@pytest.mark.parametrize(
    ("title", "front", "body", "expected"),
    [
        ("Un indice para RAG", "tags: [vector-db]\n", "", ("DUPLICATE", "strong-keywords")),
        ("Otro", "description: A vector DB\nslug: rag\n", "## El índice\n\n", ("DUPLICATE", "strong-keywords")),
        ("Python tips: a guide", "", "", ("REVIEW", "generic-keywords")),
        ("Python tips: a guide to RAG, índices and vector db", "", "", ("DUPLICATE", "strong-keywords")),
        ("Un índice para RAG", "", "A vector db in the body.\n\n", None),
        ("Storage, índices y vector db", "", "", None),
        ("RAG and one embedding", "", "", None),
    ],
)
def test_three_shared_keywords_in_the_labels(judge, title, front, body, expected):
    found = judge(piece(body + prose(2), f'"{title}"', front))
    assert found == ([expected[0], (expected[1], "content/vector-db.md")] if expected else ["NEW"])


def test_the_three_must_be_shared_with_one_piece(repo, judge):
    repo.write("content/other.md", piece(prose(3), "Embeddings"))
    repo.write("content/vector-db.md", piece(prose(1), "RAG"))
    repo.commit()
    assert judge(piece(prose(2), "RAG with embeddings in a vector db")) == ["NEW"]
    repo.write("content/vector-db.md", piece(prose(1), "RAG and embeddings"))
    assert judge(piece(prose(2), "RAG with embeddings in a vector db"))[0] == "DUPLICATE"


def test_a_closed_topic_points_at_the_heading_and_at_the_list(repo, judge):
    assert judge(piece("Nada de criptomonedas en el cuerpo.\n" + prose(2))) == ["NEW"]
    repo.write("content/new.md", piece("## Sobre Criptomonedas\n\n" + prose(2), front="draft: true\n"))
    (finding,) = repo.check().findings("closed-topic")
    assert (finding["severity"], finding["line"], finding["column"]) == ("block", 6, 10)
    assert (finding["related"][0]["path"], finding["related"][0]["line"]) == ("content-audit.toml", 7)


@pytest.mark.parametrize(
    "setting", ['strong = ["("]', 'denylist = [""]', "semantic_threshold = 85", 'also = ["https://example.com/feed"]']
)
def test_a_setting_that_cannot_work_is_an_error(repo, setting):
    repo.configure(f"[duplicates]\n{setting}\n")
    result = repo.run("duplicates")
    assert (result.code, "content-audit.toml:" in result.err) == (2, True)
