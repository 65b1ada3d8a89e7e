import pytest

from support.posts import post, prose
from support.stories import BREAD, piece


@pytest.mark.parametrize(
    ("published", "front", "new", "new_front", "clash"),
    [
        ("a.md", "slug: Same Name\n", "b.md", "slug: same-name\n", True),
        ("same.md", "", "b.md", "slug: same\n", True),
        ("a.md", "slug: same\n", "same.mdx", "", True),
        ("Año 2.5.md", "", "b.md", "slug: año-2.5\n", True),
        ("same/index.md", "", "same.md", "", True),
        ("same.es.md", "", "b.md", "slug: same\nlang: es\n", True),
        ("one/index.md", "", "two/index.md", "", False),
        ("one/same.md", "", "two/same.md", "", False),
        ("same.md", "", "same.en.md", "", False),
        ("a.md", "slug: same\nlang: es\n", "b.md", "slug: same\nlang: en\n", False),
        ("same.md", "slug: other\n", "b.md", "slug: same\n", False),
        ("2025-01-01-same.md", "", "2026-01-01-same.md", "", False),
    ],
)
def test_slugs_clash_as_the_site_would_serve_them(repo, judge, published, front, new, new_front, clash):
    repo.write(f"content/{published}", post(1, front=front))
    repo.commit()
    expected = ["DUPLICATE", ("same-slug", f"content/{published}")] if clash else ["NEW"]
    assert judge(post(2, front=new_front), f"content/{new}") == expected


JEKYLL = ("_config.yml", "permalink: /{}:title/")
HUGO = ("hugo.toml", 'baseURL = "https://example.org/"\n[permalinks]\nblog = "/blog/{}:slug/"\n')


@pytest.mark.parametrize(
    ("settings", "dated", "published", "new", "fronts", "state"),
    [
        (HUGO, ":year/", "blog/a.md", "blog/b.md", ("slug: s\n", "slug: s\n"), "NEW"),
        (HUGO, "", "blog/a.md", "blog/b.md", ("slug: s\n", "slug: s\n"), "DUPLICATE"),
        (HUGO, "", "blog/2025/a.md", "blog/2026/b.md", ("slug: s\n", "slug: s\n"), "DUPLICATE"),
        (HUGO, "", "one/s.md", "two/s.md", ("", ""), "NEW"),
        (HUGO, "", "one/s.md", "two/b.md", ("", "url: /one/s/\n"), "DUPLICATE"),
        (HUGO, "", "two/b.md", "one/s.md", ("url: /one/s/\n", ""), "DUPLICATE"),
        (JEKYLL, "", "_posts/2025-01-01-s.md", "_posts/2026-01-01-s.md", ("", ""), "DUPLICATE"),
        (JEKYLL, ":year/", "_posts/2025-01-01-s.md", "_posts/2026-01-01-s.md", ("", ""), "NEW"),
        (("unknown.txt", ""), "", "2025-01-01-a.md", "2026-01-01-b.md", ("slug: s\n", "slug: s\n"), "REVIEW"),
    ],
)
def test_the_generator_says_which_addresses_clash(repo, judge, settings, dated, published, new, fronts, state):
    repo.write(settings[0], settings[1].format(dated))
    repo.write(f"content/{published}", post(1, front=f"date: 2025-01-01\n{fronts[0]}"))
    repo.commit()
    assert judge(post(2, front=f"date: 2026-01-01\n{fronts[1]}"), f"content/{new}")[0] == state


@pytest.mark.parametrize(
    ("published", "front", "new", "new_front", "paired"),
    [
        ("a.md", "", "a.en.md", "", True),
        ("es/blog/a.md", "", "en/blog/a.mdx", "", True),
        ("a.md", "", "pt-BR/a.md", "", True),
        ("a/index.md", "", "a/index.en.md", "", True),
        ("es/index.md", "", "en/index.md", "", True),
        ("index.md", "", "es/index.md", "", True),
        ("docs/_index.md", "", "docs/es/_index.md", "", True),
        ("docs/index.md", "", "es/index.md", "", False),
        ("a.md", "translationKey: k\n", "b.md", "translationKey: k\nlang: es\n", True),
        ("a.md", "translationKey: k\n", "b.md", "translationKey: k\n", False),
        ("a.md", "audit: {aliases: [first]}\n", "b.md", "audit: {translation_of: first}\n", True),
        ("es/a.md", "", "en/b.md", "audit: {translation_of: ../es/a.md}\n", True),
        ("a.md", "audit: {translation_of: b}\n", "b.md", "", True),
        ("es/a.md", "", "es/b.md", "audit: {translation_of: a}\n", False),
        ("es/a.md", "", "en/b.md", "", False),
        ("one/a.md", "", "two/a.md", "", False),
        ("a.md", "", "a.v2.md", "", False),
    ],
)
def test_translations_are_not_compared(repo, judge, published, front, new, new_front, paired):
    repo.write(f"content/{published}", piece(BREAD, front=front))
    repo.commit()
    assert judge(piece(BREAD, front=new_front), f"content/{new}")[0] == ("NEW" if paired else "DUPLICATE")


def test_an_equal_title_alone_is_advice(blog, judge):
    assert judge(piece(prose("own"), "how I rescued a Sourdough starter")) == ["NEW"]
    result = blog.check("--only", "duplicates")
    assert (result.code, [(f["rule"], f["severity"], f["line"]) for f in result.findings()]) == (
        0,
        [("same-title", "advice", 2)],
    )


def test_two_drafts_see_each_other_only_once_one_is_staged(repo, judge):
    repo.write("content/first.md", piece(BREAD))
    assert judge(piece(BREAD)) == ["NEW"]
    repo.git("add", "content/first.md")
    assert judge(piece(BREAD)) == ["DUPLICATE", ("copied-piece", "content/first.md")]


class TestFindingAPiece:
    @pytest.fixture(autouse=True)
    def pieces(self, repo):
        repo.write("content/a.md", post(1, front="audit:\n  id: ep2\n  aliases: [Episodio dós]\n"))
        repo.write("content/b.md", post(2, front="slug: served\n"))
        repo.write("content/bundle/index.md", post(3))
        repo.write("content/es/twice.md", post(4))
        repo.write("content/en/twice.md", post(5))

    @pytest.mark.parametrize(
        ("name", "path"),
        [("ep2", "a.md"), ("episodio-dós", "a.md"), ("served", "b.md"), ("b", "b.md"), ("bundle", "bundle/index.md")],
    )
    def test_by_id_alias_slug_or_file(self, repo, name, path):
        assert list(repo.run("duplicates", name, "--format", "json").pieces) == [f"content/{path}"]

    @pytest.mark.parametrize(("name", "said"), [("episodio-dos", "`episodio-dós`?"), ("twice", "content/en/twice.md")])
    def test_a_wrong_name_gets_help(self, repo, name, said):
        result = repo.run("duplicates", name)
        assert (result.code, said in result.err) == (2, True)


def test_every_clash_of_a_long_run_is_found(repo):
    for number in range(12):
        repo.write(f"content/name-{number}/index.md", post(number))
        repo.write(f"content/Name {number}.md", post(-1 - number))
    repo.commit()
    assert len(repo.check("--all").findings("same-slug")) == 24


def test_namesakes_at_other_addresses_are_not_read_again(repo, monkeypatch):
    repo.write("_config.yml", "permalink: /:year/:month/:day/:title/\n")
    repo.write("content-audit.toml", 'include = ["_posts/**"]\n')
    for day in range(1, 5):
        repo.write(f"_posts/2026-01-0{day}-weekly.md", piece(prose(day, 3), f"Weekly {day}"))
    repo.commit()
    assert repo.run("duplicates", "--all").code == 0

    monkeypatch.setattr("content_audit.gates.duplicates.sources.read_document", None)
    assert repo.run("duplicates", repo.write("_posts/2026-01-09-weekly.md", piece(prose(9, 3), "Weekly 9"))).code == 0
