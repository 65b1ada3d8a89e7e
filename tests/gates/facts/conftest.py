import pytest

DOSSIER = """\
points:
  - id: speed
    quote: Our new parser is up to 40% faster.
    url: https://acme.example/launch
    date: 2026-09-01
    speaker: Acme
    level: self_reported
  - id: price
    quote: The parser costs $12 per month and runs without a network connection.
    speaker: Acme
    level: primary
  - id: test
    quote: In our trial the Acme parser never crashed.
    speaker: Northlab
    level: third_party
"""


@pytest.fixture
def piece(repo):
    """Writes `content/a.md` beside its dossier, and checks it with the facts gate alone."""

    def check(text, *flags, dossier=DOSSIER):
        repo.write("content/a.md", text)
        repo.write("content/a.dossier.yml", dossier)
        return repo.check(*(flags or ["content/a.md"]), "--only", "facts")

    return check
