import subprocess
from urllib.parse import urldefrag, urljoin

import pytest

from content_audit.engine.workspace import Workspace
from content_audit.site.links import breakage
from support.programs import need


@pytest.fixture
def site(repo):
    for path in ("content/posts/2024-01-02-sillas.md", "content/posts/mesa/index.md", "content/Notas de campo.md"):
        repo.write(path, "Texto.")
    repo.write("content/posts/otra.md", "---\nslug: con-otro-nombre\n---\n")
    for path in ("content/posts/foto ñ.png", "static/img/logo.png", "src/assets/plano.svg"):
        repo.write(path, b"\0")
    repo.commit()


def test_links_that_some_generator_resolves_are_quiet(site, judge):
    text = """
[a](otra.md#b) [a](mesa/index.md) [a](@/posts/otra.md) [a](/posts/sillas/) [a](/es/posts/mesa)
[a](/posts/con-otro-nombre/)
[a](/about/) [a](/posts/2/) [a](https://a.org/no.md) [a](#no) [a](mailto:a@b.org)
{{< ref "otra" >}} {% post_url 2024-01-02-sillas %}
![a](foto%20ñ.png) ![a](<foto ñ.png>) ![a](/img/logo.png?v=2) ![a](/blog/img/logo.png) ![a](~/assets/plano.svg)
![a]({{ site.cdn }}/no.png) [[notas de campo#uno|a]] ![[logo.png]] `[a](no.md)` www.a.org/no.png
"""
    assert judge(text, path="content/posts/a.md").findings() == []


def test_links_to_nothing_are_advice(site, judge):
    links = ["[a](no.md)", "![a](/img/no.png)", "![a](/img/Logo.png)", "[a](/posts/no/)", "[[No]]", "![[no.png]]"]
    links += ['<img src="no.jpg">', '{{< ref "no.md" >}}']
    run = judge("\n\n".join(links), path="content/posts/a.md")
    assert run.code == 0
    assert [finding["excerpt"] for finding in run.findings("missing-link")] == links


def page(body, *keys):
    return "---\n" + "".join(f"{key}\n" for key in keys or ["title: A page"]) + f"---\n\n{body}\n"


def faults(run):
    found = [finding for finding in run.findings() if "link" in finding["rule"] or "anchor" in finding["rule"]]
    return [(f["rule"], f["path"].rpartition("/")[2], f["excerpt"]) for f in found if not f.get("inherited")]


@pytest.fixture
def hugo(repo):
    repo.write("hugo.toml", 'baseURL = "https://shed.org/"\n[permalinks]\nblog = "/:year/:slug/"\n')
    repo.write("content/blog/a.md", page("## ¿Qué pasó?\n\n## Tools {#kit}", "date: 2024-01-02", "slug: chairs"))
    repo.write("content/blog/b.md", page("Soon.", "date: 2024-02-02", "slug: tables", "draft: true"))
    repo.write("content/blog/c/index.md", page("## Blades", "date: 2023-02-02", "slug: saws", "aliases: [/old/saws/]"))
    repo.write("content/docs/glue.md", page("## Drying\n\n## Clamps"))
    repo.write("content/docs/clamps.md", page("## Sizes\n\n{{< more >}}"))
    repo.write("content/docs/nails/index.md", page("Nails."))
    repo.write("static/_redirects", "/legacy/* /docs/:splat 301\n")
    for path in ("content/blog/c/saw.png", "content/docs/plot.es.png", "static/img/logo.png"):
        repo.write(path, b"\0")
    repo.commit()
    return repo


def judged(repo, links, *keys):
    return repo.check(repo.write("content/docs/new.md", page("\n\n".join(links), *keys)), "--only", "text")


def test_what_hugo_serves_is_quiet(hugo):
    targets = "/2024/chairs/ /2024/chairs#qué-pasó /2024/chairs/#kit https://shed.org/2024/chairs/ /old/saws/ ../glue/"
    targets += " ../glue/#drying /legacy/x/ /tags/oak/ /2023/saws/saw.png /img//logo.png plot.png #here #top"
    targets += " http://localhost:3000/api/users https://other.org/2024/none/ /docs/clamps/#from-the-shortcode"
    links = [f"[a]({target})" for target in targets.split()]
    links += [
        "## Here",
        "## C&oacute;digo",
        "[a](#código)",
        "## Nuts & bolts",
        "[a](#nuts-amp-bolts) [b][far](CTV)",
        "- **Wax the drawers:** [a](#wax-the-drawers)",
        "[[3]] [[No note]]",
        '{{< figure src="logo.png" >}} `{{< figure src="no.png" >}}`',
        '[a]({{< ref "glue#clamps" >}})',
    ]
    assert faults(judged(hugo, links, "title: New", "image: /img/logo.png")) == []


def test_what_hugo_does_not_serve(hugo):
    cases = [
        ("[a](/blog/chairs/)", "missing-link", "`/2024/chairs/`"),
        ("[a](/2025/chairs/)", "missing-link", "`/2024/chairs/`"),
        ("[a](docs/glue/)", "missing-link", "`/docs/glue/`"),
        ("[a](https://shed.org/docs/gleu/)", "missing-link", "Correct"),
        ("[a](/docs/clampps/)", "missing-link", "`/docs/clamps/`"),
        ("[a](LINK_HERE)", "malformed-link", ""),
        ("[a](/old/saws/#teeth)", "missing-anchor", "Correct"),
        ('{{< figure src="axe.png" alt="An axe" >}}', "missing-link", "Correct"),
        ("[a](www.example.org/a)", "missing-link", "`https://www.example.org/a`"),
        ("[a](/docs/glue/#dryng)", "missing-anchor", '"Drying"'),
        ('{{< ref "glue#sanding" >}}', "missing-anchor", "Correct"),
        ("[a](/2024/tables/)", "link-to-draft", "Publish"),
        ("[a](http://localhost:1313/2024/chairs/)", "link-to-preview", "`/2024/chairs/`"),
    ]
    run = judged(hugo, [link for link, _, _ in cases])
    found = {finding["excerpt"]: finding for finding in run.findings()}
    assert (run.code, sorted(faults(run))) == (0, sorted((rule, "new.md", link) for link, rule, _ in cases))
    assert [link for link, _, fix in cases if fix not in found[link]["fix"]] == []


def test_a_picture_in_front_matter(hugo):
    run = judged(hugo, ["Words."], "cover:", "  image: /img/lgo.png", "description: How I drew logo.png")
    assert [finding["line"] for finding in run.findings("missing-link")] == [3]


def test_another_servers_addresses_are_learned_or_listed(hugo):
    links = ["[a](/docs/api/fs/)", "[a](/docs/screws/)"]
    hugo.write("content/docs/api/_index.md", page("The reference."))
    hugo.write("content/docs/api/about.md", page("How it is made."))
    hugo.commit()
    assert len(faults(judged(hugo, links))) == 2
    hugo.configure('[site]\nserved_elsewhere = ["/docs/api/"]')
    assert faults(judged(hugo, links)) == [("missing-link", "new.md", links[1])]
    hugo.configure("")
    hugo.write("content/docs/uses.md", page("[a](/docs/api/net/) [b](/docs/api/os/) [c](/docs/api/url/)"))
    assert faults(judged(hugo, links)) == [("missing-link", "new.md", links[1])]


@pytest.mark.parametrize(
    ("link", "change", "rule"),
    [
        ("[a](/docs/glue/)", ("mv", "content/docs/glue.md", "content/docs/paste.md"), "missing-link"),
        ("[a](/docs/nails/)", ("mv", "content/docs/nails", "content/nails"), "missing-link"),
        ("[a](glue.md)", ("rm", "content/docs/glue.md"), "missing-link"),
        ("[a](https://shed.org/old/saws/)", ("rm", "-r", "content/blog/c"), "missing-link"),
        ("[a](/2024/chairs/)", ("content/blog/a.md", "slug: chairs", "slug: stools"), "missing-link"),
        ("[a](/docs/glue/#clamps)", ("content/docs/glue.md", "## Clamps", "## Weights"), "missing-anchor"),
        ("[a](/docs/clamps/#sizes)", ("content/docs/clamps.md", "## Sizes", "## Reach"), "missing-anchor"),
        ("[a](/docs/glue/)", ("content/docs/glue.md", "title:", "draft: true\ntitle:"), "link-to-draft"),
        ("[a](/2024/chairs/)", ("mv", "content/blog/a.md", "content/blog/z.md"), None),
        ("[a](/2024/chairs/)", ("content/blog/a.md", "slug: chairs", "slug: b\naliases: [/2024/chairs/]"), None),
    ],
)
def test_links_that_a_change_breaks_elsewhere(hugo, link, change, rule):
    hugo.write("content/docs/old.md", page(f"{link}\n\n[long dead](gone.md)\n\nTODO: finish this."))
    hugo.commit()
    if change[0] in ("mv", "rm"):
        hugo.git(*change)
    else:
        hugo.write(change[0], hugo.read(change[0]).replace(*change[1:]))
        hugo.git("add", "-A")
    run = hugo.check("--staged")
    assert (run.code, faults(run)) == (0, [(rule, "old.md", link)] if rule else [])
    assert ("content/docs/old.md" in run.pieces) is bool(rule)


def test_a_deletion_reads_only_the_pieces_that_may_link_to_the_page(hugo):
    links = {
        "own": "https://www.shed.org/docs/shed/",
        "other": "https://github.com/a/shed",
        "home": "https://shed.org/",
    }
    for name, link in links.items():
        hugo.write(f"content/docs/{name}.md", page(f"[a]({link})"))
    assert breakage._may_link_to({"shed"}, Workspace.open(hugo.root).site) == {"content/docs/own.md"}


def test_an_old_piece_that_cannot_be_judged_stops_no_deletion(hugo):
    hugo.write("content/docs/old.md", page("[a](/docs/glue/)", "audit: {dossier: lost.yml}"))
    hugo.commit()
    hugo.git("rm", "content/docs/glue.md")
    assert hugo.check("--staged").code == 0


def test_a_link_from_a_preview_is_mended(hugo):
    path = hugo.write("content/docs/new.md", page("See [chairs](http://localhost:1313/2024/chairs/#kit)."))
    hugo.run("check", path, "--fix")
    assert hugo.read(path) == page("See [chairs](/2024/chairs/#kit).")


def test_a_broken_link_does_not_hold_an_old_piece_to_require(hugo):
    hugo.write("content/docs/old.md", page("[a](/docs/glue/)"))
    for rules, code, pieces in (("", 0, []), ('[rules]\nmissing-link = "block"', 1, ["content/docs/old.md"])):
        hugo.write("content/docs/glue.md", page("Glue."))
        hugo.configure(f'require = ["facts"]\n{rules}')
        hugo.commit()
        hugo.git("rm", "content/docs/glue.md")
        run = hugo.check("--base", "HEAD")
        assert (run.code, list(run.pieces)) == (code, pieces)
        assert "content/docs/old.md" in run.out


def test_it_reports_the_links_that_real_hugo_leaves_dead(hugo, tmp_path):
    targets = "/2024/chairs/ /2023/chairs/ /blog/a/ /2024/tables/ /old/saws/ /2023/saws/saw.png /2023/saws/axe.png"
    targets += " /docs/ ../glue/ glue/x/ ../nails/ ../../nails/ /docs/nails/#x /docs/glue/#drying /docs/glue/#wetting"
    targets += " /2024/chairs/#kit /2024/chairs/#qué-pasó /img/logo.png /img/lgo.png /logo.png"
    hugo.write("content/docs/nails/index.md", page("## Sizes"))
    hugo.write("layouts/shortcodes/more.html", "More.")
    for layout in ("single", "list"):
        hugo.write(f"layouts/_default/{layout}.html", "<main>{{ .Content }}</main>")
    run = judged(hugo, [f"[a]({target})" for target in targets.split()])
    subprocess.run([need("hugo"), "-d", tmp_path / "built"], cwd=hugo.root, check=True, capture_output=True)

    def is_served(target):
        address, anchor = urldefrag(urljoin("/docs/new/", target))
        file = tmp_path / "built" / (address[1:] + "index.html" * address.endswith("/"))
        return file.exists() and (not anchor or f'id="{anchor}"' in file.read_text())

    dead = {f"[a]({target})" for target in targets.split() if not is_served(target)}
    assert len(dead) == 10
    assert {excerpt for _, _, excerpt in faults(run)} == dead


def test_jekylls_ways_to_write_the_sites_prefix(repo):
    repo.write("content-audit.toml", "")
    repo.write("_config.yml", "baseurl: /notes\npermalink: pretty")
    repo.write("_posts/2024-01-02-chairs.md", page("Chairs."))
    repo.write("assets/a.png", b"\0")
    forms = (
        "[a]({{ site.baseurl }}%s)",
        "[a]({{ '%s' | relative_url }})",
        '<a href="{{site.url}}{{site.baseurl}}%s">a</a>',
    )
    sound, dead = (
        [form % at for form in forms for at in each]
        for each in (("/2024/01/02/chairs/", "/assets/a.png"), ("/2024/01/03/chairs/", "/a.png"))
    )
    run = repo.check(repo.write("a.md", page("\n\n".join(sound + dead))), "--only", "text")
    assert [excerpt for _, _, excerpt in faults(run)] == dead


def test_a_moved_page_leaves_its_pictures_behind(repo):
    repo.write("content-audit.toml", "")
    repo.write("mkdocs.yml", "site_name: Shed")
    repo.write("docs/img/a.png", b"\0")
    repo.write("docs/tour/old/a.md", '![A saw](../img/a.png)\n\n<img alt="A saw" src="../../../img/a.png">')
    assert [finding["line"] for finding in repo.check("--all").findings("missing-link")] == [1]


def test_starlight_serves_a_missing_translation_in_the_main_language(repo):
    repo.write("content-audit.toml", "")
    repo.write("astro.config.mjs", "starlight()")
    repo.write("src/content/docs/guides/glue.md", page("Glue."))
    repo.write("src/content/docs/es/guides/a.md", page("[a](/es/guides/glue/)\n\n[a](/es/guides/wax/)"))
    repo.commit()
    assert faults(repo.check("--all", "--only", "text")) == [("missing-link", "a.md", "[a](/es/guides/wax/)")]


@pytest.mark.parametrize(
    "files",
    [
        {"hugo.toml": "", **{f"content/{name}.md": "A [slice](g)." for name in "abcd"}},
        {
            "hugo.toml": "",
            "layouts/_markup/render-link.html": "",
            "content/docs/b.md": "## Keys\n\ndate\n: The day.",
            "content/docs/a.md": "[a](docs/b/) [a](/docs/b/#date)",
        },
        {"mkdocs.yml": "", "docs/b.md": "## Old", "docs/a.md": "[a](b.md/#old)"},
        {"conf.py": "myst_parser", "a.md": "# A\n\n## B\n\n[a](syntax/roles) [a](#a-label-elsewhere)"},
        {
            "docusaurus.config.js": "",
            "docs/b.md": "## New",
            "versioned_docs/version-1/b.md": "## Old",
            "versioned_docs/version-1/x/a.md": "[a](/b.md#old)",
        },
    ],
)
def test_targets_that_the_generator_or_its_theme_resolves(repo, files):
    for path, text in {"content-audit.toml": "", **files}.items():
        repo.write(path, text)
    run = repo.check("--all", "--only", "text")
    assert (run.code, faults(run)) == (0, [])


def test_another_repository_may_be_served_in_a_folder_of_the_same_host(hugo):
    links = ["[a](https://shed.org/docs/gone/)", "![a](https://shed.org/docs/gone.png)", "![a](/game/img/logo.png)"]
    others = "![a](https://shed.org/game/img/logo.png) [a](https://shed.org/game/docs/rules/)"
    run = hugo.check(hugo.write("content/docs/new.md", page("\n\n".join([*links, others]))), "--only", "text")
    assert [excerpt for _, _, excerpt in faults(run)] == links


@pytest.mark.parametrize("host_file", ["CNAME", "netlify.toml"])
def test_a_page_is_not_served_with_the_other_ending(repo, host_file):
    repo.write("_config.yml", "title: Shed\n")
    repo.write("Gemfile", 'gem "jekyll"\n')
    repo.write(host_file, "")
    for path in ("glue.md", "nails/index.md", "SAWS.md", "saws/index.md"):
        repo.write(f"content/{path}", page("Text."))
    repo.commit()
    wrong = ["[a](/content/glue/)", "[a](/content/nails.html)"]
    right = ("glue", "glue.html", "nails", "nails/", "nails/index.html", "saws/")
    text = "\n\n".join([*wrong, *(f"[a](/content/{name})" for name in right)])
    run = repo.check(repo.write("content/new.md", page(text)), "--only", "text")
    assert [excerpt for _, _, excerpt in faults(run)] == (wrong if host_file == "CNAME" else [])


@pytest.mark.parametrize(("name", "count"), [("_steps.md", 0), ("_includes/steps.md", 0), ("_index.md", 2)])
def test_a_partial_may_use_the_headings_and_definitions_of_its_page(judge, name, count):
    run = judge("## Steps\n\nSee [above](#tools) and [our first guide][guide].", path=f"content/{name}")
    assert len(faults(run)) == count


def test_a_run_that_indexes_the_site_gives_the_findings_of_one_that_searches_it(repo, monkeypatch):
    repo.write("hugo.toml", 'baseURL = "https://workshop.example/"\n')
    for name in ("hinges", "chisels", "planes", "clamps"):
        links = f"[a](/posts/{name}-guide/) [b](/posts/{name}-guid/) [c](/docs/api/) [d](gone/{name}.md) [e](/posts/x/)"
        repo.write(f"content/posts/{name}.md", f"---\ntitle: On {name}\nslug: {name}-guide\n---\nSee {links}.\n")
    repo.commit()
    searched = repo.check("--all", "--only", "text").findings("missing-link")
    monkeypatch.setattr("content_audit.site.links.names._QUICK_LOOKUPS", 0)
    monkeypatch.setattr("content_audit.site.links.habits._QUICK_SEARCHES", 0)
    assert len(searched) == 8
    assert repo.check("--all", "--only", "text").findings("missing-link") == searched
