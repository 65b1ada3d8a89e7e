import json
import re
import shlex
import subprocess
import tomllib
from importlib import metadata
from types import SimpleNamespace

import pytest
import yaml

from support.github_site import near_post, post
from support.programs import need
from support.repository import Repository

ACTION = "workshop/content-audit@" + "a" * 40
GATE = ".github/workflows/content-audit.yml"


@pytest.fixture
def site(tmp_path):
    return Repository(tmp_path / "site")


def installed_from(monkeypatch, record):
    monkeypatch.setattr(metadata, "distribution", lambda name: SimpleNamespace(read_text=lambda file: record))


@pytest.mark.parametrize(
    ("file", "text", "name", "piece", "other"),
    [
        ("hugo.toml", "", "Hugo", "content/a.md", "archetypes/a.md"),
        ("config/_default/config.yaml", "baseURL: /\ncontentDir: textos/es # here", "Hugo", "textos/es/a.md", "a.md"),
        ("config.toml", 'base_url = "/"', "Zola", "content/a.md", "notes/a.md"),
        ("_config.yml", "title: Blog", "Jekyll", "about.md", "_drafts/a.md"),
        ("_config.yml", "source_dir: source", "Hexo", "source/_posts/a.md", "scaffolds/post.md"),
        ("astro.config.mjs", "", "Astro", "src/pages/a.mdx", "notes/a.md"),
        ("docusaurus.config.ts", "", "Docusaurus", "blog/a.md", "notes/a.md"),
        ("mkdocs.yml", "docs_dir: './manual'", "MkDocs", "manual/a.md", "notes/a.md"),
        (".eleventy.js", "", "Eleventy", "posts/a.md", "_site/a.md"),
        ("eleventy.config.js", 'return {dir: {input: "src"}}', "Eleventy", "src/a.md", "notes/a.md"),
        ("_config.yml", "exclude: [notes/, Gemfile]", "Jekyll", "a.md", "notes/a.md"),
        ("next.config.js", "", "Next.js", "public/a/index.md", "README.md"),
        ("_quarto.yml", "", "Quarto", "posts/a.qmd", "README.md"),
        ("website/docusaurus.config.js", "docs: {path: '../docs'}", "Docusaurus", "docs/a.md", "notes/a.md"),
        ("config.toml", "[tool]", "No site generator", "a.md", "README.md"),
    ],
)
def test_it_takes_in_what_the_generator_publishes(site, file, text, name, piece, other):
    site.write(file, text)
    site.write(piece, post("bike"))
    site.write(other, post("kite"))
    assert site.run("init", "--no-github").out.startswith(name)
    assert list(site.check("--all", "--only", "text").pieces) == [piece]
    assert not (site.root / ".github").exists()


def test_the_next_command_finds_a_site_deep_in_a_monorepo(site):
    for app in ("blog", "shop"):
        site.write(f"apps/{app}/next.config.js", "")
    site.write("apps/blog/posts/a.md", post("bike"))
    site.write("test_site/hugo.toml", "")
    site.write("test_site/content/a.md", post("kite"))
    assert "content-audit check --all" in site.run("init", "--no-github").out
    assert (site.root / "apps/blog/content-audit.toml").exists()
    assert list(site.check("--all").pieces) == ["posts/a.md"]


def test_two_sites_share_one_configuration_and_history_can_be_replayed(site):
    for settings, piece, topic in (("hugo.toml", "content/a.md", "bike"), ("mkdocs.yml", "docs/a.md", "kite")):
        site.write(f"{topic}/{settings}", "")
        site.write(f"{topic}/{piece}", post(topic))
        site.commit()
    said = site.run("init", "--no-github").out
    assert said.startswith("Hugo (bike/), MkDocs (kite/): 2 pieces (bike/content/**, kite/docs/**).")
    assert "  content-audit replay\n" in said
    assert site.run("replay").code == 0


@pytest.mark.parametrize(
    ("settings", "text", "expected"),
    [
        ("en-us", "Subimos la tierra en cubos y plantamos los tomates junto al muro que mira al sur.", "es"),
        ("", "Subimos a terra em baldes e plantamos os tomates junto ao muro que se vê de casa.", "en"),
        ("es", "We carried the soil up in buckets and planted the tomatoes by the south wall.", "en"),
    ],
)
def test_the_pieces_tell_the_language(site, settings, text, expected):
    site.write("hugo.toml", f'languageCode = "{settings}"')
    site.write("content/a.md", text)
    site.run("init", "--no-github")
    assert tomllib.loads(site.read("content-audit.toml"))["language"] == expected


def test_a_team_starts_at_review_with_a_key_outside_the_repository(site, home):
    site.write("posts/a.md", post("bike"))
    site.commit()
    said = site.run("init", "--action", ACTION).out
    (key,) = home.rglob("seal.key")
    assert tomllib.loads(site.read("content-audit.toml"))["audit"]["severity"] == "review"
    assert tomllib.loads(site.read("content-audit.toml"))["facts"] == {"verify_sources": True}
    assert yaml.safe_load(site.read(".pre-commit-config.yaml"))["repos"] == [
        {"repo": "https://github.com/workshop/content-audit", "rev": "a" * 40, "hooks": [{"id": "content-audit"}]}
    ]
    for step in (f"gh secret set CONTENT_AUDIT_KEY < {key}", "/.github/ @LOGIN", "import .github/content-audit-rule"):
        assert step in said


@pytest.mark.parametrize("flags", [(), ("--no-github",)])
def test_the_printed_commands_work_as_they_stand(site, flags):
    site.write("posts/a.md", post("bike"))
    site.commit()
    said = site.run("init", *flags).out
    site.commit()
    site.write("PIECE.md", post("kite"))
    commands = re.findall(r"(?m)^ +content-audit ((?:adopt|check|verify) .*)", said)
    assert [site.run(*shlex.split(command)).code for command in commands] == [0] * (3 if flags else 4)
    assert site.run("verify", "--all").code == bool(flags)


def test_whoever_sealed_without_the_key_is_told_where_it_is(site, home):
    site.run("init")
    site.commit()
    (key,) = home.rglob("seal.key")
    site.run("check", site.write("a.md", post("kite")), "--out", home / "informe")
    for command in (["init"], ["verify", home / "informe"], ["verify", "--all"]):
        assert f"--key {key}" in site.run(*command).out
    assert f"--key {key}" in site.run("ticket", "a.md", "--to", "x").err
    key.unlink()
    assert "`--key FILE`, or merge the piece" in site.run("ticket", "a.md", "--to", "x").err


def test_it_overwrites_nothing_and_makes_one_key(site, home):
    theirs = {".pre-commit-config.yaml": "repos: []\n", "content-audit.toml": 'language = "es"\n', GATE: "# Mine\n"}
    for path, text in theirs.items():
        site.write(path, text)
    said = site.run("init", "--action", ACTION).out
    site.run("init")
    assert {path: site.read(path) for path in theirs} == theirs
    assert "Añade esto bajo `repos`" in said
    assert 'trusted = [".content-audit/seal.pub"]' in said
    assert len(list(home.rglob("seal.key"))) == 1


def test_a_solo_writers_hook_stops_on_a_review(site, monkeypatch):
    installed_from(monkeypatch, None)
    said = site.run("init", "--solo").out
    assert "replace OWNER/content-audit@REF" in said
    assert "CODEOWNERS" not in said
    site.write("content-audit.toml", '[duplicates]\ngeneric = ["workshop", "tools", "saturday"]\n')
    site.write("bread.md", near_post("bread"))
    site.commit()
    subprocess.run([need("pre-commit"), "install"], cwd=site.root, check=True, capture_output=True)
    site.git("add", site.write("bike.md", near_post("bike")))
    stopped = subprocess.run(["git", "commit", "-m", "A post"], cwd=site.root, capture_output=True, text=True)
    assert stopped.returncode == 1
    assert "bread.md" in stopped.stderr


@pytest.mark.parametrize("flags", [(), ("--strict",)])
def test_the_workflows_fit_the_site_and_pass_the_linters(site, flags):
    site.git("checkout", "-b", "trunk")
    site.write("web/hugo.toml", 'languageCode = "es-ES"')
    assert "Lo que falta" in site.run("init", "--action", ACTION, "--with", "archive,models", *flags).out
    assert (site.root / "web/content-audit.toml").exists()
    assert 'branches: ["trunk"]' in site.read(GATE)
    files = sorted(site.root.glob(".github/workflows/*"))
    steps = [s for file in files for job in yaml.safe_load(file.read_text())["jobs"].values() for s in job["steps"]]
    assert {step["with"]["root"] for step in steps if step.get("uses") == ACTION} == {"web"}
    assert ("environment" in site.read(".github/workflows/content-audit-models.yml")) == bool(flags)
    for linter in ([need("actionlint")], [need("zizmor"), "--offline"]):
        linted = subprocess.run([*linter, *files], cwd=site.root, capture_output=True, text=True)
        assert linted.returncode == 0, linted.stdout + linted.stderr


def test_the_address_comes_from_a_git_install_without_its_password(site, monkeypatch):
    url = "https://someone:secret@github.com/workshop/content-audit.git"
    installed_from(monkeypatch, json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "a" * 40}}))
    site.run("init")
    assert f"uses: {ACTION}\n" in site.read(GATE)
    assert "secret" not in site.read(".pre-commit-config.yaml")


def test_the_address_comes_from_the_clone_that_was_installed(site, tmp_path, monkeypatch):
    clone = Repository(tmp_path / "a clone")
    clone.git("remote", "add", "origin", "git@github.com:workshop/content-audit.git")
    clone.commit()
    installed_from(monkeypatch, json.dumps({"url": clone.root.as_uri(), "dir_info": {}}))
    site.run("init")
    assert f"uses: workshop/content-audit@{clone.git('rev-parse', 'HEAD')}\n" in site.read(GATE)


def test_a_bad_address_writes_nothing(site):
    assert site.run("init", "--action", "content-audit").code == 2
    assert site.git("status", "--porcelain") == ""


def test_outside_git_only_the_configuration_is_written(tmp_path):
    folder = Repository(tmp_path / "plain", git=False)
    assert "git init" in folder.run("init").out
    assert [file.name for file in folder.root.iterdir()] == ["content-audit.toml"]


def test_a_second_run_repeats_the_steps_about_a_key_that_is_not_yet_trusted(repo, home):
    repo.run("init")
    again = repo.run("init").out
    assert 'trusted = [".content-audit/seal.pub"]' in again
    assert f"< {next(home.rglob('seal.key'))}" in again


def test_adopt_with_no_key_names_the_one_that_init_made(repo, home):
    (repo.root / "content-audit.toml").unlink()
    repo.run("init")
    repo.commit()
    (key,) = home.rglob("seal.key")
    assert f"Pass `--key {key}`." in repo.run("adopt").err
