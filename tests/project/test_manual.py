"""The manual's links lead somewhere, and its examples work."""

import argparse
import importlib
import io
import json
import re
import shlex
import shutil
import tomllib

import pytest
from PIL import Image

from content_audit.cli.commands import COMMANDS
from content_audit.config.root import Config
from content_audit.records import build, field_types
from support import audits, episodes
from support.model_server import ModelServer
from support.pages import examples
from support.posts import post
from support.repository import PROJECT, Repository

PAGES = sorted(file.name for file in (PROJECT / "docs").glob("*.md"))
EVERY_PAGE = [*PAGES, "../README.md", "../CONTRIBUTING.md"]
RUN_ELSEWHERE = ("council.md", "routing.md", "voice.md")  # Beside their own tests.
# These wait for minutes, post somewhere, or need a freeze, an armed agent or a set of one's own.
ONLY_PARSED = ("confirm", "--batch", "sh", "incident", "clear", "disarm", "my-set/")


def commands(page):
    blocks = "".join(examples(page, "sh") + examples(page, "console")).replace("\\\n", " ")
    lines = (line.removeprefix("$ ") for line in blocks.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("content-audit ")]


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
    configurations = [data for data in shown if data.keys() & (field_types(Config).keys() - {"version"})]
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
    repo.write("send.sh", "#!/bin/sh\n")
    (repo.root / "send.sh").chmod(0o755)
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
    objections = {point: audits.false("It is not there.", f"Add one line that makes {point} hold.") for point in points}
    return audits.document(points, **objections) | {"pieza": {}}


def prepare(page, desk, home):
    if page == "audit.md":
        desk.write("content/episode-2.md", audits.piece())
    if page == "media.md":
        desk.run("register", "ep2", "--tipo", "video_largo", "--titulo", "Dos", "--video", home / "ep2/final.mp4")
    if page in ("publishing.md", "seals.md", "setup.md", "agents.md", "../README.md"):
        desk.configure("")
    desk.git("add", "content-audit.toml", "content/note.md")
    desk.git("commit", "-m", "content")


@pytest.mark.parametrize("page", [page for page in EVERY_PAGE if commands(page) and page not in RUN_ELSEWHERE])
def test_the_commands_run(page, desk, home):
    prepare(page, desk, home)
    for words in commands(page):
        if set(words) & set(ONLY_PARSED):
            parser = argparse.ArgumentParser()
            importlib.import_module(f"content_audit.cli.{words[0]}").configure(parser)
            parser.parse_args(words[1:])
            continue
        run = desk.run(*(re.sub(r"^(~|/tmp)/", f"{home}/", word) for word in words))
        must_pass = words[0] in ("keygen", "verify", "publish", "init", "register", "measure")
        assert run.code in ((0,) if must_pass else (0, 1, 3)), (words, run.out, run.err)


def test_the_python_example(tmp_path, monkeypatch, capsys):
    shutil.copytree(PROJECT / "examples", tmp_path / "site", ignore=shutil.ignore_patterns("faults"))
    monkeypatch.chdir(Repository(tmp_path / "site").root)
    exec(examples("check.md", "python")[0])
    assert "content/es/cadena-de-bici.md pass []" in capsys.readouterr().out


def test_every_command_is_in_the_manual():
    manual = "".join((PROJECT / "docs" / page).read_text(encoding="utf-8") for page in PAGES)
    internal = {"hook", "github"}
    assert {name for name in COMMANDS if not re.search(rf"(`|content-audit ){name}\b", manual)} <= internal
