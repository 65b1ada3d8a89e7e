import io
import os

import pytest
import yaml
from PIL import Image

from support.audits import BODY, PATH, piece
from support.repository import Repository

SRT = "1\n00:00:00,000 --> 00:00:03,000\nThis chair was on its way to the tip.\n"


def picture(colour):
    Image.new("RGB", (1280, 720), colour).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def files(repo):
    return {
        file: file.read_bytes() for file in repo.root.parent.rglob("*") if file.is_file() and ".git" not in file.parts
    }


def test_a_video_piece_from_files_outside(repo, outside):
    video = outside("final.mp4", b"\0video")
    words = (
        *("registrar", "ep2", "--alias", "episodio-2", "--tipo", "video_largo", "--titulo", "Sillas: ¿sí o no? #2"),
        *("--material", outside("guion.txt", BODY), "--material", outside("subs.SRT", SRT), "--video", video),
        *("--miniatura", outside("new.png", picture("red")), "--novedades", outside("n.json", "[[11, 16.5]]")),
        *("--contexto", outside("offer.md", "The offer."), outside("notes.txt", "Notes.")),
    )
    run = repo.run(*words)
    assert (run.code, run.out.splitlines()[-1]) == (0, "Audit it with: content-audit episodio-2")
    assert repo.read("content/ep2.md") == (
        '---\ntitle: "Sillas: ¿sí o no? #2"\naudit:\n  id: "ep2"\n  aliases: ["episodio-2"]\n  profile: "video_largo"\n'
        f'  context: ["ep2.offer.txt", "ep2.notes.txt"]\n---\n\n{BODY}'
    )
    assert yaml.safe_load(repo.read("content/ep2.media.yml")) == {
        "video": str(video),
        "thumbnail": "ep2.png",
        "transcript": "ep2.srt",
        "novelty": [[11, 16.5]],
    }
    assert (repo.read("content/ep2.srt"), list(repo.root.rglob("*.mp4"))) == (SRT, [])
    assert repo.run(*words, "--format", "json").json["files"] == {}


def test_the_alias_audits_it(repo, outside):
    repo.run("register", "Canción nº 1", "--alias", "canción", "--title", "no", "--material", outside("a.md", BODY))
    for name in ("canción", "Canción nº 1"):
        judged = repo.run(name, "--format", "json").pieces["content/cancion-no-1.md"]
        assert (judged["verdict"], judged["title"]) == ("review", "no")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "---\n# mine\ndate: 2026-01-02\nTítulo: Old # was\ntags: [a,b]\n---\n",
            '---\n# mine\ndate: 2026-01-02\nTítulo: "Año" # was\ntags: [a,b]\naudit:\n  aliases: ["x"]\n---\n',
        ),
        (
            "+++\n# mine\ntitle = 'Old'\n[extra]\na = 1 # one\n+++\n",
            "+++\n# mine\ntitle = 'Año'\n[extra]\na = 1 # one\n\n[extra.audit]\naliases = [\"x\"]\n+++\n",
        ),
        (
            '{\n  "n": 1.10,\n  "params": {"audit": {"aliases": "w"}}\n}\n',
            '{\n  "n": 1.10,\n  "params": {"audit": {"aliases": ["w", "x"]}},\n  "title": "Año"\n}\n',
        ),
        ("# Old\n", '---\naudit:\n  aliases: ["x"]\n---\n\n# Año\n'),
    ],
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")])
def test_an_update_keeps_all_the_rest(repo, before, after, encoding, end):
    def saved(head):
        return f"{head}\nUn niño.  \n\n---\n\n\tcode".replace("\n", end).encode(encoding)

    repo.write(PATH, saved(before))
    assert repo.run("register", "chair", "--title", "Año", "--alias", "x").code == 0
    assert (repo.root / PATH).read_bytes() == saved(after)


def test_a_new_thumbnail_overwrites_nothing_and_the_manifest_keeps_its_notes(repo, outside):
    repo.write(PATH, piece())
    repo.write("content/chair.png", picture("red"))
    repo.write("content/chair.media.yaml", "# Mine\r\nthumbnail: chair.png # old\r\nmarks: {hook: 0:03}\r\n")
    for _ in range(2):
        assert repo.run("register", "chair", "--material", outside("b.png", picture("blue"))).code == 0
    manifest = (repo.root / "content/chair.media.yaml").read_bytes()
    assert manifest == b'# Mine\r\nthumbnail: "chair-2.png" # old\r\nmarks: {hook: 0:03}\r\n'
    assert [file.read_bytes() for file in sorted(repo.root.rglob("*.png"))] == [picture("blue"), picture("red")]
    assert repo.read(PATH) == piece()


def test_a_file_inside_is_named_where_it_is_unless_git_ignores_it(repo):
    repo.write(".gitignore", "raw/\n")
    repo.run("register", "a", "--material", repo.write("subs/a.srt", SRT), "--video", repo.write("raw/a.mp4", b"\0"))
    repo.run("register", "a", "--thumbnail", repo.write("raw/a.png", picture("red")))
    named = {"video": "../raw/a.mp4", "transcript": "../subs/a.srt", "thumbnail": "a.png"}
    assert yaml.safe_load(repo.read("content/a.media.yml")) == named


def test_another_video_warns_of_the_old_marks(repo, outside):
    repo.run("register", "a", "--video", outside("a.mp4", b"\0"), "--novelty", outside("n.txt", "1-2"))
    assert "check that they still hold" in repo.run("register", "a", "--video", outside("b.mp4", b"\0")).out


def test_edited_context_takes_the_place_of_its_earlier_copy(repo, outside):
    for text in ("First.", "Second."):
        repo.run("register", "a", "--context", outside("offer.md", text))
    assert 'context: ["a.offer-2.txt"]' in repo.read("content/a.md")
    assert repo.read("content/a.offer.txt") == "First."


def test_a_different_body_needs_replace(repo, outside):
    repo.write(PATH, piece(options="date: 2026-01-02\n"))
    words = ("register", "chair", "--material", outside("b.md", "---\ndraft: true\n---\nAnother text.\n"))
    run = repo.run(*words)
    assert (run.code, "--replace" in run.err, BODY in repo.read(PATH)) == (2, True, True)
    assert (repo.run(*words, "--replace").code, repo.read(PATH)) == (
        0,
        piece("Another text.", options="date: 2026-01-02\n"),
    )


def test_material_that_is_a_piece_is_named_and_not_copied(repo):
    run = repo.run("register", "ep2", "--material", repo.write(PATH, piece()), "--format", "json")
    assert (run.json["id"], run.json["files"]) == ("ep2", {PATH: "updated"})


@pytest.mark.parametrize(
    ("config", "others", "words", "path"),
    [
        ("", [], [], "content/ep.md"),
        ('include = ["src/{blog,docs}/**/*.mdx"]', [], [], "src/blog/ep.mdx"),
        ('include = ["posts/*/index.md"]', [], [], "posts/ep/index.md"),
        ('include = ["*.md"]', [], [], "ep.md"),
        ('include = ["old", "new"]\nexclude = ["old"]', [], [], "new/ep.md"),
        ("", ["about.md", "posts/a.md", "posts/b/index.md"], [], "posts/ep.md"),
        ('language = "es"', ["c/en/a.md", "c/en/b.md", "c/es/a.md"], [], "c/es/ep.md"),
        ('[[overrides]]\npaths = ["v/**"]\naudit.profile = "post"', ["c/a.md"], ["--type", "post"], "v/ep.md"),
        ('[[overrides]]\npaths = ["v/**"]\naudit.profile = "post"', ["v/a.md"], [], "content/ep.md"),
        ("", ["a/b.md", "c/d.txt"], ["-C", "c"], "c/ep.md"),
    ],
)
def test_a_new_piece_lands_where_the_policy_takes_it(tmp_path, config, others, words, path):
    site = Repository(tmp_path / "site", git=False)
    for name, text in [("content-audit.toml", config), *((other, "Text.") for other in others)]:
        site.write(name, text)
    assert site.run("register", "ep", *words, "--format", "json").json["files"] == {path: "created"}
    assert (site.root / path).is_file()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["../evil"], "cannot name a piece"),
        (["content/../../evil.md"], "would not be a piece"),
        ([""], "cannot name a piece"),
        (["new", "--alias", "a/b"], "cannot name a piece"),
        (["new", "--alias", "Chair"], "already names content/chair.md"),
        (["cháir"], "another file is already there"),
        (["new", "--type", "video-largo"], "Did you mean `video_largo`?"),
        (["new", "--title", " "], "the title is empty"),
        (["new", "--thumbnail", "../desk/ok.txt"], "not an image"),
        (["new", "--video", "gone.mp4"], "no such file"),
        (["new", "--material", "a.txt", "--material", "b.txt"], "would both be"),
        (["chair", "--context", PATH], "its own context"),
        (["broken", "--alias", "x"], "content/broken.md:2"),
        (["new", "--context", "../desk/ok.txt", "--material", "../desk/bad.srt"], "bad.srt"),
        (["new", "--material", "../desk/a.docx"], "not text"),
        (["new", "--novelty", "../desk/n.txt"], "n.txt:2"),
    ],
)
def test_bad_input_writes_nothing(repo, outside, words, said):
    repo.write(PATH, piece())
    repo.write("content/broken.md", "---\ntitle: a: b\n---\n")
    for name, data in {"ok.txt": "Notes.", "bad.srt": "Words.", "a.docx": b"PK\0\0\1", "n.txt": "1-2\n9-3"}.items():
        outside(name, data)
    before, run = files(repo), repo.run("register", *words)
    assert (run.code, said in run.err, files(repo) == before) == (2, True, True), run.err


def test_a_dry_run_writes_nothing(repo):
    before, run = files(repo), repo.run("register", "new", "--dry-run")
    assert (run.out.splitlines()[0], files(repo)) == ("created content/new.md", before)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("n.json", '{"novedades": [{"inicio": 11, "fin": 16.5}, ["0:30", "0:35"]]}'),
        ("n.yml", "- [11, 16.5]\n- 0:30-0:35\n"),
        ("n.txt", "# Take 2\n11 16.5 the clamp, close\n\n00:00:30,000 --> 00:00:35,000\n"),
        ("n.csv", "\ufeffinicio;fin;qué\r\n11;16,5;sargento\r\n0:30;0:35;cola\r\n"),
        ("n.csv", "what,start,end\nclamp,11,16.5\nglue,30,35\n"),
        ("n.csv", 'start,end\n11,16.5\n"0:30","0:35"'),
    ],
)
def test_novelty_as_people_save_it(repo, outside, name, text):
    assert repo.run("register", "a", "--novelty", outside(name, text)).code == 0
    assert repo.read("content/a.media.yml") == "novelty: [[11, 16.5], [30, 35]]\n"


@pytest.mark.skipif(os.name == "nt", reason="permissions are POSIX")
def test_permissions_stay(repo):
    (repo.root / repo.write(PATH, piece())).chmod(0o600)
    repo.run("register", "chair", "--alias", "x")
    assert (repo.root / PATH).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("name", "command"), [("check", "audit check"), ("content", "content/content.md")])
def test_the_suggested_command_works_for_an_awkward_id(repo, name, command):
    repo.write(PATH, piece())
    assert repo.run("register", name).out.endswith(f"content-audit {command}\n")
