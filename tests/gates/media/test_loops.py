import pytest

from support.episodes import srt

GLUE = "Then the glue goes on the joint."


def loops(repo, lines, seconds):
    cues = ((n * seconds, (n + 1) * seconds, line) for n, line in enumerate(["Today we mend a chair.", *lines]))
    repo.write("content/ep.srt", srt(*cues))
    repo.write("content/ep.media.yml", "transcript: ep.srt")
    return repo.check(repo.write("content/ep.md", "Notes."), "--only", "media").findings("transcript-loop")


@pytest.mark.parametrize(
    ("lines", "seconds", "severity"),
    [
        ([GLUE] * 20, 30, "review"),
        ([GLUE] * 20, 2, "advice"),
        (["Thank you."] * 6, 15, "advice"),
        (["Y entonces la cola,", "y entonces", "la cola."] * 4, 2, "advice"),
        (["and so on " * 8], 9, "advice"),
        (["ご視聴ありがとうございました"] * 9, 30, "review"),
        ([GLUE] * 3, 3, None),
        (["No, no, no, no, no, no!"], 3, None),
        (["♪ Let it be ♪"] * 12, 3, None),
        (["[Music]"] * 12, 30, None),
        ([GLUE] * 7 + ["And the clamp goes on the glue."] * 7, 0.4, None),
    ],
)
def test_what_is_a_loop(repo, lines, seconds, severity):
    assert [finding["severity"] for finding in loops(repo, lines, seconds)] == ([severity] if severity else [])


def test_it_says_where_and_how_often(repo):
    (finding,) = loops(repo, [GLUE] * 20, 30)
    assert finding["message"] == f'From 0:30 to 10:30 the transcript says "{GLUE}" 20 times in a row.'
