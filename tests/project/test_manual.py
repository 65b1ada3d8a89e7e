"""The manual's links lead somewhere, and its examples work."""

import io
import json
import re
import shlex
import shutil
import tomllib
from urllib.parse import unquote_plus

import pytest
from PIL import Image

from content_audit.cli.commands import COMMANDS
from content_audit.core.config.root import Config
from content_audit.core.records import build, field_types
from support import audits, episodes
from support.hooks import Harness
from support.model_server import ModelServer
from support.pages import examples
from support.posts import post
from support.programs import need
from support.publishing import TEXT, Site
from support.repository import PROJECT, Repository

PAGES = sorted(file.name for file in (PROJECT / "docs").glob("*.md"))
EVERY_PAGE = [*PAGES, "../README.md", "../CONTRIBUTING.md"]
# Beside their own tests.
RUN_ELSEWHERE = ("council.md", "panel.md", "routing.md", "tutorial.md", "tutorial.es.md", "voice.md")
RUN_APART = (*RUN_ELSEWHERE, "agents.md", "calibration.md", "models.md", "publishing.md", "scheduling.md")  # See below.


def commands(page):
    blocks = "".join(examples(page, "sh") + examples(page, "console")).replace("\\\n", " ")
    lines = (line.removeprefix("$ ") for line in blocks.splitlines())
    return [line for line in lines if line.startswith("content-audit ")]


def anchors(file):
    text = re.sub(r"^```.*?^```", "", file.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", EVERY_PAGE)
def test_links(page):
    file = PROJECT / "docs" / page
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", file.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = file.parent / path if path else file
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    assert [page for page in PAGES if f"(docs/{page})" not in readme] == []


def test_every_configuration_shown_is_valid():
    shown = [tomllib.loads(block) for page in PAGES for block in examples(page, "toml")]
    configurations = [data for data in shown if data.keys() & (field_types(Config).keys() - {"version", "extends"})]
    assert len([build(Config, data) for data in configurations]) > 10


@pytest.fixture
def desk(repo, home):
    """Every piece, model and file that the examples name."""
    picture = io.BytesIO()
    Image.linear_gradient("L").resize((1280, 720)).save(picture, "png")
    script = episodes.srt((0, 4, audits.HOOK), (4, 8, audits.CLOSE))
    (home / "ep2").mkdir()
    files = {"ep2/guion.txt": audits.BODY, "ep2/ep2.srt": script, "draft.md": audits.BODY, "brief.txt": "Mend a chair."}
    for name, text in files.items():
        (home / name).write_text(text)
    (home / "ep2/portada.png").write_bytes(picture.getvalue())
    episodes.generate(home / "ep2/final.mp4", "testsrc2=s=64x36:r=4:d=8")
    for name, data in {"new.png": picture.getvalue(), "ending.srt": script, "brief.txt": "Mend a chair."}.items():
        repo.write(name, data)
    repo.write("answer.json", json.dumps(audits.document()))
    repo.write("content/note.md", post("note").lower())
    shutil.copytree(PROJECT / "examples", repo.root / "examples")
    with ModelServer(answer_whatever_is_asked) as server:
        models = "".join(server.config(name, vision=True) for name in ("local", "smol"))
        repo.configure(f'[audit]\ngenerator = "local"\n{models}')
        yield repo


def answer_whatever_is_asked(request):
    if request.body["modo"] == "producir":
        return audits.auditor(audits.BODY, audits.TITLE)(request)
    points = audits.asked(request)
    objections = {point: audits.false("It is not there.", "Add one line.", reemplazo="A new line.") for point in points}
    return audits.document(points, **objections) | {"pieza": {}}


def exit_codes(line, command):
    """What the line's comment states; else any verdict from a command that judges, and success from the rest."""
    if stated := re.search(r"#.*exit (\d)", line):
        return (int(stated[1]),)
    judges = command in ("check", "audit", "duplicates", "validate", "doctor") or command not in COMMANDS
    return (0, 1, 3) if judges else (0,)


def run_page(page, desk, home, elsewhere=None):
    """Runs the page's commands in order. `elsewhere` replaces the words that name something out of reach."""
    desk.git("add", "content-audit.toml", "content/note.md")
    desk.git("commit", "-m", "content")
    runs = []
    for line in commands(page):
        words = [re.sub(r"^(~|/tmp)/", f"{home}/", word) for word in shlex.split(line, comments=True)[1:]]
        runs.append(desk.run(*((elsewhere or {}).get(word, word) for word in words)))
        assert runs[-1].code in exit_codes(line, words[0]), (line, runs[-1])
    return runs


@pytest.mark.parametrize("page", [page for page in EVERY_PAGE if commands(page) and page not in RUN_APART])
def test_the_commands_run(page, desk, home):
    if page == "audit.md":
        desk.write("content/episode-2.md", audits.piece())
    if page == "media.md":
        desk.run("register", "ep2", "--tipo", "video_largo", "--titulo", "Dos", "--video", home / "ep2/final.mp4")
    if page in ("releases.md", "seals.md", "setup.md", "../README.md"):
        desk.configure("")
    run_page(page, desk, home)


def test_publishing_posts_confirms_freezes_and_clears(repo, home, monkeypatch):
    need("curl")
    waits = []
    monkeypatch.setattr("content_audit.publishing.confirming.sleep", waits.append)
    repo.configure(examples("publishing.md", "toml")[0])
    repo.write("templates/thanks.md", "Thanks, {name}! The workshop is open as usual.\n")
    repo.commit()
    repo.write("content/note.md", TEXT)
    repo.write("content/reply.md", "Thanks, Marta! The workshop is open as usual.\n")
    repo.write("send.sh", '#!/bin/sh\ncurl --silent --data-binary "@$1" "$SEND_URL"\n')
    (repo.root / "send.sh").chmod(0o755)
    with Site() as site:
        monkeypatch.setenv("SEND_URL", site.url)
        runs = run_page("publishing.md", repo, home, {"https://t.me/s/your_channel": site.url})
    assert [unquote_plus(sent) for sent in site.posts] == [TEXT, f"text={TEXT}", repo.read("content/reply.md").strip()]
    assert [round(seconds / 60) for seconds in waits] == [0, 2, 15]
    assert "FROZEN template:thanks" in runs[-2].out
    assert "FROZEN" not in repo.run("status").out


def test_a_post_is_scheduled_and_listed(repo, home, monkeypatch):
    monkeypatch.setattr("content_audit.core.clock.time", lambda: 1_799_096_400)  # The evening before.
    repo.configure(examples("scheduling.md", "toml")[0])
    repo.write("content/note.md", f"{examples('scheduling.md', 'yaml')[0]}\n{TEXT}\n")
    listed = next(run.out for run in run_page("scheduling.md", repo, home) if "Ready to go out" in run.out)
    assert listed == examples("scheduling.md", "text")[0]


def test_a_person_disarms_an_agent(repo, home):
    repo.write("content/note.md", TEXT)
    agent = Harness(repo.root)
    agent.arm()
    assert agent.stop()["decision"] == "block"
    run_page("agents.md", repo, home)
    assert agent.stop() == {}


def test_a_back_catalogue_goes_in_one_batch(repo, home, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")
    repo.write("content/note.md", audits.piece())
    with ModelServer(audits.auditor()) as server:
        repo.configure(f'[audit]\ngenerator = "claude"\n{server.config("claude", "anthropic")}')
        runs = run_page("models.md", repo, home)
    assert (runs[-1].code, [len(batch) for batch in server.batches]) == (0, [1])


def test_a_set_of_ones_own_is_calibrated(desk, home):
    desk.write("my-set/calibration.yml", examples("calibration.md", "yaml")[0])
    desk.write("my-set/good.md", audits.piece())
    desk.write("my-set/padded.md", audits.piece(f"{audits.BODY}\n\nAnd so it goes."))
    own = next(run.json for run in run_page("calibration.md", desk, home) if run.out.startswith("{"))
    assert ([piece["path"] for piece in own["pieces"]], own["total"]["faults_caught"]) == (["good.md", "padded.md"], 1)


@pytest.mark.parametrize(
    ("page", "language", "holding", "saved_as", "setting"),
    [
        ("facts.md", "yaml", "points:", "content/a.dossier.yml", ""),
        ("media.md", "yaml", "video:", "content/a.media.yml", ""),
        ("platforms.md", "yaml", "posts:", "content/a.md", ""),
        ("platforms.md", "toml", "[sms]", "platforms.toml", '[text]\nplatforms = "platforms.toml"'),
        ("checklists.md", "toml", "extends", "checklist.toml", '[audit]\nchecklist = "checklist.toml"'),
    ],
)
def test_the_files_that_are_shown_open(repo, page, language, holding, saved_as, setting):
    repo.configure(setting)
    repo.write("content/a.md", "---\naudit: {platforms: [mastodon]}\n---\nA chair wobbles.\n")
    repo.write(saved_as, next(block for block in examples(page, language) if holding in block))
    run = repo.run("check", "content/a.md", "--out", "../out")
    assert run.code == 0, run
    assert f'"name": "{saved_as}"' in repo.read("../out/informe.json")


def test_the_python_example(tmp_path, monkeypatch, capsys):
    shutil.copytree(PROJECT / "examples", tmp_path / "site", ignore=shutil.ignore_patterns("faults"))
    monkeypatch.chdir(Repository(tmp_path / "site").root)
    exec(examples("check.md", "python")[0])
    assert "content/es/cadena-de-bici.md pass []" in capsys.readouterr().out


def test_every_command_is_in_the_manual():
    manual = "".join((PROJECT / "docs" / page).read_text(encoding="utf-8") for page in PAGES)
    internal = {"hook", "github"}
    assert {name for name in COMMANDS if not re.search(rf"(`|content-audit ){name}\b", manual)} <= internal


@pytest.mark.parametrize("page", ["commands.md", "settings.md"])
def test_every_flag_and_setting_has_a_meaning(page):
    lines = (PROJECT / "docs" / page).read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if line.endswith("|  |")] == []
