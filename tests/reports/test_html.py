import io
import re

import pytest
from PIL import Image

from support.browser import chromium, look_at
from support.posts import BANNED, post, prose

PIECE = """---
title: <img src=x onerror=alert(1)> Pura sinergia
audit: {profile: video_largo}
---

Con **mucha siner**gia y `código`, el horno gasta un 40 % menos. &lt;script&gt;alert(1)&lt;/script&gt;

"""
FACTS = """{
  width: page.documentElement.scrollWidth <= page.documentElement.clientWidth,
  foreign: page.querySelectorAll('script, link, img:not([src^="data:"]), [href]:not([href^="#"])').length,
  broken: [...page.querySelectorAll('a')].filter(a => !page.getElementById(a.getAttribute('href').slice(1))).length,
  picture: page.querySelector('img').naturalWidth,
  headings: [...page.querySelectorAll('h1, h2, h3')].map(h => h.innerText),
  marks: [...page.querySelectorAll('mark.block')].map(m => m.innerText),
  pairs: [...page.querySelectorAll('.pair')].map(p => [...p.children].map(c => c.innerText)),
  visuals: page.querySelectorAll('.timeline .visual').length,
  text: page.body.innerText,
}"""


def informe(repo, language):
    repo.configure(f'language = "{language}"\n' + BANNED)
    repo.write("content/old.md", post("old"))
    repo.commit()
    picture = io.BytesIO()
    Image.new("RGB", (1280, 720), "teal").save(picture, "png")
    repo.write("content/a.png", picture.getvalue())
    repo.write("content/a.md", PIECE + prose("old") + "\n" + "x" * 300)
    repo.write("content/a.dossier.yml", "points: [{id: a, quote: El horno gasta hasta un 40 % menos.}]\n")
    repo.write("content/a.media.yml", "thumbnail: a.png\nnovelty: [[5, 10], [130, 140]]\n")
    assert repo.run("check", "--out", "../out").code == 1
    return repo.root.parent / "out/informe.html"


@pytest.mark.parametrize(
    ("language", "width", "opening", "closing"),
    [
        ("en", 1200, ["Blocked", "What to change"], ["What was not checked", "The seal"]),
        ("es", 340, ["Bloqueado", "Qué cambiar"], ["Qué no se comprobó", "El sello"]),
    ],
)
def test_the_page_in_chromium(repo, language, width, opening, closing):
    seen = look_at(informe(repo, language), width, FACTS)
    assert (seen["width"], seen["foreign"], seen["broken"]) == (True, 0, 0)
    assert (seen["headings"][:2], seen["headings"][-2:]) == (opening, closing)
    assert seen["marks"][:2] == ["sinergia", "sinergia"]
    assert "<script>alert(1)</script>" in seen["text"]
    assert any("content/a.md" in ours and "content/old.md" in theirs for ours, theirs in seen["pairs"])
    assert any("40 %" in claim and "El horno gasta hasta un 40 % menos." in point for claim, point in seen["pairs"])
    assert (seen["picture"], seen["visuals"], "0:10–2:10" in seen["text"]) == (1280, 2, True)


def test_the_page_prints(repo):
    page = informe(repo, "en")
    chromium(page.parent, f"--print-to-pdf={page.parent / 'informe.pdf'}", page.as_uri())
    assert 2 <= len(re.findall(rb"/Type /Page\b", (page.parent / "informe.pdf").read_bytes())) <= 8


def test_a_large_run_lists_every_piece_and_opens_with_the_blocked_one(repo):
    repo.configure(BANNED)
    for n in range(60):
        repo.write(f"content/{n}.md", f"Nota {n}.\n")
    repo.write("content/z.md", "Pura sinergia.\n")
    repo.run("check", "--only", "text", "--out", "../out")
    page = repo.read("../out/informe.html")
    assert re.search(r"<article>\s*<h2>(\S+)", page)[1] == "content/z.md"
    assert all(f"content/{n}.md" in page for n in range(60))
