import random

import pytest

from support import stories
from support.posts import prose
from support.stories import BREAD, piece


def retouched(text, version):
    """Changes one word in twelve, and other ones in each version."""
    words = text.split(" ")
    return " ".join(f"{word}x{'z' * version}" if n % 12 == version else word for n, word in enumerate(words))


def shuffled(text):
    """The vocabulary, and none of the sentences."""
    return " ".join(random.Random(1).sample(text.split(), len(text.split())))


@pytest.mark.parametrize(
    ("body", "state", "signal", "source"),
    [
        (BREAD, "DUPLICATE", "copied-piece", "bread"),
        (BREAD.upper().replace("E", "Е\u200b"), "DUPLICATE", "copied-piece", "bread"),
        ("\n\n".join(BREAD.split("\n\n")[::-1]), "DUPLICATE", "copied-piece", "bread"),
        (prose("own", 3) + BREAD, "DUPLICATE", "copied-piece", "bread"),
        (stories.BREAD_SENTENCE_BY_SENTENCE, "DUPLICATE", "rewritten-piece", "bread"),
        (stories.HUERTO_FRASE_A_FRASE, "DUPLICATE", "rewritten-piece", "huerto"),
        (prose("own", 40) + prose(1, 12) + prose("more", 40), "REVIEW", "copied-passage", "note-1"),
        (stories.BREAD_SAME_VOCABULARY, "REVIEW", "similar-sentences", "bread"),
        (shuffled(prose(1)), "REVIEW", "similar-vocabulary", "note-1"),
        (stories.BREAD_SENTENCE_BY_SENTENCE + prose("own", 6), "REVIEW", "similar-sentences", "bread"),
    ],
    ids=[
        "copy",
        "disguised",
        "reordered",
        "new intro",
        "rewrite",
        "reescrita",
        "section",
        "retold",
        "vocabulary",
        "half",
    ],
)
def test_reuse_is_caught_and_its_source_named(blog, judge, body, state, signal, source):
    assert judge(piece(body)) == [state, (signal, f"content/{source}.md")]


@pytest.mark.parametrize(
    "body",
    [stories.BREAD_ANOTHER_STORY, "", "```\n" + BREAD + "```", prose("own") + "> " + BREAD.split("\n\n")[0]],
    ids=["same topic", "no prose", "only code", "a short quotation"],
)
def test_new_writing_is_left_alone(blog, judge, body):
    assert judge(piece(body)) == ["NEW"]


def test_a_passage_may_be_quoted_unless_it_is_much_of_the_piece(blog, judge):
    quotation = "".join(f"> {line}\n" for line in prose(1, 12).splitlines()) + "\n"
    assert judge(piece(prose("own", 40) + quotation + prose("more", 40))) == ["NEW"]
    assert judge(piece(prose("own", 4) + quotation))[0] != "NEW"


def test_a_short_note_may_repeat_a_line_of_a_post_but_not_another_note(blog, judge):
    assert judge(piece(prose(1, 3) + "Read it today.")) == ["NEW"]
    blog.git("add", blog.write("content/short.md", piece(prose("short", 3))))
    assert judge(piece(prose("short", 3) + "Read it today.")) == ["DUPLICATE", ("copied-piece", "content/short.md")]


@pytest.mark.parametrize("times", [1, 6])
def test_all_of_a_short_post_is_a_passage_however_often_it_says_it(blog, judge, times):
    blog.git("add", blog.write("content/refrain.md", piece(prose("refrain", 6) * times)))
    body = prose("own", 25) + prose("refrain", 6) + prose("more", 25)
    assert judge(piece(body)) == ["REVIEW", ("copied-passage", "content/refrain.md")]


def test_an_excerpt_of_a_long_post_is_only_a_review(blog, judge):
    blog.git("add", blog.write("content/long.md", piece(prose("long", 60))))
    assert judge(piece(prose("long", 10))) == ["REVIEW", ("copied-passage", "content/long.md")]
    assert judge(piece(prose("long", 30))) == ["DUPLICATE", ("copied-piece", "content/long.md")]


def test_a_stitched_post_names_each_source(blog, judge):
    state, *matches = judge(piece("\n".join(prose(seed, 7) for seed in range(3))))
    assert (state, sorted(matches)) == ("REVIEW", [("copied-passage", f"content/note-{n}.md") for n in range(3)])


def test_a_match_shows_both_sides(blog):
    blog.write("content/new.md", piece(prose("own", 30) + "\n" + BREAD))
    (match,) = blog.run("duplicates", "--format", "json").pieces["content/new.md"]["matches"]
    ours, theirs = match["passages"][0]["piece"], match["passages"][0]["other"]
    assert (ours["path"], ours["line"], ours["end_line"]) == ("content/new.md", 36, 50)
    assert (theirs["path"], theirs["line"], theirs["end_line"]) == ("content/bread.md", 6, 20)
    assert ours["text"].split() == theirs["text"].split() == BREAD.split()

    shown = blog.run("duplicates").out
    assert all(part in shown for part in ("[copied-passage]", "content/new.md:36-50", "content/bread.md:6-20"))
    (finding,) = blog.check().findings("copied-passage")
    assert (finding["line"], finding["related"][0]["path"], finding["related"][0]["line"]) == (
        36,
        "content/bread.md",
        6,
    )


@pytest.mark.parametrize("posts", [3, 70])
def test_a_template_is_discounted_but_a_copy_inside_it_is_not(repo, judge, posts):
    footer = prose("footer", 20)
    for seed in range(posts):
        repo.write(f"content/{seed}.md", piece(prose(seed, 10) + footer))
    repo.commit()
    assert judge(piece(prose("own", 6) + footer)) == ["NEW"]
    assert judge(piece(prose(2, 10) + prose("own", 1) + footer))[1][1] == "content/2.md"


def test_a_short_notice_filled_in_again_is_new(repo, judge):
    notice = prose("notice", 8) + "Version {0}.1 is out.\n" + prose("thanks", 3)
    for number in range(4):
        repo.write(f"content/{number}.md", piece(notice.format(number)))
    repo.commit()
    assert judge(piece(notice.format(9))) == ["NEW"]
    assert judge(piece(notice.format(2))) == ["DUPLICATE", ("copied-piece", "content/2.md")]


def test_the_second_notice_of_a_kind_is_only_a_review(repo, judge):
    notice = prose("notice", 8) + "Version v{0}.1 mends warning C4996 and error E12.\n"
    repo.git("add", repo.write("content/first.md", piece(notice.format(1))))
    assert judge(piece(notice.format(2))) == ["REVIEW", ("copied-passage", "content/first.md")]
    assert judge(piece(notice.format(1))) == ["DUPLICATE", ("copied-piece", "content/first.md")]


def test_a_post_reissued_three_times_is_no_template_to_the_fourth(repo, judge):
    for issue in range(4):
        repo.write(f"content/{issue}.md", piece(prose(issue, 9) + prose("long", 32), f"Issue {issue}"))
    repo.commit()
    state, first, *_ = judge(piece(prose("own", 8) + prose("long", 32)))
    assert (state, first[0]) == ("REVIEW", "copied-passage")
    assert judge(piece(prose("own", 20) + prose("long", 32))) == ["NEW"]


def test_a_series_may_be_nearly_all_template(repo, judge):
    repo.configure('[duplicates]\nseries = ["content/*"]\n')
    for year in range(3):
        repo.write(f"content/{year}.md", piece(prose("template", 40) + prose(year, 4), f"Year {year}"))
    repo.commit()
    assert judge(piece(prose("template", 40) + prose("own", 4))) == ["NEW"]
    assert judge(piece(prose("template", 40) + prose(1, 4))) == ["REVIEW", ("copied-piece", "content/1.md")]


def test_the_tenth_rewrite_is_no_template(blog, judge):
    for version in range(9):
        blog.write(f"content/again-{version}.md", piece(retouched(BREAD, version)))
    blog.commit()
    assert judge(piece(retouched(BREAD, 10)))[0] != "NEW"
    assert judge(piece(stories.BREAD_SENTENCE_BY_SENTENCE))[0] != "NEW"


def test_a_post_does_not_become_a_template_by_being_copied(repo, judge):
    for copy in range(4):
        repo.write(f"content/{copy}.md", piece(prose("long", 40), f"Copy {copy}"))
    repo.commit()
    assert judge(piece(prose("long", 32) + prose("own", 8)))[0] == "DUPLICATE"


@pytest.mark.parametrize("episodes", [1, 2])
def test_a_series_shares_its_template_from_the_second_episode(repo, judge, episodes):
    template = prose("template", 25)
    for seed in range(episodes):
        repo.write(f"content/show/{seed}.md", piece(template + prose(seed, 14)))
    repo.commit()
    episode = piece(template + prose("own", 10))
    assert judge(episode, "content/show/next.md")[0] == "DUPLICATE"
    repo.configure('[duplicates]\nseries = ["content/show/*", "content/other/*"]\n')
    assert judge(episode, "content/show/next.md") == ["NEW"]
    assert judge(episode, "content/other/next.md")[0] == "DUPLICATE"
    assert judge(piece(template + prose(0, 14)), "content/show/next.md")[0] == "REVIEW"


def test_a_published_transcript_is_published_prose(repo, judge):
    cues = (
        f"{n}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{line}\n" for n, line in enumerate(BREAD.split("\n")) if line
    )
    repo.write("content/talk.srt", "\n".join(cues))
    repo.write("content/talk.yml", "transcript: talk.srt\n")
    repo.write("content/video.md", piece("Notes.", "A video", "audit: {media: talk.yml}\n"))
    repo.commit()
    assert judge(piece(BREAD)) == ["DUPLICATE", ("copied-piece", "content/video.md")]
    related = repo.check().findings("copied-piece")[0]["related"]
    assert [side["path"] for side in related] == ["content/video.md", "content/talk.srt"]

    repo.write("content/again.media.yml", "transcript: talk.srt\n")
    assert judge(piece("Other notes."), "content/again.md")[0] == "DUPLICATE"
    repo.write("content/talk.srt", "1\n00:00:01,000 --> 00:00:02,000\nSomething else.\n")
    assert judge(piece(BREAD)) == ["NEW"]


def test_continues_turns_that_pair_alone_into_a_review(blog, judge):
    follow_up = piece(BREAD, front="audit: {continues: bread}\n")
    assert judge(follow_up) == ["REVIEW", ("copied-piece", "content/bread.md")]
    assert judge(piece(BREAD, front="audit: {continues: huerto}\n"))[0] == "DUPLICATE"
    assert judge(piece(prose("own"), front="audit: {continues: bread}\n")) == ["NEW"]

    blog.write("content/new.md", follow_up)
    blog.commit()
    assert [finding["rule"] for finding in blog.check("content/bread.md").findings()] == ["follow-up"]


def test_a_reference_to_nothing_is_advice(blog):
    blog.write("content/new.md", piece(prose("own"), front="audit:\n  continues: braed\n"))
    (finding,) = blog.check().findings("unknown-piece")
    assert (finding["severity"], finding["line"]) == ("advice", 4)


class TestOldDebt:
    @pytest.fixture
    def debt(self, blog):
        blog.write("content/source.md", piece(prose("source", 60), "Source"))
        blog.write("content/old.md", piece(prose("source", 14) + prose("own", 60)))
        blog.commit()
        return blog

    def staged(self, repo):
        repo.git("add", "-A")
        return [(f["severity"], f.get("inherited")) for f in repo.check("--staged").findings("copied-passage")]

    def test_it_survives_a_typo_fix_and_a_rename(self, debt):
        debt.git("mv", "content/old.md", "content/renamed.md")
        debt.write("content/renamed.md", debt.read("content/renamed.md").replace(".", "s.", 1))
        assert self.staged(debt) == [("advice", True)]

    def test_it_survives_a_move_of_both_pieces(self, debt):
        (debt.root / "content/archive").mkdir()
        debt.git("mv", "content/old.md", "content/source.md", "content/archive")
        assert self.staged(debt) == [("advice", True)] * 2

    def test_more_text_from_the_same_source_is_not_excused(self, debt):
        debt.write("content/old.md", piece(prose("source", 24) + prose("own", 60)))
        assert self.staged(debt) == [("review", None)]
