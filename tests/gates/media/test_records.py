import json
import os
import shutil

import pytest

from content_audit.gates.media.measurement_source import METHOD
from content_audit.site import media
from support.episodes import (
    MANIFEST,
    PATH,
    RECORD,
    VIDEO,
    episode,
    found,
    generate,
    judged,
    only_programs,
    pointer,
    rules,
    status,
)


@pytest.fixture
def recorded(repo, short, home):
    """The video and its record, on a machine that has not measured it."""
    episode(repo, video=short)
    assert repo.run("measure", PATH).code == 0
    shutil.rmtree(home / ".cache")
    return repo


def source(piece):
    return piece["gates"]["media"]["details"]["measurements"]["hueco_visual_max_s"]["source"]


def test_every_checkout_has_one_digest_and_says_where_its_numbers_came_from(recorded, short):
    present = judged(recorded)
    recorded.write(VIDEO, pointer(short))
    recorded.write(RECORD, recorded.read(RECORD).replace("\n", "\r\n"))
    pointed = judged(recorded)
    (recorded.root / VIDEO).unlink()
    absent = judged(recorded)
    assert present["digest"] == pointed["digest"] == absent["digest"]
    assert set(absent["files"]) == {PATH, MANIFEST, VIDEO, RECORD}
    assert [(status(each), source(each)) for each in (present, pointed, absent)] == [
        ("pass", "measured"),
        ("pass", "recorded"),
        ("pass", "recorded"),
    ]


def test_an_ignored_video_has_that_digest_in_the_index_and_in_a_commit(recorded):
    recorded.write(".gitignore", "*.mp4\n")
    on_disk = judged(recorded)["digest"]
    recorded.git("switch", "-c", "edit")
    recorded.git("add", "-A")
    assert judged(recorded, "--staged")["digest"] == on_disk
    recorded.commit()
    assert judged(recorded, "--base", "main", "--head", "edit")["digest"] == on_disk


def test_a_video_outside_the_repository_is_measured_and_recorded(repo, short, tmp_path):
    (tmp_path / "ep.mp4").write_bytes(short)
    episode(repo, "video: ../../ep.mp4\n")
    assert "record-outdated" in rules(judged(repo))
    repo.run("measure", PATH)
    here = judged(repo)
    (tmp_path / "ep.mp4").unlink()
    elsewhere = judged(repo)
    assert (here["digest"], status(elsewhere), "record-outdated" in rules(here)) == (elsewhere["digest"], "pass", False)


def test_a_video_that_only_git_holds_is_measured(repo, short):
    repo.git("switch", "-c", "edit")
    episode(repo, video=short)
    repo.commit()
    repo.git("switch", "main")
    assert source(repo.check("--base", "main", "--head", "edit").pieces[PATH]) == "measured"


def test_a_record_is_refused_for_another_video(recorded):
    recorded.write(VIDEO, pointer(b"another cut"))
    by_hash = judged(recorded)
    recorded.write(MANIFEST, "video: second-cut.mp4\n")
    by_name = judged(recorded)
    for piece in (by_hash, by_name):
        assert status(piece) == "partial"
        assert "record of another video" in piece["gates"]["media"]["reason"]
    assert "content/second-cut.mp4" not in by_name["files"]


@pytest.mark.parametrize("method", [METHOD, METHOD - 1])
def test_a_record_that_was_edited_or_measured_otherwise_does_not_beat_the_video(repo, dull, method):
    episode(repo, video=dull)
    repo.run("measure", PATH)
    record = json.loads(repo.read(RECORD))
    record["footage"]["picture"]["new_visuals"].append({"start_s": 50, "end_s": 55})
    repo.write(RECORD, json.dumps(record | {"method": method}))
    assert {"visual-gap", "record-outdated"} <= rules(judged(repo))


def test_a_policy_can_refuse_records(recorded):
    (recorded.root / VIDEO).unlink()
    recorded.configure('require = ["media"]\n[media]\ntrust_records = false\n')
    piece = judged(recorded)
    assert (piece["verdict"], "trust_records" in piece["gates"]["media"]["reason"]) == ("review", True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{", "<<<<<<< HEAD\n{"),
        ('"duration_s": 8.0', '"duration_s": NaN'),
        ('"version": 1', '"version": 2'),
        ("4/1", "4/0"),
    ],
)
def test_a_damaged_record_is_never_used(recorded, old, new):
    (recorded.root / VIDEO).unlink()
    recorded.write(RECORD, recorded.read(RECORD).replace(old, new, 1))
    assert status(judged(recorded)) == "partial"


def test_measure_replaces_a_damaged_record(recorded):
    whole = recorded.read(RECORD)
    recorded.write(RECORD, whole[:40])
    assert (recorded.run("measure", PATH).code, recorded.read(RECORD)) == (0, whole)


@pytest.mark.parametrize(("video", "remedy"), [(None, "content-audit measure"), (pointer(b"video"), "git lfs pull")])
def test_no_video_and_no_record_is_partial_with_the_remedy(repo, video, remedy):
    episode(repo, video=video)
    piece = judged(repo)
    assert (status(piece), piece["verdict"], piece.get("narrowed") == ["ffmpeg is missing"]) == (
        "partial",
        "pass",
        False,
    )
    assert remedy in piece["gates"]["media"]["reason"]
    assert repo.run("measure", PATH).code == 2


def test_without_ffmpeg_a_record_serves_and_nothing_else_passes(recorded, tmp_path, monkeypatch):
    only_programs(tmp_path / "bin", monkeypatch)
    assert source(judged(recorded)) == "recorded"
    (recorded.root / RECORD).unlink()
    piece = judged(recorded, "--offline")
    assert (status(piece), piece["narrowed"]) == ("partial", ["ffmpeg is missing"])
    assert "Install ffmpeg" in piece["gates"]["media"]["reason"]


def test_a_commit_decodes_nothing_but_uses_what_was_measured(repo, dull):
    episode(repo, video=dull)
    repo.git("add", "-A")
    assert status(judged(repo, "--staged")) == "partial"
    judged(repo)
    assert status(judged(repo, "--staged")) == "blocked"


def test_a_video_is_hashed_once_until_it_changes_even_keeping_its_size_and_time(repo, monkeypatch):
    episode(repo, video=b"\0first")
    repo.write(".gitignore", "*.mp4\n")
    repo.git("add", "-A")
    os.utime(repo.root / VIDEO, (1, 1))
    hashed, disk_digest = [], media.disk_digest
    monkeypatch.setattr(media, "disk_digest", lambda file: hashed.append(file.name) or disk_digest(file))
    first, again = (judged(repo, "--staged")["digest"] for _ in range(2))
    assert (first, hashed) == (again, ["ep.mp4"])
    repo.write(VIDEO, b"\0other")
    os.utime(repo.root / VIDEO, (1, 1))
    assert judged(repo, "--staged")["digest"] != first


def test_numbers_are_not_filed_under_a_video_that_changed_meanwhile(repo, short, tmp_path, monkeypatch):
    episode(repo, video=short)
    generate(tmp_path / "other.mp4", "color=s=64x36:d=1")
    swap = f'{shutil.which("cp")} {tmp_path}/other.mp4 {repo.root / VIDEO}; exec {shutil.which("ffprobe")} "$@"'
    only_programs(tmp_path / "bin", monkeypatch, ffmpeg=None, ffprobe=swap)
    run = repo.run("measure", PATH)
    assert (run.code, "changed while" in run.err, (repo.root / RECORD).exists()) == (2, True, False)


def test_a_commit_may_not_carry_the_record_of_another_cut_that_ci_would_believe(recorded, dull):
    recorded.write(".gitignore", "*.mp4\n")
    recorded.commit()
    recorded.write(VIDEO, dull)
    recorded.write(PATH, recorded.read(PATH) + "\nOne more note.\n")
    recorded.git("add", "-A")
    stopped = recorded.run("hook")
    assert (stopped.code, "CI would believe it" in stopped.out) == (1, True)
    assert f"run `content-audit measure {PATH}` where the video is" in stopped.out
    recorded.run("measure", PATH)
    recorded.git("add", "-A")
    assert {"visual-gap", "record-outdated"} & rules(judged(recorded, "--staged")) == {"visual-gap"}


@pytest.mark.parametrize(("ignored", "severities"), [("*.mp4", ["advice"]), ("", [])])
def test_a_commit_is_told_when_ci_will_have_neither_video_nor_record(repo, short, ignored, severities):
    repo.write(".gitignore", ignored)
    episode(repo, video=short)
    repo.git("add", "-A")
    assert [each["severity"] for each in found(judged(repo, "--staged"), "record-outdated")] == severities
