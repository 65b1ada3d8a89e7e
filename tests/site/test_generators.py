import csv
import subprocess
from urllib.parse import unquote, urlsplit

import pytest

from content_audit.engine.workspace import Workspace
from support.programs import need
from support.repository import Repository


def page(*keys):
    return "---\n" + "".join(f"{key}\n" for key in keys) + "---\n\nSome words.\n"


def site_with(tmp_path, files):
    folder = Repository(tmp_path / "site", git=False)
    for path, text in files.items():
        folder.write(path, text)
    return Workspace.open(folder.root).site


def ask(site, question, path):
    return getattr(site.generator_of(path), question)(path, site.document(path).meta)


HUGO_PAGES = {
    "content/_index.md": page("title: Home"),
    "content/about.md": page("title: About"),
    "content/quienes.es.md": page("title: Acerca", "slug: acerca"),
    "content/blog/_index.md": page("title: Blog"),
    "content/blog/a.md": page('title: "¿Qué tal? C++ & Go: it\'s 1.2 — ok!"', "date: 2020-01-02T23:00:00-05:00"),
    "content/blog/2021-03-04-dated.md": page("title: By its name"),
    "content/blog/bundle/index.md": page("title: Bundle", "slug: My Slug", "publishDate: 2022-05-06"),
    "content/docs/Deep/My File_Á (1).md": page("title: Deep"),
    "content/docs/own.md": page("title: Own", "url: /Foo/Bar.html"),
    "content/docs/c++.es.md": page("title: C"),
    "content/docs/propia.es.md": page("title: Propia", "url: propia"),
    **{
        f"content/docs/draft-{n}.md": page("title: Draft", f"draft: {value}")
        for n, value in enumerate(("true", '"true"', "1", "yes", "on", '"yes"', "sí", "false"))
    },
}


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "[uglyURLs]\nblog = true",
        "uglyURLs = true\ndisablePathToLower = true\nremovePathAccents = true",
        '[permalinks]\nblog = "/b/:year/:month/:day/:slug/"\ndocs = "/:sections[1:]/:contentbasename"',
        '[frontmatter]\ndate = [":filename", ":default"]\n[permalinks.page]\nblog = "/:06/:monthname/:slug"',
        'defaultContentLanguage = "es"\n[languages.en]\n[languages.es.permalinks]\nblog = "/diario/:title/"',
        "defaultContentLanguageInSubdir = true\n[languages.en]\n[languages.es]",
    ],
)
def test_it_agrees_with_hugo(tmp_path, settings):
    site = site_with(tmp_path, HUGO_PAGES | {"hugo.toml": f'baseURL = "https://example.org/base/"\n{settings}\n'})
    listed = subprocess.run([need("hugo"), "list", "all"], cwd=site.tree.root, capture_output=True, text=True)
    rows = {row["path"]: row for row in csv.DictReader(listed.stdout.splitlines())}
    assert rows.keys() == HUGO_PAGES.keys(), listed.stderr
    base = site.generator_of("").base
    assert {path: (base + ask(site, "url", path), ask(site, "withholds", path)) for path in rows} == {
        path: (unquote(urlsplit(row["permalink"]).path).removesuffix("index.html"), row["draft"] == "true")
        for path, row in rows.items()
    }


def test_hugo_reads_a_file_for_each_language(tmp_path):
    files = {f"config/_default/languages.{code}.toml": f'contentDir = "content/{code}"' for code in ("en", "es")}
    pages = {f"content/{code}/a.md": page("title: A") for code in ("en", "es")}
    site = site_with(tmp_path, files | pages | {"config/_default/hugo.toml": ""})
    assert [ask(site, "url", path) for path in pages] == ["/a/", "/es/a/"]


def test_docusaurus_may_keep_its_docs_beside_the_site(tmp_path):
    files = {"website/docusaurus.config.js": "docs: {path: '../docs'}", "docs/a.md": page("title: A")}
    site = site_with(tmp_path, files)
    assert ask(site, "url", "docs/a.md") == "/docs/a/"
    assert site.generator_of("docs/a.md").other_version("docs/a.md", "website/versioned_docs/version-1/a.md")


@pytest.mark.parametrize(
    ("settings", "text", "path", "keys", "is_draft", "withheld"),
    [
        ("hugo.toml", "buildDrafts = true", "content/a.md", "draft: true", True, False),
        ("hugo.toml", "", "content/a.md", "status: draft", False, False),
        ("_config.yml", "", "_posts/2026-01-02-a.md", "published: false", True, True),
        ("_config.yml", "unpublished: true", "_posts/2026-01-02-a.md", "published: false", True, False),
        ("_config.yml", "", "_posts/2026-01-02-a.md", "draft: true", True, False),
        ("_config.yml", "", "_drafts/a.md", "title: A", True, True),
        ("_config.yml", "source_dir: source", "source/_posts/a.md", "published: false", True, True),
        ("_config.yml", "source_dir: source", "source/about.md", "published: false", False, False),
        ("pelicanconf.py", "", "content/a.md", "status: draft", True, False),
        ("pelicanconf.py", "DRAFT_SAVE_AS = ''", "content/a.md", "Status: Draft", True, True),
        ("docusaurus.config.js", "", "docs/a.md", "draft: true", True, True),
        ("mkdocs.yml", "", "docs/a.md", "draft: true", True, False),
        ("mkdocs.yml", "plugins:\n  - blog", "docs/blog/posts/a.md", "draft: true", True, True),
        ("mkdocs.yml", "draft_docs: |\n  _*.md  # Soon.\n  !_b.md\nnav: []", "docs/x/_a.md", "title: A", True, True),
        ("mkdocs.yml", "draft_docs: |\n  _*.md\n  !_b.md\n  /a/", "docs/x/a/_b.md", "title: A", False, False),
        ("mkdocs.yml", "draft_docs: 'drafts/'", "docs/drafts/a.md", "title: A", True, True),
        ("nuxt.config.ts", "", "content/a.draft.md", "title: A", True, None),
        ("quartz.config.ts", "Plugin.ExplicitPublish()", "content/a.md", "publish: false", True, True),
        ("conf.py", "extensions = ['myst_parser']", "a.md", "published: false", False, False),
        ("astro.config.mjs", "", "src/content/blog/a.md", "draft: true", True, None),
        ("astro.config.mjs", "", "src/pages/a.md", "draft: true", True, False),
        ("gatsby-config.js", "", "content/a.md", "published: false", True, None),
        ("notes.txt", "", "a.md", "draft: true", True, None),
        ("notes.txt", "", "a.md", "published: false", False, False),
    ],
)
def test_each_generator_has_its_own_drafts(tmp_path, settings, text, path, keys, is_draft, withheld):
    site = site_with(tmp_path, {f"web/{settings}": text, f"web/{path}": page(keys)})
    assert site.piece(f"web/{path}").meta.draft is is_draft
    assert ask(site, "withholds", f"web/{path}") is withheld


@pytest.mark.parametrize(("usually", "in_production"), [("false", "true"), ("true", "false")])
def test_hugos_production_settings_decide_whether_a_draft_is_built(tmp_path, usually, in_production):
    files = {"hugo.toml": f"buildDrafts = {usually}", "config/production/hugo.toml": f"buildDrafts = {in_production}"}
    site = site_with(tmp_path, files | {"content/a.md": page("draft: true"), "layouts/_default/single.html": "A page"})
    subprocess.run([need("hugo"), "--quiet"], cwd=site.tree.root, check=True)
    is_built = (site.tree.root / "public/a/index.html").exists()
    assert is_built == (in_production == "true") != site.withholds("content/a.md")


def test_pelicans_header_marks_a_draft_with_no_fence(tmp_path):
    site = site_with(tmp_path, {"pelicanconf.py": "", "content/a.md": "Title: A\nStatus: draft\n\nWords.\n"})
    assert site.piece("content/a.md").meta.draft


def test_the_maintainer_may_know_better(tmp_path):
    files = {"_config.yml": "", "a.md": page("draft: true"), "b.md": page("title: B")}
    site = site_with(tmp_path, files | {"content-audit.toml": "[site]\nwithholds_drafts = true"})
    assert [ask(site, "withholds", path) for path in ("a.md", "b.md")] == [True, False]


@pytest.mark.parametrize(
    ("settings", "one", "other", "expected"),
    [
        ("docusaurus.config.js", "docs/a.md", "versioned_docs/version-2.0/b.md", True),
        ("docusaurus.config.js", "versioned_docs/version-1/a.md", "versioned_docs/version-2.0/a.md", True),
        ("docusaurus.config.js", "docs/a.md", "i18n/es/docusaurus-plugin-content-docs/current/a.md", True),
        ("docusaurus.config.js", "docs/a.md", "docs/b.md", False),
        ("docusaurus.config.js", "blog/a.md", "versioned_docs/version-2.0/a.md", False),
        ("hugo.toml", "content/docs/v1.2/a.md", "content/docs/2.x/a.md", True),
        ("hugo.toml", "content/docs/v1/a.md", "content/docs/latest/a.md", True),
        ("hugo.toml", "content/docs/v1/a.md", "content/docs/b.md", False),
        ("hugo.toml", "content/blog/2024/a.md", "content/blog/2025/a.md", False),
        ("hugo.toml", "content/blog/v1.2/index.md", "content/blog/v1.3/index.md", False),
    ],
)
def test_versioned_copies(tmp_path, settings, one, other, expected):
    generator = site_with(tmp_path, {settings: ""}).generator_of(one)
    assert generator.other_version(one, other) is generator.other_version(other, one) is expected


@pytest.mark.parametrize("settings", ["baseURL = ", "permalinks = 3\nlanguages = [1]\nmodule.mounts = [2]", "\0"])
def test_settings_that_make_no_sense_stop_nothing(tmp_path, settings):
    site = site_with(tmp_path, {"hugo.toml": settings, "content/a.md": page("title: A")})
    assert ask(site, "url", "content/a.md") in ("/a/", None)
