"""In each case `Hit` is a word that readers see and `Miss` one that they do not."""

import base64
import random
import re
import sys

import pytest

from content_audit.engine.workspace import Workspace
from content_audit.formats.read_document import read_document
from content_audit.formats.shown_strings import DEFAULT_CHOICES, is_prose
from support.posts import post

CASES = {
    "keys at any depth.md": (
        "---\nlead: A Hit here\nseo:\n  description: Hit\nfaq:\n  - q: Is it a Hit?\n"
        "    a: |\n      A **Hit**, and `Miss`.\n"
        "layout: Miss page\nclass: wide Miss\nimage: /img/Miss at sea.png\nauthor: Miss Marple\n---\n"
    ),
    "toml.md": '+++\n[extra.hero]\ntagline = "The Hit of the year"\nicon = "Miss"\n+++\n',
    "an alias.md": "---\nlead: &a The Hit of the year\nteaser: *a\n---\n",
    "eleventy.md": '---js\n{ title: "A Hit", lead: "One more Hit", when: function () { return Miss(); } }\n---\nHit\n',
    "pelican.md": "Title: A Hit\nSlug: Miss\nSummary: One Hit\n    and a second Hit\n\nHit\n",
    "shortcodes.md": '{{< alert "A Hit here" >}} {{< card blurb="One Hit more" class="wide Miss" >}}',
    "components.mdx": '<Faq question="Is it a Hit?" icon="Miss" items={[{ text: "A Hit", href: "/Miss" }]} />',
    "a drawing.md": '<svg><path d="Miss"/><text>A Hit here</text></svg>',
    "myst.md": (
        "```{note} A Hit\n:class: Miss\nHit {ref}`Hit <Miss>`\n```\n\n(Miss)=\n## Hit\n\n"
        "```{code-block} py\nMiss\n```\n"
    ),
    "nuxt.md": '::card{title="A Hit" icon="Miss"}\nHit\n#slotMiss\nHit\n::\n\n::hero\n---\nlead: One Hit\n---\n::\n',
    "quarto.qmd": (
        '::: {.Miss title="A Hit"}\nHit [@Miss2020, Hit] and @Miss [Hit]{.Miss}\n:::\n\n'
        '```{r}\n#| fig-cap: "A Hit"\nMiss(1)\n```\n'
    ),
    "a grid table.Rmd": "+-----+--------+\n| Hit | `Miss` |\n+=====+========+\n| Hit | Hit    |\n+-----+--------+\n",
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("name", CASES)
def test_prose_is_read_wherever_the_file_keeps_it(name, ending):
    text = CASES[name]
    document = read_document(name, text.replace("\n", ending).encode())
    read = [block.span(*word.span()) for block in document.blocks for word in re.finditer("Hit|Miss", block.text)]
    assert document.problem is None
    assert sorted(read) == [word.span() for word in re.finditer("Hit", text)]


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("tagline", "¿Todo listo para el invierno?", True),
        ("tagline", "सर्दियों के लिए सब कुछ तैयार है।", True),
        ("tagline", "冬の準備はできましたか", True),
        ("answer", "So x = 51. That is the number of chairs that we were asked to mend before the winter came.", True),
        ("twitterAlt", "Polygons drawn by maps::draw()", True),
        ("setup", "npm install --save left-pad", False),
        ("example", "const chair = mend(leg);", False),
        ("wrapper", "mx-auto flex-col gap-4", False),
    ],
)
def test_what_reads_as_language(name, value, expected):
    assert is_prose(name, value, DEFAULT_CHOICES) is expected


def stops(repo, *flags):
    return [(f["rule"], f["path"], f["line"]) for f in repo.check(*flags).findings() if f["severity"] != "advice"]


def test_the_configuration_has_the_last_word(repo):
    repo.write("content/a.md", "---\nnotes: Ask about synergy\nstyle: synergy\n---\nHello.\n")
    repo.configure('[text]\nbanned = ["synergy"]')
    assert stops(repo, "--all") == [("banned-word", "content/a.md", 2)]
    repo.configure('[text]\nbanned = ["synergy"]\n[reading]\nprose = ["style"]\nnot_prose = ["note*"]')
    assert stops(repo, "--all") == [("banned-word", "content/a.md", 3)]


def test_embedded_pictures_do_not_count_towards_the_size(repo):
    photo = base64.b64encode(random.Random(1).randbytes(3_300_000)).decode()
    repo.write("content/a.md", f"![A pier][p]\n\n[p]: <data:image/png;base64,{photo}>\n\n[insert quote]\n")
    assert stops(repo, "--all") == [("placeholder", "content/a.md", 5)]


def test_another_format_that_include_names_is_reported_and_never_passed(repo):
    repo.write("content-audit.toml", 'include = ["content/*.{md,qmd,rst}"]')
    for name in ("a.rst", "b.qmd", "c.adoc"):
        repo.write(f"content/{name}", "[insert quote]\n")
    assert stops(repo, "--all") == [("unreadable", "content/a.rst", 1), ("placeholder", "content/b.qmd", 1)]


def test_a_piece_with_no_prose_does_not_show_as_checked(repo):
    run = repo.check(repo.write("content/a.md", "---\nlayout: home\n---\n{% include hero.html %}\n"))
    assert run.pieces["content/a.md"]["gates"]["text"]["status"] == "partial"


def encode_with_a_filter(repo):
    for step, flag in (("clean", "-e"), ("smudge", "-d")):
        repo.git("config", f"filter.vault.{step}", f'"{sys.executable}" -m base64 {flag}')
    repo.write(".gitattributes", "content/** filter=vault\n")


def test_a_copy_of_a_filtered_piece_is_found(repo):
    encode_with_a_filter(repo)
    repo.write("content/a.md", post("a"))
    repo.commit()
    repo.git("add", repo.write("content/b.md", post("a").replace("Nota a", "Otro título")))
    assert [rule for rule, _, _ in stops(repo, "--staged")] == ["copied-piece"]


def test_a_filtered_piece_is_decoded_or_refused(repo):
    encode_with_a_filter(repo)
    repo.write("content/a.md", "# Launch\n\nThe new lathe is here at last. [insert quote]\n")
    repo.git("add", "-A")
    assert stops(repo, "--staged") == [("placeholder", "content/a.md", 3)]
    digests = {repo.check(flag).pieces["content/a.md"]["digest"] for flag in ("--staged", "--all")}
    assert len(digests) == 1
    repo.commit()
    repo.git("config", "--remove-section", "filter.vault")
    assert "`vault`" in repo.check("--base", "HEAD~1", "--head", "HEAD").findings("unreadable")[0]["message"]


def test_a_picture_that_the_first_release_did_not_see_keeps_its_digests_valid(repo):
    repo.write("content/p.png", b"\x89PNG\0")
    repo.write("content/a.md", "---\nlead: See ![the pier](p.png) at dawn\n---\nHello.\n")
    site = Workspace.open(repo.root).site
    assert site.linked.images(site.document("content/a.md")) == set()
