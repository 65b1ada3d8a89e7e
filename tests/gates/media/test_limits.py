import pytest

from support.episodes import MANIFEST, PATH, VIDEO, episode, found, generate, judged, rules, status


def test_a_long_gap_blocks_once_with_its_timestamps(repo, dull):
    episode(repo, video=dull)
    piece = judged(repo, "--offline")
    (gap,) = [finding for finding in piece["findings"] if finding["severity"] != "advice"]
    assert (gap["rule"], gap["path"], gap["time_s"], piece["verdict"]) == ("visual-gap", MANIFEST, 5, "blocked")
    assert "95 s, from 0:05 to 1:40 (estimate, measured here)" in gap["message"]


def test_the_gap_is_limited_only_where_the_profile_requires_it(repo, dull):
    episode(repo, video=dull, profile="post")
    piece = judged(repo)
    assert (status(piece), piece["gates"]["media"]["details"]["timeline"]["gap"]) == (
        "pass",
        {"start_s": 5, "end_s": 100},
    )


def test_verified_intervals_replace_detection_head_and_tail_included(repo, dull):
    cases = {'[[40, 45], ["1:00", "1:10"]]': 40, "[[0, 10]]": 90, "[[1, 80], [5, 6], 1:25-1:30]": 10, "[]": 100}
    for novelty, gap in cases.items():
        episode(repo, f"video: ep.mp4\nnovelty: {novelty}\n", dull)
        piece = judged(repo)
        number = piece["gates"]["media"]["details"]["measurements"]["hueco_visual_max_s"]
        assert number == {"value": gap, "source": "verified", "estimate": False}
        assert status(piece) == ("blocked" if gap > 90 else "pass")


def test_without_the_video_verified_intervals_can_block_but_never_pass(repo):
    episode(repo, "video: ep.mp4\nnovelty: [[10, 15], [200, 205]]\n")
    assert status(judged(repo)) == "blocked"
    episode(repo, "video: ep.mp4\nnovelty: [[10, 15], [60, 65]]\n")
    piece = judged(repo)
    assert (status(piece), piece["gates"]["media"]["details"]["measurements"]) == ("partial", {})


def test_an_interval_past_the_end_goes_to_a_person(repo, short):
    episode(repo, "video: ep.mp4\nnovelty:\n  - [1, 2]\n  - [3, 9999]\n", short)
    assert [(each["severity"], each["line"]) for each in found(judged(repo), "time-past-end")] == [("review", 4)]


@pytest.mark.parametrize(
    ("marks", "profile", "blocks"),
    [
        ("{hook: 5, credential: '1:00'}", "video_largo", 0),
        ("{hook: 5.5, credential: 1:01}", "video_largo", 2),
        ("{hook: 9, credential: 90}", "video_corto", 1),
        ("{hook: 9}", "articulo", 0),
    ],
)
def test_marks_are_limited_with_or_without_a_video(repo, marks, profile, blocks):
    episode(repo, f"marks: {marks}\n", profile=profile)
    assert len(found(judged(repo), "measurement-limit")) == blocks


def test_a_waived_limit_goes_to_a_person(repo):
    episode(repo, "marks: {hook: 9}\n", options="  waive: {tiene_gancho_5s: The series opens on its theme}\n")
    assert judged(repo, "--offline")["verdict"] == "review"


def test_an_old_gap_is_inherited_but_not_by_a_new_cut(repo, dull, tmp_path):
    repo.write(".gitignore", "*.mp4\n")
    episode(repo, video=dull)
    repo.run("measure", PATH)
    repo.commit()
    repo.git("switch", "-c", "edit")
    repo.write(PATH, repo.read(PATH) + "\nOne more note.\n")
    repo.commit()
    assert found(judged(repo, "--base", "main"), "visual-gap")[0]["inherited"]
    repo.write(VIDEO, generate(tmp_path / "cut.mp4", "color=navy:s=64x36:r=1:d=95"))
    assert found(judged(repo, "--base", "main"), "visual-gap")[0]["severity"] == "block"


def test_no_manifest_is_skipped_and_a_video_profile_can_require_one(repo):
    repo.configure('require = ["media"]\n')
    episode(repo)
    (repo.root / MANIFEST).unlink()
    piece = judged(repo)
    assert piece["verdict"] == "review"
    assert MANIFEST in piece["gates"]["media"]["reason"]


@pytest.mark.parametrize(
    ("manifest", "line", "cause"),
    [
        ("video: a.mp4\nvidoe: b.mp4\n", 2, "unknown key"),
        ("novelty:\n  - [1, 2]\n  - [9, 3]\n", 3, "before it starts"),
        ("novelty: [11, 16]\n", 1, "a start and an end"),
        ("marks:\n  hook: soon\n", 2, "is not a time"),
        ("marks:\n  hook: -1\n", 2, "is not a time"),
        ("marks:\n  hook: nan\n", 2, "is not a time"),
        ("marks:\n  hook: 0:75\n", 2, "is not a time"),
        ("video: http://127.0.0.1:9/ep.mp4\n", 1, "local file"),
        ("video: a.mp4\nthumbnail: ../../secret.png\n", 2, "outside the repository"),
        ("transcript: /etc/hostname\n", 1, "outside the repository"),
        ("version: 2\nchapters: []\n", 1, "cannot read version 2"),
    ],
)
def test_a_broken_manifest_is_an_error_at_its_line(repo, manifest, line, cause):
    episode(repo, manifest)
    piece = judged(repo)
    (finding,) = piece["findings"]
    assert (piece["verdict"], finding["path"], finding["line"]) == ("error", MANIFEST, line)
    assert cause in finding["message"]


@pytest.mark.parametrize(
    "setting", ['aspects = ["wide"]', "max_silence_s = 0", 'enforce = ["loudness"]\nignore = ["loudness"]']
)
def test_a_wrong_setting_is_an_error(repo, setting):
    repo.configure(f"[media]\n{setting}\n")
    assert repo.run("check").code == 2


def test_messages_speak_spanish(repo):
    repo.configure('language = "es"\n')
    episode(repo, "video: ep.mp4\nnovelty: [[100, 105]]\n")
    piece = judged(repo)
    assert rules(piece) == {"visual-gap"}
    assert "de 0:00 a 1:40 (verificado por una persona)" in piece["findings"][0]["message"]
