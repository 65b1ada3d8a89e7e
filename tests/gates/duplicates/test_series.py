import pytest

from content_audit.gates.duplicates.numbered_names import Naming, naming
from support.posts import prose
from support.stories import BREAD, piece

FIXES = prose("fixes", 30)
EVENT = "Join us on {} at 10:00 in the library.\n\n" + prose("event", 5)


def found(repo, path, text):
    """The rule and severity of each finding on a new piece."""
    result = repo.check(repo.write(path, text), "--only", "duplicates")
    return [(finding["rule"], finding["severity"]) for finding in result.findings()]


def release(version, body=FIXES):
    return piece(f"## Version {version}\n\n{body}", f"Kestrel {version}")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("v4.2.1.md", "Faster"), ("v5.0.0-rc.1.md", "Safer")),
        (("a.md", "Kestrel 4.2 (LTS)"), ("b.md", "Kestrel 5.0 (Current)")),
        (("CVE-2025-101.md", "Heap overflow"), ("CVE-2026-77.md", "Path traversal")),
        (("2026-05-09-repair.md", "Repair cafe"), ("2026-06-10-repair.md", "Repair cafe")),
        (("2025/meetup/index.md", "Meetup"), ("2026/meetup/index.md", "Meetup")),
        (("a.md", "Boletín de marzo"), ("b.md", "Boletín de abril")),
        (("a.md", "Bulletin de mars 2026"), ("b.md", "Bulletin de juin 2026")),
        (("a.md", "週刊ニュース第十二号"), ("b.md", "週刊ニュース第十三号")),
        (("a.md", "Issue 12: backups"), ("b.md", "Issue 13: a new kitchen")),
        (("a.md", "Launching the 2025 reader survey"), ("b.md", "The reader survey 2026 is open")),
        (("a.md", "Sourdough, part II"), ("b.md", "Sourdough, part III")),
        (("gsoc-2025-here-we-come.md", ""), ("gsoc2026.md", "")),
    ],
)
def test_names_that_differ_by_a_version_a_date_or_a_number(one, other):
    assert naming(*one, *other) is naming(*other, *one) is Naming.EPISODES


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("bread.md", "Bread"), ("bread-2.md", "Bread 2")),
        (("python-3-tips.md", "Python 3 tips"), ("python-3-tips-2.md", "Python 3 tips 2")),
        (("2025-01-01-bread.md", "Bread"), ("2026-02-02-bread-2.md", "Bread, 2")),
        (("2025-01-01-bread.md", "Bread"), ("2026-02-02-loaves.md", "Bread")),
        (("a.md", "Top 10 editors"), ("b.md", "Top 5 keyboards")),
        (("post-12.md", "Bread"), ("post-13.md", "A cold kitchen")),
        (("2026-01-05.md", "Bread"), ("2026-01-06.md", "A cold kitchen")),
    ],
)
def test_names_of_ordinary_posts(one, other):
    assert Naming.EPISODES not in (naming(*one, *other), naming(*other, *one))


def test_a_lone_pair_is_a_review_whose_way_out_works(repo):
    repo.git("add", repo.write("content/releases/v4.2.1.md", release("4.2.1")))
    (finding,) = repo.check(repo.write("content/releases/v5.0.3.md", release("5.0.3"))).findings("possible-series")
    assert (finding["severity"], '"content/releases/v*.md"' in finding["fix"]) == ("review", True)
    repo.configure('[duplicates]\nseries = ["content/releases/v*.md"]\n')
    assert repo.check("--only", "duplicates").code == 0


def test_a_translation_does_not_make_a_pair_a_series(repo):
    repo.write("content/v4.2.1.md", release("4.2.1"))
    repo.write("content/v4.2.1.es.md", release("4.2.1", prose("arreglos")))
    repo.commit()
    assert found(repo, "content/v5.0.3.md", release("5.0.3")) == [("possible-series", "review")]


class TestThreeAreASeries:
    @pytest.fixture(autouse=True)
    def releases(self, blog):
        blog.write("content/v4.2.0.md", release("4.2.0", prose("older")))
        blog.write("content/v4.2.1.md", release("4.2.1"))
        blog.commit()

    def test_shared_text_is_one_piece_of_advice(self, blog):
        assert found(blog, "content/v5.0.3.md", release("5.0.3")) == [("series-text", "advice")]
        both = release("5.0.3", FIXES + prose("older"))
        assert found(blog, "content/v5.0.3.md", both) == [("series-text", "advice")]

    def test_an_episode_with_nothing_new_is_a_review(self, blog):
        again = release("4.2.1").replace("Kestrel 4.2.1", "Kestrel 5.0.3")
        assert found(blog, "content/v5.0.3.md", again) == [("repeated-episode", "review")]
        assert found(blog, "content/v5.0.3.md", again + "\n    pip install kestrel==5.0.3\n")[0][1] == "advice"

    def test_it_does_not_excuse_a_copy_of_an_ordinary_post(self, blog):
        assert found(blog, "content/v5.0.3.md", release("5.0.3", BREAD)) == [("copied-piece", "block")]


def test_numbered_copies_of_an_ordinary_post_are_all_blocked(blog):
    for number in (2, 3, 4):
        blog.write(f"content/bread-{number}.md", piece(f"Take {number}. {BREAD}", f"Rescuing a starter {number}"))
    blog.git("add", "-A")
    assert [each["verdict"] for each in blog.check("--staged").pieces.values()] == ["blocked"] * 3


def test_numbered_files_with_titles_of_their_own_share_a_template_and_no_more(repo):
    for number, title in enumerate(("Bread", "Tomatoes")):
        repo.write(f"content/post-{number}.md", piece(prose("template", 20) + prose(title, 24), title))
    repo.commit()
    assert found(repo, "content/post-2.md", piece(prose("template", 20) + prose("own", 8), "Bikes")) == []
    copy = piece(prose("template", 20) + prose("Bread", 24) + prose("own", 2), "Loaves")
    assert found(repo, "content/post-2.md", copy) == [("copied-piece", "block")]


@pytest.mark.parametrize(
    ("dates", "stops"),
    [
        (("April 2", "May 9", "June 9"), False),
        (("May 2", "May 9", "May 10"), False),
        (("2 avril", "9 mai", "9 juin"), False),
        (("April 2", "May 9", "May 9"), True),
    ],
)
def test_an_event_is_new_when_its_date_is(repo, dates, stops):
    for number, date in enumerate(dates):
        repo.git("add", repo.write(f"content/2026-0{number + 4}-01-repair.md", piece(EVENT.format(date), "Repair")))
    assert repo.check("content/2026-06-01-repair.md", "--only", "duplicates").code == (3 if stops else 0)


@pytest.mark.parametrize("front", ["", "---\ntitle: Post\naudit: {platforms: [telegram]}\n---\n"])
def test_a_social_post_sent_again_is_stopped(repo, front):
    for day in range(1, 4):
        repo.write(f"content/2026-01-0{day}.md", f"{front}{prose(day, 4)} [Read](https://example.org/{day})")
    repo.commit()
    again = f"{front}Sharing this again, since people missed it: {prose(2, 4)} [Read](https://example.org/2?utm=99)"
    assert found(repo, "content/2026-02-01.md", again) == [("repeated-episode", "review")]


@pytest.mark.parametrize("paths", [("404.md", "500.md"), ("errors/no-image.md", "errors/bad-image.md")])
def test_error_pages_are_no_repeats(repo, judge, paths):
    repo.git("add", repo.write(f"content/{paths[0]}", piece(prose("sorry", 6), "Not found")))
    assert judge(piece(prose("sorry", 6), "Something went wrong"), f"content/{paths[1]}") == ["NEW"]
    assert judge(piece(prose("sorry", 6), "About"))[0] == "DUPLICATE"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (EVENT.format("June 10"), ("series-text", "advice")),
        (EVENT.format("May 9"), ("possible-series", "review")),
        ("# Repair 2\n\n" + EVENT.format("May 9"), ("copied-passage", "review")),
    ],
    ids=["new date", "date forgotten", "new heading"],
)
def test_the_second_notice_of_its_kind_passes_if_it_gives_its_own_date(repo, text, expected):
    repo.git("add", repo.write("content/2026-05-09-repair.md", piece(EVENT.format("May 9"), "Repair")))
    assert found(repo, "content/2026-06-10-repair.md", piece(text, "Repair")) == [expected]


@pytest.mark.parametrize("earlier", [1, 2])
@pytest.mark.parametrize(("date", "code"), [("2026-09-01", 0), ("2026-01-01", 3)])
def test_an_entry_that_is_all_front_matter_is_new_when_its_date_is(repo, earlier, date, code):
    def entry(date):
        return f"---\ntitle: Workshop\ndate: {date}\ntalks:\n- summary: {' '.join(BREAD.split()[:30])}\n---\n"

    for month in range(earlier):
        repo.git("add", repo.write(f"content/2026-0{month + 1}-01-workshop.md", entry("2026-01-01")))
    assert repo.check(repo.write("content/2026-09-01-workshop.md", entry(date)), "--only", "duplicates").code == code
