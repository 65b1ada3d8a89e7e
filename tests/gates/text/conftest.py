import pytest


@pytest.fixture
def judge(repo):
    """Runs the text gate on one piece, under the given `[text]` table."""

    def run(text, config="", path="content/a.md"):
        repo.configure(f"[text]\n{config}\n")
        return repo.check(repo.write(path, text), "--only", "text")

    return run


@pytest.fixture
def flagged(repo):
    """Runs the text gate once on many pieces, and returns the texts in which the rule found something."""

    def run(texts, rule):
        paths = {repo.write(f"content/{n}.md", text): text for n, text in enumerate(texts)}
        result = repo.check("--all", "--only", "text")
        assert {path for path, piece in result.pieces.items() if piece["verdict"] != "error"} == set(paths)
        found = {finding["path"] for finding in result.findings(rule)}
        return [text for path, text in paths.items() if path in found]

    return run
