import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content_audit.core.errors import AuditError
from content_audit.formats.transcript import read_transcript
from support.episodes import episode, found, generate, judged, rules, srt, status

FORMATS = {
    "srt": srt((1, 62, "Sharpen <i>the</i>"), (63.5, 65, "{\\an8}old chisel,\nseñor.")),
    "cramped srt": "1\n0:00:01.0 --> 0:01:02.0\nSharpen the\n2\n0:01:03.5 --> 0:01:05.0\nold chisel, señor.",
    "vtt": "WEBVTT - bench\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nfirst\n00:01.000 --> 01:02.000 line:0\n"
    "<v Ana>Sharpen the\n\nNOTE not said\nat all\n\n01:03.500 --> 01:05.000\nold&nbsp;chisel, <c.x>señor</c>.\n",
    "sbv": "0:00:01.000,0:01:02.000\n>> Sharpen the [Music]\n\n0:01:03.500,0:01:05.000\nold chisel, señor.\n",
    "whisper": json.dumps(
        {
            "text": " Sharpen the",
            "segments": [
                {"start": 1, "end": 62, "text": " Sharpen the"},
                {"start": 63.5, "end": 65, "text": " old chisel, señor."},
            ],
        }
    ),
    "whisper.cpp": json.dumps(
        {
            "transcription": [
                {"timestamps": {"from": "00:00:01,000", "to": "00:01:02,000"}, "text": " Sharpen the"},
                {"timestamps": {"from": "00:01:03,500", "to": "00:01:05,000"}, "text": " old chisel, señor."},
            ]
        },
        indent=1,
    ),
}
ROLLING = """WEBVTT

00:00:00.000 --> 00:00:02.000 align:start position:0%
\x20
today<00:00:00.400><c> we</c><00:00:01.200><c> build</c>

00:00:02.000 --> 00:00:02.010 align:start position:0%
today we build
\x20

00:00:02.010 --> 00:00:04.000 align:start position:0%
today we build
a<00:00:03.000><c> bench</c>

00:00:04.000 --> 00:00:04.010 align:start position:0%
a bench
\x20

00:00:04.010 --> 00:00:06.000 align:start position:0%
a bench
of<00:00:05.500><c> oak</c>
"""


@pytest.mark.parametrize("kind", ["json", "srt"])
def test_words_that_whisper_cpp_cut_in_two_are_whole(kind):
    tokens = [" The", " syn", "ergy", " of", " glue", "."]
    segments = [{"start": n / 2, "end": n / 2 + 0.5, "text": token} for n, token in enumerate(tokens)]
    text = json.dumps({"transcription": segments}) if kind == "json" else srt(*(each.values() for each in segments))
    (sentence,) = read(text).blocks
    assert (sentence.text, sentence.locate(4, 11).time_s) == ("The synergy of glue.", 0.5)


def read(text, encoding="utf-8"):
    return read_transcript("t", text.encode(encoding))


def place(block, word):
    return block.locate(block.text.index(word), block.text.index(word) + len(word))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16"), ("\r", "cp1252")])
def test_every_format_gives_one_sentence_with_its_places_and_seconds(name, ending, encoding):
    (block,) = read(FORMATS[name].replace("\n", ending), encoding).blocks
    start, end = block.span(block.text.index("chisel"), block.text.index(","))
    assert (block.kind, block.text, block.time_s) == ("cue", "Sharpen the old chisel, señor.", 1)
    assert (block.source.text[start:end], place(block, "chisel").time_s) == ("chisel", 63.5)


def test_rolling_captions_are_said_once_and_each_word_keeps_its_second():
    transcript = read(ROLLING)
    (block,) = transcript.blocks
    assert (block.text, transcript.automatic) == ("today we build a bench of oak", True)
    assert [place(block, word).time_s for word in ("today", "build", "bench", "oak")] == [0, 1.2, 3, 5.5]


@pytest.mark.parametrize(
    "texts",
    [
        ("No.", "No.", "No."),
        ("We came for the wood", "wood is what we need"),
        ("it is very", "very good", "is it", "yes"),
    ],
)
def test_what_a_speaker_repeats_is_kept(texts):
    transcript = read(srt(*((n, n + 1, text) for n, text in enumerate(texts))))
    assert tuple(cue.text for cue in transcript.cues) == texts


def test_whispers_word_times_follow_the_corrected_text():
    words = [{"word": " Él", "start": 1}, {"word": " mistaken", "start": 2}, {"word": " banco", "start": 6.5}]
    (block,) = read(
        json.dumps({"segments": [{"start": 1, "end": 8, "text": " Él hizo un banco 🙂", "words": words}]})
    ).blocks
    assert (block.text, place(block, "banco").time_s) == ("Él hizo un banco 🙂", 6.5)


def test_words_after_a_blank_line_and_words_in_brackets_are_not_lost():
    (block,) = read("1\n00:00:01,000 --> 00:00:02,000\nOne [FIGURE] at\n\n10:30:15.2 sharp <so> 3 < 4\n").blocks
    assert block.text == "One [FIGURE] at 10:30:15.2 sharp <so> 3 < 4"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (srt((1, 2, "One")) + "2\n00:00:0x,000 --> 00:00:04,000\nTwo\n", 6),
        ("A script with no times.\n", 1),
        ("WEBVTT\n\nStray words\n\n00:01.000 --> 00:02.000\nOne\n", 3),
        ('{"text": "no segments"}', 1),
        ('{"segments": [\n{"start": 0, "end": 1, "text": "a"},\n{"start": NaN, "end": 1, "text": "b"}]}', 3),
    ],
)
def test_a_broken_transcript_is_an_error_at_its_line(text, line):
    with pytest.raises(AuditError) as raised:
        read(text)
    assert raised.value.line == line


@given(
    st.lists(st.sampled_from([*FORMATS["vtt"].splitlines(), *ROLLING.splitlines(), "7", "<", "&#x0;", "\ufeff", "{"]))
)
def test_any_mix_of_lines_is_read_in_place_or_refused(lines):
    try:
        blocks = read("\n".join(["00:00.000 --> 00:01.000", *lines])).blocks
    except AuditError:
        return
    for block in blocks:
        letters = [(char, index) for index, char in enumerate(block.text) if char.isascii() and char.isalpha()]
        assert all(block.source.text[block.offset(index)] == char for char, index in letters)


def test_a_banned_phrase_across_two_cues_is_found_at_its_second(repo):
    repo.configure('[text]\nbanned = ["game changer"]\n')
    episode(repo, "transcript: ep.srt\n", profile="articulo")
    repo.write("content/ep.srt", srt((70, 72, "This plane is"), (72, 75, "a real game"), (75, 77, "changer for us.")))
    (finding,) = found(judged(repo, "--only", "text"), "banned-word")
    assert (finding["path"], finding["line"], finding["time_s"]) == ("content/ep.srt", 7, 72)
    assert "1:12" in repo.run("check", "--only", "text").out


def test_a_spoken_figure_is_held_against_the_dossier(repo):
    episode(repo, "transcript: ep.srt\n", profile="articulo")
    repo.write("content/ep.dossier.yml", "points:\n  - {id: a, quote: The new glue is 40% stronger.}\n")
    repo.write("content/ep.srt", srt((5, 7, "The new glue is"), (7, 9, "75% stronger.")))
    findings = judged(repo, "--only", "facts")["findings"]
    assert [(each["path"], each["time_s"]) for each in findings if each["severity"] != "advice"] == [
        ("content/ep.srt", 7)
    ]


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        ([(0, 2, "One."), (2, 4, "Two.")], set()),
        ([(4, 6, "One."), (1, 3, "Two.")], {"cue-order"}),
        ([(4, 3, "One.")], {"cue-order"}),
        ([(0, 3, "One."), (2, 4, "Two.")], {"cue-overlap"}),
        ([(n, n + 2, f"word{n}") for n in range(9)], set()),
        ([(0, 1, "Far too many words to read in a single second.")], {"cue-too-fast"}),
    ],
)
def test_timing(repo, cues, expected):
    episode(repo, "transcript: ep.srt\n", profile="articulo")
    repo.write("content/ep.srt", srt(*cues))
    piece = judged(repo)
    assert (rules(piece), status(piece)) == (expected, "pass")


def test_much_advice_of_one_kind_is_counted_and_what_blocks_is_all_listed(repo):
    episode(repo, "transcript: ep.srt\n", profile="articulo")
    repo.write("content/ep.srt", srt(*((n, n + 0.5, f"Cue {n} has too many words to read.") for n in range(25))))
    advice = found(judged(repo), "cue-too-fast")
    assert (len(advice), "5 more" in advice[-1]["message"]) == (20, True)
    repo.configure('[media]\nenforce = ["cue-too-fast"]\n')
    assert [each["severity"] for each in found(judged(repo), "cue-too-fast")] == ["block"] * 25


def test_a_transcript_of_a_longer_cut_does_not_fit(repo, short):
    episode(repo, "video: ep.mp4\ntranscript: ep.srt\n", short)
    repo.write("content/ep.srt", srt((0, 7, "One."), (20, 25, "Two.")))
    assert [(each["line"], each["time_s"]) for each in found(judged(repo), "transcript-fit")] == [(6, 20)]


def test_a_transcript_on_an_editors_clock_is_told_so(repo, short):
    episode(repo, "video: ep.mp4\ntranscript: ep.srt\n", short)
    repo.write("content/ep.srt", srt((0, 7, "One.")).replace("00:00:", "01:00:"))
    assert "should count from zero" in found(judged(repo), "transcript-fit")[0]["message"]


@pytest.mark.parametrize("content", [None, "", "WEBVTT\n"])
def test_an_absent_or_empty_transcript_is_partial_and_never_blocks(repo, content):
    episode(repo, "transcript: ep.srt\n", profile="articulo")
    if content is not None:
        repo.write("content/ep.srt", content)
    piece = judged(repo)
    assert (status(piece), piece["verdict"]) == ("partial", "pass")


def test_a_line_that_is_written_again_for_each_highlighted_word_is_said_once(repo):
    words = ["This", "plane", "is", "a", "real", "game", "changer", "for", "us."]
    lines = (" ".join([*words[:n], f"<u>{word}</u>", *words[n + 1 :]]) for n, word in enumerate(words))
    repo.configure('[text]\nbanned = ["game changer"]\n')
    episode(repo, "transcript: ep.srt\n", profile="articulo")
    repo.write("content/ep.srt", srt(*((n * 0.4, n * 0.4 + 0.4, line) for n, line in enumerate(lines))))
    assert [each["rule"] for each in judged(repo, "--only", "text,media")["findings"]] == ["banned-word"]


def test_a_transcript_that_leaves_out_a_long_stretch_of_sound_does_not_fit(repo, tmp_path):
    talk = generate(tmp_path / "talk.wav", "sine=r=4000:d=100,volume=0:enable='between(t,55,90)'")
    episode(repo, "video: ep.mp4\ntranscript: ep.srt\n", talk, profile="articulo")
    cases = {
        ((0, 54), (91, 99)): [],
        ((45, 99),): ["0:00 to 0:45"],
        ((0, 5), (50, 99)): ["0:05 to 0:50"],
        ((0, 20),): ["0:20 to 1:40"],
    }
    for times, stretches in cases.items():
        repo.write("content/ep.srt", srt(*((start, end, f"From {start}.") for start, end in times)))
        messages = [each["message"] for each in found(judged(repo), "transcript-fit")]
        assert [message.partition("from ")[2].partition(",")[0] for message in messages] == stretches
