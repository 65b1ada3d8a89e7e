"""`verify --all --site`, on what real generators build."""

import json
import subprocess

import pytest

from content_audit import api
from support.posts import post, prose
from support.programs import need, npm_package

FOOTER = prose("footer", 8).replace("\n", " ")
MARKUP = """
## A *styled* heading

It's "quoted" -- with `code`, a [link](https://example.org/) and fish &amp; chips... in one long, plain sentence.

| One | Two |
|---|---|
| a cell that holds more than ten words so that it counts as text | b |
"""


def hugo(repo, leak):
    repo.write("hugo.toml", 'baseURL = "https://example.org/"\n')
    repo.write("layouts/_default/single.html", f"<h1>{{{{ .Title }}}}</h1>{{{{ .Content }}}}<div>{FOOTER}</div>")
    listing = "{{ range site.RegularPages }}<a href='{{ .Permalink }}'>{{ .Title }}</a>{{ .Summary }}{{ end }}"
    repo.write("layouts/_default/list.html", f"{listing}<div>{FOOTER}</div>")
    return [need("hugo"), "--quiet", "--destination", "../built", *["--buildDrafts"] * leak]


def mkdocs(repo, leak):
    withheld = "" if leak else "draft_docs: draft.md\n"
    repo.write("mkdocs.yml", f"site_name: Notes\ndocs_dir: content\ncopyright: {FOOTER}\n{withheld}")
    return [need("mkdocs"), "build", "--quiet", "--site-dir", "../built"]


def eleventy(repo, leak):
    hide = "" if leak else 'c.addPreprocessor("drafts", "*", (data) => (data.draft ? false : undefined));'
    settings = f'c.addGlobalData("layout", "page.njk"); {hide} return {{ dir: {{ input: "content" }} }};'
    repo.write("eleventy.config.mjs", f"export default (c) => {{ {settings} }};\n")
    repo.write("content/_includes/page.njk", f"<h1>{{{{ title }}}}</h1>{{{{ content | safe }}}}<div>{FOOTER}</div>")
    return [need("node"), npm_package("@11ty/eleventy", "3.1.2") / "cmd.cjs", "--quiet", "--output=../built"]


@pytest.fixture
def site(repo):
    """Five sealed pieces and a draft."""
    repo.configure('exclude = ["content/legal.md"]\n[site]\nwithholds_drafts = true\ngenerated = ["api/**"]\n')
    for name in "abcde":
        repo.write(f"content/{name}.md", post(name, MARKUP * (name == "a")))
    repo.write("content/draft.md", post("draft", front="draft: true\n"))
    repo.commit()
    assert repo.run("adopt").code == 0
    return repo


def faults(site):
    run = site.run("verify", "--all", "--site", "../built", "--format", "json")
    found = run.json["site"]["faults"]
    assert run.code == bool(found)
    return sorted((fault["kind"], fault["page"], fault["source"]) for fault in found)


def serve(site, name, text):
    site.write(f"../built/{name}", text)


def page(*paragraphs):
    return "<!doctype html><title>A page</title>" + "".join(f"<p>{text}</p>" for text in paragraphs)


@pytest.mark.parametrize("generator", [hugo, mkdocs, eleventy])
def test_a_real_build_passes_until_it_serves_a_draft_or_an_unsealed_file(site, generator):
    subprocess.run(generator(site, leak=False), cwd=site.root, check=True, capture_output=True)
    assert faults(site) == []
    site.write("content/legal.md", post("legal"))
    subprocess.run(generator(site, leak=True), cwd=site.root, check=True, capture_output=True)
    assert faults(site) == [
        ("draft", "draft/index.html", "content/draft.md"),
        ("unsealed", "legal/index.html", "content/legal.md"),
    ]


@pytest.mark.parametrize(
    ("name", "wrap"),
    [
        ("index.xml", lambda text: f"<rss><description>&lt;p&gt;{text}&lt;/p&gt;</description></rss>"),
        ("feed.atom", lambda text: f"<feed><content><![CDATA[<p>{text}</p>]]></content></feed>"),
        ("search.json", lambda text: json.dumps([{"text": text}])),
        ("llms.txt", str),
        ("api/index.html", page),
        ("list/index.html", lambda text: page(" ".join(text.split()[:30]) + " …")),
    ],
)
def test_a_draft_is_found_wherever_it_is_served(site, name, wrap):
    serve(site, "a/index.html", page(prose("a")))
    serve(site, name, wrap(prose("draft")))
    assert faults(site) == [("draft", name, "content/draft.md")]


def test_prose_from_no_piece_is_refused_unless_its_page_is_listed(site):
    serve(site, "a/index.html", page(prose("a"), prose("added by a template")))
    serve(site, "b/index.html", page(prose("b"), "Posted on a Monday by the editor, and read in five minutes or so."))
    serve(site, "api/index.html", page(prose("reference")))
    serve(site, "menu/index.html", f"<nav>{prose('menu')}</nav><li><a href='/'>{prose('titles')}</a></li>")
    assert faults(site) == [("unaccounted", "a/index.html", None)]
    with pytest.raises(api.SealRejectedError, match=r"a/index\.html"):
        api.verify_release(folder=site.root, site=site.root / "../built")


def test_a_build_of_an_earlier_version_is_refused(site):
    serve(site, "a/index.html", page(prose("a")))
    site.write("content/a.md", post("rewritten"))
    site.commit()
    assert site.run("adopt").code == 0
    assert faults(site) == [("unaccounted", "a/index.html", None)]
    assert "into an empty folder" in site.run("verify", "--all", "--site", "../built").out


def test_a_draft_that_quotes_a_released_piece_is_not_served_by_it(site):
    site.write("content/draft.md", post("draft", prose("a"), "draft: true\n"))
    serve(site, "a/index.html", page(prose("a")))
    assert faults(site) == []


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--all", "--site", "nowhere"], "no HTML page"), (["--base", "HEAD", "--site", "."], "needs `--all`")],
)
def test_a_site_that_cannot_be_verified_is_an_error(site, flags, cause):
    run = site.run("verify", *flags)
    assert (run.code, cause in run.err) == (2, True)
