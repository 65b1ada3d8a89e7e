import pytest

from support.audits import PATH, piece, use
from support.model_server import failure

KEY = "sk-dummy-0123456789abcdef"


def said(run):
    return [line.removeprefix("verbose: ") for line in run.err.splitlines() if line.startswith("verbose: ")]


@pytest.mark.parametrize("words", [("--verbose", "check"), ("check", "--verbose")])
def test_it_says_what_was_selected_and_changes_nothing_else(repo, words):
    repo.write("content/a.md", "Some words.\n\n![A chart](chart.svg)\n")
    repo.write("content/chart.svg", "<svg/>")
    repo.commit()
    repo.write("content/chart.svg", "<svg></svg>")
    repo.write("content/b.md", "Other words.\n")
    loud, quiet = repo.run(*words), repo.run("check")
    assert (loud.code, loud.out, quiet.err) == (quiet.code, quiet.out, "")
    assert said(loud)[0] == f"policy: {repo.root / 'content-audit.toml'}, from the disk"
    assert "selected content/a.md: a file that it names changed" in said(loud)
    assert "selected content/b.md: it changed" in said(loud)
    assert "changed, but not a piece: content/chart.svg" in said(loud)
    gates = [line.split()[1] for line in said(loud) if line.startswith("gate ")]
    assert gates == ["duplicates:", "text:", "facts:", "media:", "audit:"]


def test_a_branch_names_the_base_as_its_policy(repo):
    assert ", from main (" in said(repo.run("check", "--base", "main", "--verbose"))[0]


def test_requests_and_reused_answers_are_shown(site):
    first, second = (said(site.run("check", "--verbose")) for _ in range(2))
    assert sum("model request model=scripted iteracion=1 ending=answer" in line for line in first) == 1
    assert [line for line in second if "model re" in line] == ["audit of chair: model reused model=scripted"]
    assert any(line.startswith("cache hit") for line in second)


@pytest.mark.parametrize("provider", ["http", "openai", "anthropic"])
def test_no_key_appears_even_when_the_server_repeats_it(repo, server, monkeypatch, provider):
    for name in ("CONTENT_AUDIT_HTTP_TOKEN", "OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.setenv(name, KEY)
    server.steps = [failure(401, f"{KEY} is wrong")]
    use(repo, server, provider=provider, model="small", endpoint=f"{server.url}/v1?key={KEY}", retries=0)
    repo.write(PATH, piece())
    run = repo.run("--verbose", "check")
    assert KEY in str(server.requests[0])
    assert any("model request" in line for line in said(run))
    assert KEY not in run.out + run.err


def test_a_file_name_cannot_start_a_line(repo):
    repo.write("notes\n::error::x.txt", "x")
    assert all(
        line.startswith("verbose: ") for line in repo.run("check", "--verbose", "--format", "json").err.splitlines()
    )
