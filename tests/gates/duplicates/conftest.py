import pytest

from support.posts import post
from support.stories import BREAD, HUERTO, piece


@pytest.fixture
def blog(repo):
    """Two real posts and a few of made-up words, all committed."""
    repo.write("content/bread.md", piece(BREAD, "How I rescued a sourdough starter", "tags: [baking, winter]\n"))
    repo.write("content/huerto.md", piece(HUERTO, "Por qué se pudren los tomates"))
    for seed in range(4):
        repo.write(f"content/note-{seed}.md", post(seed))
    repo.commit()
    return repo


@pytest.fixture
def judge(repo):
    """Writes a draft and gives its state, followed by the signal and path of each match."""

    def run(text, path="content/new.md"):
        result = repo.run("duplicates", repo.write(path, text), "--format", "json")
        answer = result.pieces[path]
        assert result.code == {"NEW": 0, "DUPLICATE": 1, "ERROR": 2, "REVIEW": 3}[answer["state"]]
        return [answer["state"], *((match["signal"], match["path"]) for match in answer["matches"])]

    return run
