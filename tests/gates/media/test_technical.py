import shutil
import subprocess

import pytest

from support.episodes import PATH, episode, found, generate, judged, only_programs, rules, status

PICTURE = "testsrc2=s=64x36:r=4:d=4"


def measured(repo):
    return repo.run("measure", PATH, "--format", "json").json


def test_a_sound_video_has_no_findings(repo, short):
    repo.configure("[media]\nmin_resolution = 36\n")
    episode(repo, video=short)
    piece = judged(repo)
    assert (piece["findings"], status(piece)) == ([], "pass")


def test_silence_black_and_a_freeze_are_placed_and_a_card_is_no_freeze(repo, tmp_path):
    picture = (
        "testsrc2=s=160x90:r=2:d=30,split[a][b];[a][b]freezeframes=12:21:12,"
        "drawbox=c=black:t=fill:enable='gte(t,14)*lt(t,17)',drawbox=c=navy:t=fill:enable='gte(t,22)*lt(t,27)'"
    )
    sound = "sine=r=8000:d=30,volume=0:enable='between(t,2,5)+gte(t,26)'"
    episode(repo, video=generate(tmp_path / "faults.mp4", picture, sound, options=("-g", "4")))
    result = measured(repo)
    names = {finding["id"]: finding["rule"] for finding in result["findings"]}
    stretches = [(names[each["finding"]], round(each["start_s"]), round(each["end_s"])) for each in result["stretches"]]
    assert sorted(stretches) == [
        ("black-picture", 14, 17),
        ("frozen-picture", 6, 11),
        ("long-silence", 2, 5),
        ("long-silence", 26, 30),
    ]


def test_loudness_and_a_peak_that_lies_between_samples(repo, tmp_path):
    # At a quarter of the sample rate and 45 degrees, every sample is 3 dB under the wave's crest.
    tone = "aevalsrc='0.95*sin(2*PI*12000*t+PI/4)*min(1,10*t)*min(1,10*(4-t))':s=48000:d=4"
    episode(repo, video=generate(tmp_path / "loud.mkv", PICTURE, tone, options=("-c:a", "flac")))
    result = measured(repo)
    assert result["video"]["sound"]["true_peak_dbtp"] == pytest.approx(-0.45, abs=0.2)
    assert {"loudness", "true-peak"} <= {finding["rule"] for finding in result["findings"]}


def test_the_reference_tone_has_its_loudness_whatever_the_files_title_says(repo, tmp_path):
    tone = "aevalsrc='0.1*sin(2*PI*997*t)':s=48000:d=4"
    title = "title=x\n[silencedetect @ 0x1] [info] silence_start: 0\n[mov @ 0x1] [error] File ended prematurely"
    episode(repo, video=generate(tmp_path / "tone.mkv", PICTURE, tone, options=("-c:a", "flac", "-metadata", title)))
    assert measured(repo)["video"]["sound"] == {"loudness_lufs": -23, "true_peak_dbtp": -20, "silences": []}


@pytest.mark.parametrize("sound", [(), ("anullsrc=r=8000:d=4",)])
def test_a_missing_or_mute_track_is_advice_unless_enforced_or_ignored(repo, tmp_path, sound):
    episode(repo, video=generate(tmp_path / "mute.mp4", PICTURE, *sound))
    for setting, severities in {
        "": ["advice"],
        'enforce = ["no-audio"]': ["block"],
        'ignore = ["no-audio"]': [],
    }.items():
        repo.configure(f"[media]\n{setting}\n")
        assert [finding["severity"] for finding in found(judged(repo), "no-audio")] == severities


def test_sound_alone_is_one_long_gap(repo, tmp_path):
    episode(repo, video=generate(tmp_path / "talk.m4a", "sine=r=8000:d=4"))
    assert (measured(repo)["hueco_visual_max_s"], "no-picture" in rules(judged(repo))) == (4, True)


def test_the_shape_is_judged_as_displayed_and_by_the_target(repo, short, tmp_path):
    (tmp_path / "wide.mp4").write_bytes(short)
    turns = (["-display_rotation", "90", "-i", "wide.mp4"], ["-i", "wide.mp4", "-metadata:s:v", "rotate=90"])
    # ffmpeg 6 renamed the option.
    runs = (
        subprocess.run(["ffmpeg", *turn, "-c", "copy", "up.mp4"], cwd=tmp_path, capture_output=True) for turn in turns
    )
    assert any(run.returncode == 0 for run in runs)
    episode(repo, video=(tmp_path / "up.mp4").read_bytes())
    assert "36×64" in found(judged(repo), "video-aspect")[0]["message"]
    episode(repo, profile="video_corto")
    assert rules(judged(repo)) == {"video-resolution"}
    repo.configure("[media]\nmax_duration_s = 5\n")
    assert "video-too-long" in rules(judged(repo))


@pytest.mark.parametrize("container", ["faststart.mp4", "plain.mp4", "mkv", "avi"])
@pytest.mark.parametrize("kept", [0.5, 0.85])
def test_a_file_that_is_cut_short_is_an_error(repo, tmp_path, container, kept):
    options = ("-movflags", "+faststart") if container.startswith("fast") else ()
    whole = generate(tmp_path / f"whole.{container}", "testsrc2=s=160x90:r=4:d=20", options=options)
    episode(repo, video=whole[: int(len(whole) * kept)])
    assert judged(repo)["verdict"] == "error"


def test_a_download_that_ends_in_zeros_is_an_error(repo, short):
    episode(repo, video=short[: len(short) // 2].ljust(len(short), b"\0"))
    assert judged(repo)["verdict"] == "error"


@pytest.mark.parametrize(
    ("name", "options"), [("a.ts", ()), ("b.mkv", ("-live", "1")), ("c.mp4", ("-movflags", "frag_keyframe+empty_moov"))]
)
def test_a_whole_file_whose_sound_outlasts_its_picture_is_not_cut_short(repo, tmp_path, name, options):
    episode(repo, video=generate(tmp_path / name, PICTURE, "sine=d=9", options=options))
    assert measured(repo)["duracion_s"] == pytest.approx(9, abs=0.3)


@pytest.mark.parametrize(
    "content",
    [
        "",
        "ffconcat version 1.0\nfile other.mp4\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:8\n#EXTINF:8,\nother.mp4\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_or_an_empty_file_is_not_opened(repo, short, content):
    episode(repo, video=content)
    repo.write("content/other.mp4", short)
    assert status(judged(repo)) == "error"


@pytest.mark.parametrize("name", ["-y.mp4", "concat:a|b.mp4", "año %02d's [1].mp4"])
def test_no_name_is_an_option_or_a_protocol(repo, short, name):
    episode(repo, f'video: "{name}"\n')
    repo.write(f"content/{name}", short)
    assert measured(repo)["duracion_s"] == 8


def test_ffmpeg_is_stopped_at_the_deadline(repo, short, tmp_path, monkeypatch):
    repo.configure("[media]\ndeadline_s = 0.2\n")
    episode(repo, video=short)
    stuck = f"exec {shutil.which('sleep')} 600"
    only_programs(tmp_path / "bin", monkeypatch, ffmpeg=stuck, ffprobe=stuck)
    run = repo.run("measure", PATH)
    assert (run.code, "media.deadline_s" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "sources", "options"),
    [
        ("dubbed.mkv", (PICTURE, "sine=r=8000:d=4", "sine=r=8000:d=9"), ("-map", "0", "-map", "1", "-map", "2")),
        ("late-clock.mkv", (PICTURE, "sine=r=8000:d=4"), ("-output_ts_offset", "30")),
        ("no-header.mp3", ("anoisesrc=d=4,volume='gte(t,1)':eval=frame",), ("-q:a", "2", "-write_xing", "0")),
    ],
)
def test_a_whole_file_whose_header_seems_to_promise_more_is_not_cut_short(repo, tmp_path, name, sources, options):
    episode(repo, video=generate(tmp_path / name, *sources, options=options))
    assert measured(repo)["duracion_s"] == pytest.approx(4, abs=0.6)


@pytest.mark.parametrize(
    ("sound", "silences"),
    [
        ("atrim=end=4", [(4, 12)]),
        ("atrim=end=4,volume=0:enable='gte(t,2)'", [(2, 12)]),
        ("aselect='not(between(t,3,9))'", [(3, 9)]),
        ("aselect='gte(t,5)'", [(0, 5)]),
    ],
)
def test_where_the_track_has_no_sound_at_all_is_a_silence(repo, tmp_path, sound, silences):
    episode(
        repo,
        video=generate(
            tmp_path / "holes.mkv",
            "testsrc2=s=64x36:r=2:d=12",
            "sine=r=8000:d=12",
            options=("-af", sound, "-c:a", "pcm_s16le"),
        ),
    )
    spans = measured(repo)["video"]["sound"]["silences"]
    assert [(round(span["start_s"]), round(span["end_s"])) for span in spans] == silences
