"""A model reads the nearest published pieces, and can raise a review with a passage from each side."""

import pytest

from support.audits import PROMISE, auditor, details, false

POINT = "pieza_distinta_a_las_publicadas"
SAID_BEFORE = "Take the dry glue off the joints, brush on fresh and leave the clamps until morning."


@pytest.fixture
def audit(site):
    site.write("content/stool.md", f"---\ntitle: A stool\n---\n\nThe stool had loose rails.\n\n{SAID_BEFORE}\n")
    site.git("add", "content/stool.md")
    return lambda: site.run("audit", "chair", "--max-iter", "1", "--format", "json")


def test_two_located_passages_are_a_review_and_never_a_block(audit, server):
    server.steps = [
        auditor(**{POINT: false(f"«{PROMISE}» tells again «{SAID_BEFORE}»", "Delete «Scrape the old glue».")})
    ]
    run = audit()
    (finding,) = [each for each in run.findings() if each["gate"] == "audit"]
    assert SAID_BEFORE in server.requests[0].prompt
    assert (run.code, finding["severity"]) == (3, "review")
    assert [(side["path"], side["line"]) for side in finding["related"]] == [("content/stool.md", 7)]


def test_a_passage_that_the_published_piece_lacks_is_refused(audit, server):
    evidence = f"«{PROMISE}» tells again «Always sand the seat before any varnish goes on»"
    server.steps = [auditor(**{POINT: false(evidence, "Delete «Scrape the old glue».")})]
    (failed,) = details(audit())["iterations"][-1]["failed_checks"]
    assert (failed["campo"], failed["tipo"]) == (POINT, "evidencia_no_hallada")
