import io
import json
from xml.etree import ElementTree

import pytest
from PIL import Image

from content_audit.engine.run import Options, examine
from content_audit.engine.workspace import Workspace
from support.episodes import PATH, RECORD, VIDEO, episode, generate, srt


def test_it_prints_the_numbers_and_writes_a_small_record(repo, dull):
    episode(repo, "video: ep.mp4\nmarks: {hook: 2}\n", dull)
    result = repo.run("measure", "ep", "--format", "json", "--no-record").json
    assert [result[key] for key in ("duracion_s", "hueco_visual_max_s", "segundo_del_gancho")] == [100, 95, 2]
    assert not (repo.root / RECORD).exists()
    run = repo.run("measure", "ep")
    assert (run.code, "hueco_visual_max_s: 95, 0:05–1:40 (estimate, measured here)" in run.out) == (0, True)
    assert json.loads(repo.read(RECORD))["video_sha256"] == result["video"]["sha256"]
    assert len(repo.read(RECORD)) < 1000


def test_a_piece_with_no_video_is_told_what_to_write(repo):
    episode(repo, "marks: {hook: 2}\n")
    run = repo.run("measure", PATH)
    assert (run.code, "`video: FILE`" in run.err) == (2, True)


def test_markers_carry_every_gates_timed_findings_to_the_frame(repo, tmp_path):
    repo.configure('[text]\nbanned = ["oak | <pine>"]\n[media]\nignore = ["frozen-picture"]\n')
    video = generate(tmp_path / "ntsc.mp4", "color=navy:s=16x16:r=30000/1001:d=100")
    episode(repo, "video: ep.mp4\ntranscript: ep.srt\nnovelty: [[0, 4]]\n", video)
    repo.write("content/ep.srt", srt((70, 99, "Take oak | <pine> boards.")))
    assert repo.run("measure", PATH, "--markers", "out/a.edl", "--markers", "a.fcpxml").code == 0

    events = [event.split("\n") for event in repo.read("out/a.edl").strip().split("\n\n")[1:]]
    assert [event.split()[4] for event, _ in events] == ["01:00:04:00", "01:01:09:28"]
    assert [note.split(" |")[1:] for _, note in events] == [
        ["C:ResolveColorRed", "M:visual-gap", "D:2878"],
        ["C:ResolveColorRed", "M:banned-word", "D:1"],
    ]
    root = ElementTree.parse(repo.root / "a.fcpxml")
    assert root.find(".//format").get("frameDuration") == "1001/30000s"
    assert root.find(".//gap").get("start") == f"{108000 * 1001}/30000s"
    gap, word = root.findall(".//gap/marker")
    assert (gap.get("start"), gap.get("duration")) == (f"{108120 * 1001}/30000s", f"{2878 * 1001}/30000s")
    assert "oak | <pine>" in word.get("note")


def test_markers_need_no_video_and_start_where_the_timeline_does(repo):
    episode(repo, "marks: {hook: 9}\n")
    assert repo.run("measure", PATH, "--markers", "a.edl", "--start-timecode", "00:00:00:00").code == 0
    assert "00:00:09:00 00:00:09:01" in repo.read("a.edl")
    assert repo.run("measure", PATH, "--markers", "notes.md").code == 2


@pytest.fixture
def exhibits(repo, monkeypatch):
    def shown():
        return examine(Workspace.open(), [PATH], Options(only=("media",))).job.outcomes["media"].audit_images()

    monkeypatch.chdir(repo.root)
    return shown


def is_orange(exhibit):
    red, _, blue = Image.open(io.BytesIO(exhibit.data)).getpixel((8, 8))
    return red > 200 > blue


def test_the_auditor_sees_the_thumbnail_and_each_visual_beside_its_words(repo, dull, exhibits):
    episode(repo, "video: ep.mp4\nthumbnail: ep.png\ntranscript: ep.srt\n", dull)
    repo.write("content/ep.srt", srt((4, 5, "Look at this colour."), (60, 62, "Much later.")))
    Image.new("RGB", (640, 360)).save(repo.root / "content/ep.png")
    thumbnail, opening, card = exhibits()
    assert (thumbnail.kind, is_orange(opening), is_orange(card), card.time_s) == ("thumbnail", False, True, 3.5)
    assert card.caption == "New visual at 0:03. What is said: «Look at this colour.»"


def test_a_record_can_carry_the_frames_to_a_machine_without_the_video(repo, dull, exhibits):
    episode(repo, video=dull)
    repo.run("measure", PATH, "--frames")
    repo.run("measure", PATH)
    (repo.root / VIDEO).unlink()
    assert [is_orange(frame) for frame in exhibits()] == [False, True]
    record = json.loads(repo.read(RECORD))
    repo.write(RECORD, json.dumps(record | {"stills": [{"time_s": 1, "jpeg": "not base64!"}]}))
    assert exhibits() == []


def test_a_video_outside_the_repository_is_shown_only_with_its_record(repo, dull, exhibits, tmp_path):
    (tmp_path / "private.mp4").write_bytes(dull)
    episode(repo, f"video: {tmp_path}/private.mp4\n")
    assert exhibits() == []
    repo.run("measure", PATH)
    assert len(exhibits()) == 2
