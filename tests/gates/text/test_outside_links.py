import pytest

from support.page_server import serving


@pytest.fixture
def server(repo):
    repo.configure('[text]\noutside_links = true\n[network]\nprivate = ["127.0.0.1"]')
    repo.commit()
    with serving() as running:
        running.pages |= {"/fine": "Hello", "/moved": (301, {"Location": "/fine"}, ""), "/shy": (403, {}, "")}
        running.pages["/down"] = 500, {}, ""
        yield running


def link(repo, server, *paths, head=""):
    repo.write("content/a.md", head + "".join(f"See [page {n}]({server.url}{p}).\n\n" for n, p in enumerate(paths)))


def found(run):
    return [(finding["rule"], finding["severity"], finding["line"]) for finding in run.findings()]


def test_only_a_page_that_is_gone_stops_a_pull_request(repo, server):
    link(repo, server, "/fine#top", "/moved", "/gone")
    assert found(repo.check("--base", "HEAD")) == [("dead-link", "review", 5)]


def test_a_flaky_server_never_stops_one_even_if_the_gate_is_required(repo, server):
    repo.write("content-audit.toml", 'require = ["text"]\n' + repo.read("content-audit.toml"))
    repo.commit()
    statuses = iter([404, 200])

    def blink(request):
        request.send_response(next(statuses))
        request.send_header("Content-Length", 0)
        request.end_headers()

    server.pages["/blink"] = blink
    link(repo, server, "/down", "/shy", "/blink")
    run = repo.check("--base", "HEAD")
    assert (run.code, found(run)) == (0, [("unreachable-link", "advice", 1), ("unreachable-link", "advice", 3)])
    assert run.pieces["content/a.md"]["gates"]["text"]["status"] == "partial"


def test_a_link_that_died_since_the_base_is_inherited(repo, server):
    link(repo, server, "/gone")
    repo.commit()
    link(repo, server, "/fine", "/gone")
    run = repo.check("--base", "HEAD")
    assert (run.code, [finding["inherited"] for finding in run.findings()]) == (0, [True])


def test_nothing_is_asked_outside_ci_in_a_commit_or_for_a_draft(repo, server, monkeypatch):
    link(repo, server, "/gone")
    repo.git("add", "-A")
    assert repo.check("--all").pieces["content/a.md"]["gates"]["text"]["status"] == "partial"
    monkeypatch.setenv("CI", "true")
    repo.check("--staged")
    link(repo, server, "/gone", head="---\ndraft: true\n---\n")
    repo.check("--all")
    assert server.asked == []
    link(repo, server, "/gone")
    assert repo.check("--all").code == 3
